"""Record the README's animation: `uv run python scripts/make_animation.py`."""

import io
import sys
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parent.parent
sys.path.append(str(ROOT / "tests"))
from driver import Visitor, launch, serving  # noqa: E402


def main() -> None:
    frames, pauses = [], []
    with serving() as (address, _), sync_playwright() as playwright:
        me = Visitor(launch(playwright), address)

        def shoot(milliseconds: int, settle: int = 120) -> None:
            me.page.mouse.move(0, 700)
            me.page.wait_for_timeout(settle)
            frames.append(
                Image.open(io.BytesIO(me.page.screenshot()))
                .convert("RGB")
                .resize((1024, 576), Image.Resampling.LANCZOS)
            )
            pauses.append(milliseconds)

        me.see("exact law")
        me.press("To the end")
        shoot(1200, 800)
        for position in range(100, 1001, 50):
            me.page.get_by_label("Position in the run").fill(str(position))
            shoot(1500 if position == 1000 else 220)
        me.press("+100 runs")
        me.see("101 runs")
        shoot(2200, 600)
        me.open("Dartboard")
        me.see("Best aim")
        for sigma in (6, 10, 15, 18, 27, 40, 60):
            me.type("Spread σ (mm)", str(sigma))
            shoot(550, 600)
    frames[0].save(
        ROOT / "assets/tour.webp", save_all=True, append_images=frames[1:], duration=pauses, loop=0, quality=70
    )


if __name__ == "__main__":
    main()
