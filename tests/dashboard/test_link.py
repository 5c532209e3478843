from fractions import Fraction
from urllib.parse import parse_qsl

from pifpt_dash.files.csv_files import csv_bytes
from pifpt_dash.files.names import file_name
from pifpt_dash.state.link import read_query, write_query
from pifpt_dash.state.settings import FIELDS
from pifpt_dash.state.store import SettingsStore, resolve


def test_a_link_holds_the_whole_state_and_the_resolved_defaults():
    store = SettingsStore(
        solver="needles1",
        k=6,
        criterion="fptR",
        length=Fraction(5, 6),
        run=3,
        at=77,
        earlier=(1, 2),
        criteria=("plain",),
    )
    query = dict(parse_qsl(write_query(store, resolve(store))))
    assert (query["cap"], query["limit"], query["real_throws"], query["length"]) == (
        "213",
        str(10**15),
        str(10**7),
        "5/6",
    )
    values, notices = read_query(query)
    assert not notices and all(getattr(SettingsStore(**values), name) == getattr(store, name) for name in FIELDS)


def test_a_wrong_field_leaves_the_others_in_force():
    values, notices = read_query({"k": "99", "seed": "7", "solver": "<b>", "criterion": "fptr", "sed": "1"})
    assert (values["seed"], values["criterion"]) == (7, "fptR") and "k" not in values and len(notices) == 3


def test_peoples_text_stays_text_in_files():
    assert csv_bytes(["=a"], [["@b"], [-1.5]]).decode("utf-8-sig").split() == ["'=a", "'@b", "-1.5"]
    assert file_name("../σ = 5/6") == "sigma-5-6"


def test_a_batch_link_states_only_what_its_batches_use():
    for typed in (None, 10_000):
        store = SettingsStore(tab="batch", criterion="plain", limit=typed)
        query = dict(parse_qsl(write_query(store, resolve(store))))
        assert query.get("limit") == (typed and "10000") and SettingsStore(**read_query(query)[0]).limit == typed
