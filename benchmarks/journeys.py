"""What a visitor does in `waits_in_browser.py`. Each journey takes a number that makes its settings new, and a size."""

from collections.abc import Callable
from typing import Any, NamedTuple

from inputs import benchmark_table, board_text, class_tally, table_of_runs

from driver import Visitor


class Gone(str):
    """Words whose going is waited for."""


class Redrawn(str):
    """The key of a chart whose new data is waited for."""


class Maximised(str):
    """The key of a chart that is to fill the tab."""


class Journey(NamedTuple):
    """A link, and words that show once it has opened. Each step is a feature, its action, and what is waited for."""

    query: str
    opened: str
    steps: list[tuple[str, Callable[[Visitor], Any], str]]


def _upload(me: Visitor, content: bytes) -> None:
    file = {"name": "data.csv", "mimeType": "text/csv", "buffer": content}
    me.page.locator("input[type=file]").last.set_input_files(file)  # the first may be for dart scores


def _pressing(*names: str) -> Callable[[Visitor], Any]:
    return lambda me: [me.press(name) for name in names]


def every_tab(n: int, size: int) -> Journey:
    def rerun(me: Visitor) -> None:
        me.see("with the fitted model")
        me.type("Seed", "77")
        me.see("Out of date")

    run = f"solver=needles2&solvers=needles1&length={n + 4}/7&k={7 + n}&seed={n}&runs={100 * size}"
    paper = f"item=figure-14&paper_seed={n}&scale={size}"
    board = f"board={board_text()}&search_seed={n}&steps={2 * size}e6&above=1.5&searches={10 * size}"
    runs = table_of_runs(10**4 * size)
    steps = [
        ("Live: a new seed", lambda me: me.type("Seed", "424242"), "seed 424242"),
        ("Live: +100 runs", _pressing("+100 runs"), Redrawn("ecdf")),
        ("Batch", lambda me: me.open("Batch"), "Finished"),
        ("Batch: a new seed, to the last plot", rerun, Gone("Out of date")),
        ("Batch: download runs", lambda me: me.download("Download runs"), "Finished"),
        ("Theory", lambda me: me.open("Theory"), "paper's cap"),
        ("Paper", lambda me: me.open("Paper"), "Figure 14: ECDF"),
        ("Dartboard", lambda me: me.open("Dartboard"), "Best aim"),
        ("Dartboard: a new σ", lambda me: me.type("Spread σ (mm)", "11.5"), "σ = 11.5"),
        ("Dartboard: Boards", _pressing("Boards"), "How hard each"),
        ("Dartboard: Search", _pressing("Search"), f"Best after {2 * size},000,000 steps"),
        ("Dartboard: The two papers meet", _pressing("The two papers meet"), "Cost per success"),
        ("Dartboard: Your own skill", _pressing("Your own skill", "Try a simulated player"), "Round spread"),
        ("Your data", lambda me: me.open("Your data"), "Upload or paste"),
        ("Your data: runs", lambda me: _upload(me, runs), "Verdict"),
    ]
    return Journey(f"{run}&{paper}&{board}", "exact mean", steps)


def fixed_throws(n: int, size: int) -> Journey:
    def slide(me: Visitor) -> None:
        me.page.get_by_role("slider", name="Throws").press("ArrowRight")

    steps = [
        ("Live: +100 runs in the histogram", _pressing("+100 runs"), Redrawn("ecdf")),
        ("Live: the Throws slider", slide, Redrawn("ecdf")),
        ("Live: Pin", _pressing("Pin"), Redrawn("ecdf")),
        ("Live: intervals", lambda me: me.page.get_by_label("Confidence intervals").first.click(), Redrawn("ecdf")),
    ]
    query = f"solver=needles3&length={n + 5}/9&criterion=plain&limit={25_000 * size}&seed={n}&at=1e15"
    return Journey(query, "Stopped after", steps)


def long_trace(n: int, size: int) -> Journey:
    def zoom(me: Visitor) -> None:
        box = me.page.locator(".card.trace canvas").first.bounding_box()
        left, middle = box["x"] + 0.7 * box["width"], box["y"] + box["height"] / 2
        me.page.mouse.move(left, middle)
        me.page.mouse.down()
        me.page.mouse.move(left + 40, middle, steps=3)
        me.page.mouse.up()

    def maximise(me: Visitor) -> None:
        me.page.locator(".card.trace").get_by_role("button", name="Maximise").click()

    steps = [("Live: a zoom's detail", zoom, Redrawn("trace")), ("Live: maximise", maximise, Maximised("trace"))]
    query = f"solver=needles1&length={n + 2}/7&criterion=plain&limit={size}e7&real_throws=1e8&seed={n}&at=1e15"
    return Journey(query, "Stopped after", steps)


def schedules(n: int, size: int) -> Journey:
    steps = [
        ("Live: Luby's schedule", lambda me: me.choose("Schedule", "Luby's caps"), Redrawn("trace")),
        ("Batch: three schedules", lambda me: me.open("Batch"), "with the fitted model"),
        ("Theory: schedules and racing", lambda me: me.open("Theory"), Redrawn("racing")),
    ]
    run = f"solver=needles1&length={n + 7}/11&k={4 + (size > 1)}&criterion=fptR&seed={n}&runs={100 * size}"
    return Journey(f"{run}&criteria=fptR&schedules=fixed,luby,doubling", "throw 0", steps)


def lesson(n: int, size: int) -> Journey:
    """A lesson has one size."""

    def onward(me: Visitor) -> None:
        me.page.keyboard.press("PageDown")

    steps = [
        ("Lesson: a reveal of 100 runs", onward, "A bell round"),
        ("Lesson: the next step", onward, "step 2 of"),
        ("Lesson: a reveal of 1,000 runs", onward, "No, only smoother"),
    ]
    return Journey("lesson=bell", "What shape will", steps)


def large_uploads(n: int, size: int) -> Journey:
    def change_role(me: Visitor) -> None:
        me.page.get_by_label("Role of seed", exact=True).select_option("cost")

    table = benchmark_table(20 + n, 500 * size, 5)
    steps = [
        ("Your data: 20 solvers × 500 instances × 5 runs", lambda me: _upload(me, table), "Cactus plot"),
        ("Your data: another column as the cost", change_role, Redrawn("runs-0")),
    ]
    return Journey("tab=data", "Upload or paste", steps)


def class_tab(n: int, size: int) -> Journey:
    """`phones.py` times a class of phones."""

    def type_rows(me: Visitor) -> None:
        me.field("The class's rows").fill(class_tally(60 * size + n))
        me.press("Read the text")

    steps = [
        ("Class", lambda me: me.open("Class"), "The class throws together"),
        ("Class: Typed rows", _pressing("Typed rows"), "Try a simulated class"),
        ("Class: 60 rows", type_rows, "Together:"),
        ("Class: Print a floor", _pressing("Print a floor"), "Download the PDF"),
        ("Class: a floor's PDF", lambda me: me.download("Download the PDF"), "Download the PDF"),
    ]
    return Journey(f"seed={n}", "throw 0", steps)


JOURNEYS = (every_tab, fixed_throws, long_trace, schedules, lesson, large_uploads, class_tab)
