import io
import re
import time

import pandas as pd
import psutil
from playwright.sync_api import expect


def test_a_batch_downloads_and_its_slowest_run_replays(visit):
    me = visit("tab=batch&cap=451")
    me.see("A cap of 451 can never pass for darts")
    me.see("Finished 2,200 runs")
    me.see("heavy tail")
    me.see("exact mean")
    runs = pd.read_csv(io.BytesIO(me.download("Download runs")))
    summary = pd.read_csv(io.BytesIO(me.download("CSV of Throws to first")))
    restarted = runs[runs.criterion == "fptR"]
    assert len(runs) == 2200 and summary["max"][1] == restarted.throws.max() and "seed 2624" in summary.settings[0]
    assert me.download("PNG of The tail").startswith(b"\x89PNG")
    me.page.get_by_role("button", name="slowest").nth(1).click()
    me.see(f"seed {restarted.seed[restarted.throws.idxmax()]}")
    me.press("To the end")
    me.see(f"Passed at throw {restarted.throws.max():,}")


def falls_idle(process):
    server = psutil.Process(process.pid)
    deadline = time.monotonic() + 20
    while (busy := server.cpu_percent(0.5) > 20) and time.monotonic() < deadline:
        pass
    return not busy


def test_a_huge_batch_fills_in_disturbs_nobody_and_stops_when_cancelled_or_closed(visit, server):
    me = visit("tab=batch&solvers=needles3,needles1&criteria=fptC&runs=100000&replicates=10")
    me.see("95% band")
    other = visit()
    other.see("throw 0")
    other.type("Seed", "892288677")
    other.see("seed 892288677")
    other.context.close()
    me.press("Cancel")
    me.see("Cancelled")
    assert falls_idle(server[1])
    me.press("Run again")
    expect(me.page.get_by_role("progressbar")).to_be_visible()
    me.context.close()
    assert falls_idle(server[1])


def test_clicking_the_cap_plot_sets_the_cap(visit):
    me = visit("tab=theory&k=3")
    me.see("best cap 555")
    me.see("Why 219 is special")
    me.see("102,042,328")
    me.see("m times as fast")
    me.page.locator(".card.caps").scroll_into_view_if_needed()
    me.page.mouse.click(*me.place("caps", 20_000, 5000))
    me.see("your cap")
    expect(me.field("Restart cap")).to_have_value(re.compile(r"\d\d,\d{3}"))
    me.press("Best")
    me.page.wait_for_url(re.compile("cap=555"))


def test_a_run_of_one_schedule_among_several_replays_with_numbered_attempts(visit):
    me = visit("tab=batch&k=3&criteria=fptR&schedules=fixed,luby&cap=10&runs=20&replicates=1")
    me.see("Growing caps start from: darts 10")
    me.see("Does the mean settle down?")
    me.page.get_by_role("button", name="slowest").nth(1).click()
    me.see("Luby's caps from 10")
    me.press("To the end")
    me.see("attempt (× the first cap)")
    assert not me.problems
