"""Which batches the settings ask for, and at which caps."""

from itertools import product

from pifpt.pi.settings import Settings
from pifpt.progress import Progress
from pifpt_dash.state.store import SettingsStore, resolve, suited_cap


def plan_of(chosen: SettingsStore, progress: Progress) -> list[Settings]:
    """Each batch's settings: every solver under every criterion, and fptR under every schedule."""
    plan = []
    for solver, criterion in product(chosen.solvers, chosen.criteria):
        if criterion != "fptR":
            plan.append(resolve(chosen, solver=solver, criterion=criterion, schedule=None))
            continue
        fewest = resolve(chosen, solver=solver, criterion="fptC", schedule=None).target.min_throws
        for schedule in chosen.schedules:
            cap = suited_cap(chosen.cap, schedule, fewest)
            plan.append(resolve(chosen, progress, solver=solver, criterion=criterion, cap=cap, schedule=schedule))
    return plan


def caps_in_words(plan: list[Settings], cap: int | str | None) -> str:
    """Sentences on the caps of a plan, and on any that differ from the chosen `cap`. Each has a space before it."""
    fixed = [each for each in plan if each.cap and not each.caps.grows]
    growing = [each for each in plan if each.caps.grows]
    words = ""
    if fixed:
        words += f" {'Best caps' if cap == 'best' else 'Restart caps'}: {_listed(fixed)}."
    if too_short := sorted(each.solver for each in fixed if isinstance(cap, int) and each.cap != cap):
        words += f" A cap of {cap:,} can never pass for {' or '.join(too_short)}, so the fewest that can is used."
    if growing:
        words += f" Growing caps start from: {_listed(growing)}."
    if growing and cap == "best":
        words += " “Best” belongs to fixed caps."
    return words


def _listed(plan: list[Settings]) -> str:
    return ", ".join(dict.fromkeys(f"{each.solver} {each.cap:,}" for each in plan))
