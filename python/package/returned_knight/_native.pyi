from collections.abc import Iterable
from fractions import Fraction
from pathlib import Path
from typing import Any, Literal, final

import networkx as nx
from typing_extensions import Self, Unpack

from . import _types as t
from ._results import (
    Analysis,
    Bound,
    Evaluation,
    Page,
    Simulation,
    Spectrum,
    Summary,
    Verdict,
    Verification,
)

__all__ = [
    "Answer",
    "Board",
    "Listing",
    "Solver",
    "__version__",
    "page",
    "read_results",
    "run_command",
    "seconds",
    "split_state",
    "verify",
    "work_on_part",
]
__version__: str

@final
class Board:
    def __new__(
        cls,
        board: t.BoardLike,
        *,
        start: t.Square | None = None,
        blocked: t.Squares | None = None,
        piece: str | tuple[int, int] | None = None,
        torus: bool | None = None,
        cylinder: bool | None = None,
        x_means: Literal["obstacle", "open"] | None = None,
    ) -> Self: ...
    @property
    def size(self) -> tuple[int, int]: ...
    @property
    def rows(self) -> list[str]: ...
    @property
    def fen(self) -> str: ...
    @property
    def start(self) -> str: ...
    @property
    def obstacles(self) -> int: ...
    @property
    def blocked(self) -> list[str]: ...
    @property
    def piece(self) -> str: ...
    @property
    def torus(self) -> bool: ...
    @property
    def cylinder(self) -> bool: ...
    def evaluate(self) -> Evaluation: ...
    def analyze(
        self,
        *,
        up_to: int = 20,
        to: t.Square | None = None,
        log_scale: bool = False,
        total_time: t.Time = None,
        progress: t.Callback = None,
    ) -> Analysis: ...
    def simulate(
        self,
        *,
        games: int = 1_000_000,
        seed: int = 0,
        threads: int | None = None,
        log_scale: bool = False,
        total_time: t.Time = None,
        progress: t.Callback = None,
    ) -> Simulation: ...
    def svg(self, *, moves: bool = False, caption: bool = True) -> str: ...
    def tikz(self, *, moves: bool = False, caption: bool = True) -> str: ...
    def to_networkx(self, *, reachable: bool = True) -> nx.Graph[str]: ...
    def _repr_svg_(self) -> str | None: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Answer:
    def __new__(cls, record: str) -> Self: ...
    @property
    def target(self) -> Fraction: ...
    @property
    def status(self) -> Literal["optimal", "feasible", "infeasible", "unknown"]: ...
    @property
    def settled(self) -> bool: ...
    @property
    def board(self) -> Board | None: ...
    @property
    def added(self) -> int | None: ...
    @property
    def objectives(self) -> dict[str, Bound]: ...
    @property
    def method(self) -> str: ...
    @property
    def reason(self) -> str | None: ...
    @property
    def count(self) -> int | None: ...
    @property
    def count_complete(self) -> bool | None: ...
    @property
    def requested(self) -> Fraction | None: ...
    @property
    def stats(self) -> dict[str, Any] | None: ...
    def to_json(self) -> str: ...
    def to_dict(self) -> dict[str, Any]: ...
    def svg(self, *, moves: bool = False, caption: bool = True) -> str: ...
    def tikz(self, *, moves: bool = False, caption: bool = True) -> str: ...
    def _repr_html_(self) -> str: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Listing:
    def __iter__(self) -> Self: ...
    def __next__(self) -> Board: ...

@final
class Solver:
    def __new__(
        cls,
        *,
        board: t.Size | None = None,
        max_board: t.Size | None = None,
        map: t.BoardLike | None = None,  # noqa: A002
        start: t.Square | None = None,
        open: t.Squares | None = None,  # noqa: A002
        blocked: t.Squares | None = None,
        degree: int | str | Iterable[int] | None = None,
        symmetry: str | Iterable[str] | None = None,
        piece: str | tuple[int, int] | None = None,
        torus: bool = False,
        cylinder: bool = False,
        minimize: str | Iterable[str] | None = None,
        max_obstacles: int | None = None,
        max_area: int | None = None,
        max_squares: int | None = None,
        count: bool = False,
        stats: bool = False,
        backend: Literal["auto", "sat", "ilp", "exhaustive"] | None = None,
        solver: t.Path | None = None,
        solver_arg: t.Path | Iterable[t.Path] | None = None,
        keep_files: t.Path | None = None,
        certify_with: t.Path | None = None,
        time_limit: t.Time = 60,
        total_time: t.Time = None,
        memory_limit: int | str | None = None,
        threads: int | None = None,
        seed: int = 0,
        state: t.Path | None = None,
    ) -> Self: ...
    def solve(
        self,
        target: t.Target,
        *,
        hint: t.BoardLike | None = None,
        nearest: bool = False,
        certificate: t.Path | None = None,
        progress: t.Callback = None,
    ) -> Answer: ...
    def solve_many(
        self,
        targets: Iterable[t.Target] | t.Frame,
        *,
        certificate: t.Path | None = None,
        progress: t.Callback = None,
    ) -> list[Answer]: ...
    def check(
        self,
        target: t.Target,
        answer: t.BoardLike | None,
        *,
        jury: t.BoardLike | None = None,
    ) -> Verdict: ...
    def export(self, target: t.Target, *, format: str = "cnf") -> str: ...  # noqa: A002
    def decode(self, target: t.Target, output: t.Path) -> Board: ...
    def list_boards(self, target: t.Target, *, limit: int | None = None) -> Listing: ...
    def spectrum(
        self,
        *,
        answers: bool = False,
        certificate: t.Path | None = None,
        progress: t.Callback = None,
    ) -> Spectrum: ...
    def summary(self, *, progress: t.Callback = None) -> Summary: ...

def verify(
    folder: t.Path, *, table: t.Path | None = None, progress: t.Callback = None
) -> Verification: ...
def page(answers: Iterable[Answer]) -> Page: ...
def read_results(*paths: t.Path, **options: Unpack[t.Options]) -> list[Answer]: ...
def seconds(name: str, value: t.Time) -> float: ...
def split_state(folder: t.Path, parts: int) -> list[Path]: ...
def work_on_part(part: t.Path, time_limit: float) -> None: ...
def run_command(words: list[str]) -> int: ...
