"""The two papers meet: the board search, measured as the π paper measures a solver."""

from typing import Any, ClassVar

from pifpt.dartboard.hardness import goal_name
from pifpt.dartboard.passage import steps_to_target, target_difficulty
from pifpt.progress import Progress
from pifpt.runlengths.comparison import Comparison
from pifpt_dash.components.board_controls import goal_controls
from pifpt_dash.components.controls import controls, folded
from pifpt_dash.components.gallery import Gallery, all_prepared
from pifpt_dash.components.tab import Tab, stack
from pifpt_dash.figures.comparison import comparison_outputs
from pifpt_dash.files import samples_csv
from pifpt_dash.jobs import Job
from pifpt_dash.state import Store


class MeetingSection(Tab):
    place: ClassVar = {"tab": "dartboard", "section": "meeting"}
    depends = ("goal", "sigma", "above", "search_cap", "searches", "search_seed", "theta", "search_limit")

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._job, self._gallery = (
            Job(lambda message: self.status.say(problem=message), self.status.report),
            Gallery(store, "meeting"),
        )
        self.view = stack(self.status, self._gallery.view, look="tab", sizing_mode="stretch_both")
        more = folded("More", lambda: controls(store, ("theta", "search_limit")))
        self.sidebar = [
            *goal_controls(store),
            *controls(store, ("above", "search_cap", "searches", "search_seed")),
            more,
        ]

    def refresh(self) -> None:
        goal, sigma, above, *options = self.snapshot().values()
        sigma = sigma if goal == "sigma" else None
        self._gallery.show([])
        self.status.say("Searching from random boards, with restarts and without", {"Cancel": self._cancel}, 0)

        def work(progress: Progress) -> Any:
            cap, runs, seed, theta, limit = options
            samples = steps_to_target(above, sigma, cap, runs, seed, theta, limit, progress)
            target = f"{goal_name(sigma)} ≤ {target_difficulty(above, sigma):.3f}"
            caption = f"steps to {target}, θ = {theta:g}, seed {seed}, limit {limit:,}"
            result = Comparison(samples, "steps", progress=progress)
            return (
                samples,
                caption,
                f"Steps until the search first reaches {target}. Verdict: {result.verdict}",
                all_prepared(comparison_outputs(result, caption)),
            )

        def show(result: Any) -> None:
            samples, caption, sentence, outputs = result
            self.status.say(
                sentence,
                {
                    "Download runs (CSV)": lambda: self.status.download(
                        "board-searches.csv", samples_csv(samples, "steps", caption)
                    )
                },
            )
            self._gallery.show(outputs)

        self._job.start(work, show)

    def _cancel(self) -> None:
        self._job.cancel()
        self.status.say("Cancelled.", {"Run again": self.refresh})
