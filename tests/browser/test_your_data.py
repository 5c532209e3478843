from playwright.sync_api import expect

from driver import ROOT

TABLES = ROOT / "tests/fixtures/tables"


def upload(me, name, content=None):
    content = (TABLES / name).read_bytes() if content is None else content
    me.page.locator("input[type=file]").set_input_files({"name": name, "mimeType": "text/csv", "buffer": content})


def paste(me, label, text):
    me.field(label).fill(text)
    me.press("Read the text")


def test_uploaded_runs_are_asked_about_and_stay_text(visit):
    me, hostile = visit("tab=data"), "<img src=x onerror=alert(1)>"
    me.page.on("dialog", lambda _: me.problems.append("a script ran"))
    me.see("Upload or paste")
    rows = [f"{name};{n},5;{10 * n};{int(n == 9)}" for name in (hostile, "=1+1 $x$") for n in range(1, 10)]
    upload(me, "runs.csv", "\n".join(["solver;time;steps;isCensored", *rows, "Total;99;900;2"]).encode())
    me.see("which column is the cost?")
    me.press("steps")
    me.see("18 runs, 16 solved, 2 timed out")
    me.see("Cannot tell")
    expect(me.text("Left out line 20: “Total” sums up other rows")).to_be_in_viewport()
    assert b"'=1+1 $x$,56.25" in me.download("CSV of Cost per success")
    assert me.download("PNG of Share of runs").startswith(b"\x89PNG")
    me.page.get_by_label("Role of time").select_option("cost")
    me.see("Statistics of time")
    expect(me.page.get_by_label("Role of steps")).to_have_value("")
    expect(me.page.get_by_role("cell", name=hostile).first).to_be_visible()
    visit(me.page.url.split("?")[1]).see("Upload or paste")


def test_a_benchmark_is_ranked_and_its_solvers_are_chosen(visit):
    me = visit("tab=data")
    me.see("Upload or paste")
    upload(me, "thirteen.csv")
    me.press("Each is a solver")
    me.see("Ranking by cost on the 5 shared instances")
    me.see("Cactus plot")
    me.page.get_by_role("checkbox", name="s12", exact=True).check()
    expect(me.page.locator(".card.runs-0").get_by_text("s12", exact=True)).to_be_visible()
    me.page.get_by_label("Measure against").select_option("s3")
    me.see("above the line, s3 is cheaper")
    me.press("Remove thirteen.csv")
    paste(me, "Runs", "time,status\n1,yes!\n2,no!\n3,hm\n")
    me.page.get_by_role("checkbox", name="yes!").check()
    me.page.get_by_role("checkbox", name="no!").check()
    me.press("Use these")
    me.see("3 runs, 2 solved")
    me.press("Clear")
    upload(me, "crash.csv")
    me.page.get_by_role("textbox", name="a number").fill("1,000")
    me.press("Use it")
    me.see("The limit is 1,000")


def test_nothing_entered_is_lost(visit):
    me, text = visit("tab=data"), "solver,time\n" + "".join(f"mine,{n}.5\n" for n in range(600))
    me.see("Upload or paste")
    paste(me, "Runs", text)
    me.see("600 runs")
    me.press("Try two simulated solvers")
    me.see("erratic")
    expect(me.text("mine")).to_have_count(0)
    upload(me, "empty.csv", b"")
    me.see("“empty.csv” is empty")
    upload(me, "runs.csv", b"solver,time\nant,1\nant,oops\nant,3")
    me.see("“oops”, not a number")
    upload(me, "runs.csv", b"solver,time\nant,1\nant,2\nant,4")
    me.see("ant is cheaper: mine costs")
    expect(me.text("erratic")).to_have_count(0)
    upload(me, "runs.csv", b"solver,time\nant,1\nant,2\nant,4")
    me.see("Repeated runs")
    me.press("Replace runs.csv with runs (2).csv")
    me.see("ant is cheaper: mine costs")
    expect(me.field("Runs")).to_have_value(text)


def test_a_class_tally_keeps_what_was_typed(visit):
    me = visit("tab=class&class_section=rows&needle=7.4&spacing=20.1")
    me.see("toothpicks")
    paste(me, "The class's rows", "A, 98, 125\nB, 1, 0")
    me.press("Hits")
    me.see("line 1 (A)")
    paste(me, "The class's rows", "A, 97, 25\nB, 1, 0\nC, ,")
    me.see("π ≈ 2.886")
    me.see("“C” is absent")
    me.press("Try a simulated class")
    me.see("A simulated class")
    me.press("Back to my data")
    me.see("π ≈ 2.886")
    expect(me.field("Needle length")).to_have_value("7.4")
