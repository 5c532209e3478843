"""A floor for real toothpicks, as a PDF at true scale. Its lines are one toothpick apart. All sizes are in mm."""

from io import BytesIO
from math import ceil, floor, hypot, isclose
from typing import Any, NamedTuple

from pifpt.fields import choice, real
from pifpt.pi.solvers import SOLVERS, Grid

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
GRIDS = {name: solver.floor for name, solver in SOLVERS.items() if isinstance(solver.floor, Grid)}
SHEET_FIELDS = (
    choice("solver", "Floor", "Lines, squares or triangles.", "needles1", GRIDS),
    real("length", "Toothpick length in mm", "The lines are this many mm apart.", 65, 10, 100),
    choice("paper", "Paper", "The size of the sheet.", "a4", PAPERS),
)
RULER = 100
_MARGIN, _HEADING, _FOOTING = 10, 14, 42
_MM_AN_INCH = 25.4


class Box(NamedTuple):
    left: float
    bottom: float
    width: float
    height: float


def landing_area(grid: Grid, length: float, room: Box) -> Box:
    """The largest box in the middle of the room that favours no place, and whose toothpicks meet only printed lines.

    Two of its sides may lie on lines, which a toothpick crosses before it leaves. Any others keep half a toothpick
    from the room's edge, and lie where the pattern is mirrored.
    """
    sides = []
    for axis, most in enumerate((room.width, room.height)):
        slope = max(abs(normal[axis]) for normal in grid.normals)
        if isclose(slope, 1):
            sides.append(length * floor(most / length))
        else:
            repeat = length / (2 * slope) if slope else 1
            sides.append(repeat * floor((most - length) / repeat))
    width, height = sides
    return Box(room.left + (room.width - width) / 2, room.bottom + (room.height - height) / 2, width, height)


def _rectangle(axes: Any, box: Box, **style: Any) -> Any:
    from matplotlib.patches import Rectangle

    return axes.add_patch(Rectangle((box.left, box.bottom), box.width, box.height, **style))


def _draw_floor(axes: Any, grid: Grid, length: float, room: Box) -> None:
    area = landing_area(grid, length, room)
    _rectangle(axes, area, facecolor="0.92", linewidth=0)
    edge = _rectangle(axes, Box(room.left - 1, room.bottom - 1, room.width + 2, room.height + 2), visible=False)
    reach = hypot(room.width, room.height)
    most = ceil(reach / length)
    for across, up in grid.normals:
        for index in range(-most, most + 1):
            x, y = area.left + index * length * across, area.bottom + index * length * up
            ends = [x - reach * up, x + reach * up], [y + reach * across, y - reach * across]
            axes.plot(*ends, color="black", linewidth=0.7)[0].set_clip_path(edge)


def _draw_ruler(axes: Any, left: float, bottom: float) -> None:
    axes.hlines(bottom, left, left + RULER, color="black", linewidth=0.5)
    for mark in range(RULER + 1):
        height = 4 if mark % 10 == 0 else 2.8 if mark % 5 == 0 else 1.6
        axes.plot([left + mark] * 2, [bottom, bottom + height], color="black", linewidth=0.4)
        if mark % 10 == 0:
            axes.text(left + mark, bottom + 4.6, mark, ha="center", size=6)
    check = f"This ruler must measure {RULER} mm. If it does not,\nprint again at 100% (“Actual size”)."
    axes.text(left + RULER + 6, bottom, check, size=8)


def _draw_tally_box(axes: Any, box: Box) -> None:
    row, total = box.height / 2, 28
    for index, label in enumerate(("Missed", "Crossed")):
        bottom = box.bottom + index * row
        for left, width, text in ((box.left, box.width - total, label), (box.left + box.width - total, total, "Total")):
            _rectangle(axes, Box(left, bottom, width, row), fill=False, linewidth=0.6)
            axes.text(left + 1.5, bottom + row - 1.5, text, va="top", size=9)


def sheet_pdf(solver: str, length: float, paper: str) -> bytes:
    """The arguments are checked values of SHEET_FIELDS."""
    from matplotlib.figure import Figure

    width, height = PAPERS[paper]
    figure = Figure(figsize=(width / _MM_AN_INCH, height / _MM_AN_INCH))
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, width), ylim=(0, height))
    axes.set_axis_off()
    inner, top = width - 2 * _MARGIN, height - _MARGIN
    title = f"{SOLVERS[solver].title}, for a toothpick of {length:g} mm"
    rule = (
        "Drop it from a height. Count it only if its middle lands on the grey: it has crossed if it touches any line."
    )
    axes.text(_MARGIN, top, title, va="top", size=13, weight="bold")
    axes.text(_MARGIN, top - 6.5, rule, va="top", size=9)
    bottom = _MARGIN + _FOOTING
    _draw_floor(axes, GRIDS[solver], length, Box(_MARGIN, bottom, inner, top - _HEADING - bottom))
    _draw_tally_box(axes, Box(_MARGIN, _MARGIN + 11, inner, 26))
    _draw_ruler(axes, _MARGIN + 1, _MARGIN)
    file = BytesIO()
    figure.savefig(file, format="pdf", metadata={"Title": title, "CreationDate": None})
    return file.getvalue()
