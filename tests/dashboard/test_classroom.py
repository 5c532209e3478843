import threading
import time

import pytest

from pifpt import InputError
from pifpt.workers import CORES, submit, take_turn
from pifpt_dash.serving import server
from pifpt_dash.state.lessons import LESSONS, read_lesson
from pifpt_dash.state.link import read_query
from pifpt_dash.state.paper_index import ENTRIES
from pifpt_dash.state.store import SettingsStore, resolve


def test_every_view_of_a_lesson_or_an_item_is_valid():
    views = [
        lesson.view(n + 1, shown) for lesson in LESSONS.values() for n in range(len(lesson.steps)) for shown in (0, 1)
    ]
    for view in views + [view for entry in ENTRIES.values() for view in entry.opens.values()]:
        store = SettingsStore()
        store.show(view)
        assert resolve(store).k == view.get("k", 5)


@pytest.mark.parametrize(
    ("text", "cause"), [("title = ", "not TOML"), ('title = "a"\n[[step]]\nask = "b"', "an ask and a reveal")]
)
def test_a_broken_lesson_is_named(tmp_path, text, cause):
    (tmp_path / "mine.toml").write_text(text)
    with pytest.raises(InputError, match=f"mine.toml.*{cause}"):
        read_lesson(tmp_path / "mine.toml")


def test_a_link_gives_each_student_a_seed():
    assert len({read_query({"seed": "random"})[0]["seed"] for _ in range(5)}) == 5


@pytest.mark.parametrize(("classroom", "address"), [(False, "127.0.0.1"), (True, "0.0.0.0")])
def test_only_a_classroom_listens_beyond_this_computer(monkeypatch, classroom, address):
    asked = {}

    def serve(_, **options):
        asked.update(options)
        raise OSError(98, "in use")

    monkeypatch.setattr(server.pn, "serve", serve)
    monkeypatch.setattr(server, "network_addresses", lambda: ["192.0.2.7"])
    with pytest.raises(InputError, match="port 5006: in use"):
        server.run_server(5006, False, classroom, [], "")
    origins = asked["websocket_origin"]
    assert asked["address"] == address and ("192.0.2.7:5006" in origins) == classroom
    assert "localhost:5006" in origins and all(origin.endswith(":5006") and "*" not in origin for origin in origins)


def test_a_newcomers_work_overtakes_a_long_queue():
    take_turn(time.sleep, 0.01)
    order, busy, gates = [], threading.Barrier(CORES + 1), [threading.Event() for _ in range(CORES)]
    for gate in gates:
        submit(lambda gate: (busy.wait(), gate.wait()), gate)
    busy.wait()
    waiting = [submit(order.append, "old") for _ in range(5)]
    newcomer = threading.Thread(target=submit, args=(order.append, "new"))
    newcomer.start()
    newcomer.join()
    gates[0].set()
    waiting[-1].result()
    for gate in gates:
        gate.set()
    assert order == ["new", *["old"] * 5]
