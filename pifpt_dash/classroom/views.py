"""What a phone shows. It is told of its own row alone, and every number in it is computed here."""

from typing import Any

from pifpt.pi.solvers import SOLVERS
from pifpt.pi.tallies.pooling import estimator_for
from pifpt_dash.classroom.record import ACTIVITIES, LONGEST_NAME, MOST_THROWS_EACH, Plan, Student
from pifpt_dash.classroom.room import Room
from pifpt_dash.classroom.wording import result_text, task_text

_NEEDLE_WORDS = {"hit": "Crossed", "miss": "Missed", "how": "Drop a toothpick. Does it cross a line?"}
_DART_WORDS = {"hit": "Inside", "miss": "Outside", "how": "Throw at the square. Is it inside the circle?"}


def _counting(plan: Plan, student: Student) -> dict[str, Any]:
    estimate = estimator_for(plan.grid, plan.ratio).estimate(student.throws, student.throws - student.hits)
    words = _NEEDLE_WORDS if SOLVERS[plan.grid].families else _DART_WORDS
    counts = f"{student.hits:,} of {student.throws:,}"  # a phone that has lost its connection may be ahead of these
    result = "" if estimate is None else f"From {counts}: π ≈ {float(estimate):.3f}"
    return words | {"result": result, "most": MOST_THROWS_EACH}


def _running(room: Room, plan: Plan, student: Student) -> dict[str, Any]:
    runs, standings = room.seed_runs, room.snapshot.standings
    assert runs and standings
    view = {"round": plan.round, "how": task_text(runs.settings), "seed": runs.seed(student.number)}
    if run := runs.run(student.number):
        view["result"] = result_text(run)
    if place := standings.places.get(student.number):
        order = "closest to π" if standings.runs.plain else "fastest"
        view["place"] = f"Place {place:,} of {len(standings.numbers):,} in the room, {order} first."
    return view


def _voting(plan: Plan, student: Student) -> dict[str, Any]:
    if not (poll := plan.poll):
        return {}
    chosen = student.votes.get(poll.key)
    return {"poll": poll.key, "ask": poll.ask, "choices": poll.choices, "closed": poll.revealed, "chosen": chosen}


def phone_view(room: Room, token: str) -> dict[str, Any]:
    """`saved` is the version of its row that is on disk."""
    plan, student = room.plan, room.student(token)
    if not plan:
        return {}
    view: dict[str, Any] = {"plan": plan.id, "paused": plan.paused, "locked": plan.locked}
    if not student:
        return view
    view |= {"label": student.label, "saved": student.version, "longest": LONGEST_NAME}
    view |= {"activity": plan.activity, "title": ACTIVITIES[plan.activity]}
    if plan.activity == "count":
        return view | _counting(plan, student)
    if plan.activity == "seeds":
        return view | _running(room, plan, student)
    return view | _voting(plan, student)
