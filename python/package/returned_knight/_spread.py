"""Puts the open work of a state to an executor, round after round.

Parts and results travel as bytes, so the workers need no shared file system.
"""

import math
import time
import warnings
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from . import _types as t
from ._native import Answer, seconds, split_state, work_on_part
from ._results import Progress

# The seconds of our own search for a single target before each round, to find its
# board. Among many, the workers do that.
LOCAL_TIME = 1.0
# The seconds in which a target looks up what the last round has proven.
LAST_LOOK = 0.002
# How long after the deadline a part may still hand in its open nodes.
GRACE = 5.0
USUAL_TIME_LIMIT = 60

Files = dict[str, bytes]
Call = Callable[[t.Options, t.Path | None], list[Answer]]


def work(name: str, files: Files, part_time: float, deadline: float) -> Files:
    """Work on the part `name` among the files, and return those that this adds."""
    with TemporaryDirectory() as folder:
        for file, content in files.items():
            Path(folder, file).write_bytes(content)
        left = max(0.0, min(part_time, deadline - time.time()))
        work_on_part(Path(folder, name), left)
        added = (path for path in Path(folder).iterdir() if path.name not in files)
        return {path.name: path.read_bytes() for path in added}


def keep(files: Files, folder: Path) -> Files:
    """Write what a part gave, and return the news for other parts in it."""
    for name, content in files.items():
        (folder / name).write_bytes(content)
    return {name: content for name, content in files.items() if name.endswith(".news")}


@dataclass
class Spread:
    """One call's use of an executor."""

    executor: Executor
    parts: int
    part_time: t.Time
    progress: t.Callback
    is_single: bool
    began: float = field(default_factory=time.time)
    deadline: float = math.inf

    def solve(
        self, call: Call, options: t.Options, certificate: t.Path | None
    ) -> list[Answer]:
        """Settle the targets that `call` solves, as far as the time allows."""
        # Dask's client has a method submit too, but futures of its own kind.
        self.executor = getattr(self.executor, "get_executor", lambda: self.executor)()
        if not callable(getattr(self.executor, "submit", None)):
            message = f"executor: {type(self.executor).__name__} has no method submit"
            raise TypeError(message)
        each = seconds("time_limit", options.get("time_limit", USUAL_TIME_LIMIT))
        total = seconds("total_time", options.get("total_time"))
        with TemporaryDirectory() as scratch:
            state = options.get("state") or scratch
            own: t.Options = {**options, "state": state}
            brief: t.Options = {**own, "time_limit": 0, "count": False}
            answers = call(brief, None)
            if len(answers) == 1:
                brief["time_limit"] = min(each, LOCAL_TIME)
                answers = call(brief, None)
            self.deadline = self.began + min(each * len(answers), total)
            while time.time() < self.deadline and not all(a.settled for a in answers):
                try:
                    self.run(split_state(state, self.parts), answers)
                except BaseException as error:
                    error.partial = answers[0] if self.is_single else answers  # type: ignore[attr-defined]
                    raise
                answers = call(brief, None)
            left = max(0, self.deadline - time.time())
            if left == 0:
                answers = call({**brief, "time_limit": LAST_LOOK}, None)
            is_all = certificate is None and not options.get("count")
            if is_all and (left == 0 or all(answer.settled for answer in answers)):
                return answers
            return call({**own, "total_time": left}, certificate)

    def run(self, paths: list[Path], answers: list[Answer]) -> None:
        """Have each part worked on, and put the results beside the parts."""
        news: Files = {}
        part_time = seconds("part_time", self.part_time)

        def submit(path: Path) -> Future[Files]:
            files = {**news, path.name: path.read_bytes()}
            return self.executor.submit(
                work, path.name, files, part_time, self.deadline
            )

        pending = {submit(path): path for path in paths}
        failures: list[BaseException] = []
        try:
            while pending and (left := self.deadline + GRACE - time.time()) > 0:
                done, _ = wait(pending, min(left, 60), FIRST_COMPLETED)
                known = len(news)
                for future in done:
                    folder = pending.pop(future).parent
                    if failure := future.exception():
                        failures.append(failure)
                    else:
                        news.update(keep(future.result(), folder))
                if len(news) > known:
                    # A better board shortens every part that has not begun. Dask also
                    # cancels those that have, which costs about what the board saves.
                    for future in [future for future in pending if future.cancel()]:
                        path = pending.pop(future)
                        pending[submit(path)] = path
                self.report(len(paths) - len(pending), len(paths), answers)
        finally:
            for future in pending:
                future.cancel()
        if failures and len(failures) == len(paths):
            raise failures[0]
        if failures:
            message = f"{len(failures)} of {len(paths)} parts failed, and stay open"
            message += f": {failures[0]!r}"
            warnings.warn(message, RuntimeWarning, 5)

    def report(self, done: int, total: int, answers: list[Answer]) -> None:
        """Tell the callback how many parts of this round have ended."""
        if self.progress is not None:
            objectives = answers[0].objectives if len(answers) == 1 else {}
            message, elapsed = f"parts: {done} of {total}", time.time() - self.began
            self.progress(Progress(elapsed, message, objectives, done, total))
