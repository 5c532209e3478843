"""Files on their way to the browser. A large one goes in pieces, so that the server never holds it whole."""

from collections.abc import Callable, Iterable
from threading import Semaphore

from pifpt.progress import Progress
from pifpt_dash.page.components.browser_component import Output
from pifpt_dash.serving.jobs import Job

Pieces = Callable[[Progress], Iterable[bytes]]
_PIECES_UNDER_WAY = 2


class Downloader(Output):
    def download(self, job: Job, name: str, pieces: Pieces) -> None:
        """Make the file in this job, and have the browser save it."""
        room = Semaphore(_PIECES_UNDER_WAY)
        self.on_received = room.release

        def work(progress: Progress) -> None:
            done = 0.0

            def note(fraction: float) -> None:
                nonlocal done
                progress(done := fraction)

            for index, piece in enumerate(pieces(note)):
                while not room.acquire(timeout=0.1):
                    progress(done)
                job.post(self.send, {"piece": piece, "index": index})

        job.start("Saving", work, lambda _: self.send({"name": name}))
