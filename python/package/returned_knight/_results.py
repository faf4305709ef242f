"""Results that are plain data."""

from dataclasses import dataclass, field
from fractions import Fraction
from html import escape
from os import PathLike
from pathlib import Path
from typing import Literal

from ._native import Answer, Board


@dataclass(frozen=True)
class Bound:
    """An objective's value on the best board found, and what no board can beat."""

    value: int | None
    lower_bound: int


@dataclass(frozen=True)
class Progress:
    """News for a `progress` callback.

    A search for one target gives a `message` for each stage, whose wording may change,
    and its `objectives` so far. Other work gives the steps that are `done`, of `total`.
    """

    seconds: float
    message: str
    objectives: dict[str, Bound]
    done: int | None
    total: int | None

    def __str__(self) -> str:
        """Return a line for a log."""
        return f"{self.seconds:8.3f} s  {self.message}"


@dataclass(frozen=True)
class Evaluation:
    """A board's `return_time` 2E/d, for its reachable `edges` and `start_degree`."""

    board: Board = field(repr=False)
    return_time: Fraction
    start_degree: int
    edges: int
    squares: int

    def _repr_svg_(self) -> str | None:
        return self.board._repr_svg_()


@dataclass(frozen=True, repr=False)
class Analysis:
    """Exact statistics of the return time T.

    `distribution[n]` is P(T = n). `stationary` and `return_times` are by reachable
    square. `hitting_time` is the expected time to the square `to`, if one was given.
    `svg` is a heat map above a plot of the distribution.
    """

    board: Board
    mean: Fraction
    variance: Fraction
    median: int
    distribution: list[Fraction]
    stationary: dict[str, Fraction]
    return_times: dict[str, Fraction]
    hitting_time: Fraction | None
    svg: str

    def __repr__(self) -> str:
        """Round the variance, which can have thousands of digits."""
        return (
            f"<Analysis: mean {self.mean}, variance {float(self.variance):.6g},"
            f" median {self.median}>"
        )

    def _repr_svg_(self) -> str:
        return self.svg


@dataclass(frozen=True)
class Simulation:
    """The `mean` length of many games, with its 95% `interval`, beside the exact one.

    `visits` counts the moves that ended on each square, in rows from the top.
    `histogram` has the number of games of each length that occurred, and `svg` lays the
    exact distribution over it, unless the board is too large for a picture.
    """

    board: Board = field(repr=False)
    return_time: Fraction
    mean: float
    interval: tuple[float, float]
    games: int
    moves: int
    visits: list[list[int]] = field(repr=False)
    histogram: dict[int, int] = field(repr=False, default_factory=dict)
    svg: str | None = field(repr=False, default=None)

    def _repr_svg_(self) -> str | None:
        return self.svg


@dataclass(frozen=True)
class Verdict:
    """The ruling on an answer. It is true only if that is accepted."""

    verdict: Literal["accepted", "rejected", "undecided"]
    reason: str

    def __bool__(self) -> bool:
        """Return whether the answer is right."""
        return self.verdict == "accepted"


@dataclass(frozen=True, repr=False)
class Page:
    """A page to explore answers in. It shows in a notebook, and works offline."""

    html: str
    targets: int

    def save(self, path: str | PathLike[str]) -> None:
        """Write it as one file."""
        Path(path).write_text(self.html, encoding="utf-8")

    def __repr__(self) -> str:
        """Leave out the HTML."""
        return f"<Page: {self.targets} target{'' if self.targets == 1 else 's'}>"

    def _repr_html_(self) -> str:
        return (
            '<iframe title="Results" style="width: 100%; height: 50em; border: 0"'
            f' srcdoc="{escape(self.html)}"></iframe>'
        )


@dataclass(frozen=True, repr=False)
class Summary:
    """A spectrum in a few numbers.

    The `size` has `count` positive values, and no board has more than `edges` edges.
    `holes` has, for each degree, the edge counts that are proven not to occur. Unless
    it is `complete`, further values may exist. `str` gives it as a table.
    """

    size: tuple[int, int]
    count: int
    edges: int
    holes: dict[int, list[int]]
    complete: bool
    _table: str

    def __str__(self) -> str:
        """Return the table that the command prints."""
        return self._table

    def __repr__(self) -> str:
        """Return the table's first line."""
        return f"<{type(self).__name__}: {self._table.splitlines()[0]}>"


@dataclass(frozen=True, repr=False)
class Spectrum(Summary):
    """A `Summary` with the achievable positive `values`, in ascending order.

    If they were asked for, `answers` has a board for each value, a proof for each gap,
    and an "unknown" for what is undecided.
    """

    values: list[Fraction]
    answers: list[Answer] | None


@dataclass(frozen=True)
class RowVerdict:
    """Whether one claim of a certificate is proven, and why."""

    row: str
    covered: bool
    explanation: str


@dataclass(frozen=True)
class Verification:
    """The verdict on a certificate. It is true only if `accepted`."""

    accepted: bool
    explanation: str
    rows: list[RowVerdict] = field(repr=False)

    def __bool__(self) -> bool:
        """Return whether every claim is proven."""
        return self.accepted
