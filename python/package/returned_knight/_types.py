"""What the arguments may be."""

from collections.abc import Callable, Iterable
from datetime import timedelta
from decimal import Decimal
from fractions import Fraction
from os import PathLike
from typing import Any, Literal, Protocol, SupportsIndex, TypeAlias, TypedDict

from ._native import Board
from ._results import Progress

Target: TypeAlias = Fraction | SupportsIndex | Decimal | str
Size: TypeAlias = SupportsIndex | tuple[int, int] | str
Square: TypeAlias = str | tuple[int, int]
Squares: TypeAlias = Square | Iterable[Square] | tuple[Iterable[int], Iterable[int]]
Time: TypeAlias = float | timedelta | str | None
Path: TypeAlias = str | PathLike[str]
Callback: TypeAlias = Callable[[Progress], object] | None
BoardLike: TypeAlias = Board | Size | PathLike[str] | Iterable[Iterable[str | None]]


class Frame(Protocol):
    """A table of pandas or Polars."""

    @property
    def columns(self) -> Iterable[Any]:
        """The labels."""


class BoardOptions(TypedDict, total=False):
    """The keywords of `Board`."""

    start: Square | None
    blocked: Squares | None
    piece: str | tuple[int, int] | None
    torus: bool | None
    cylinder: bool | None
    x_means: Literal["obstacle", "open"] | None


class OptionsBesideBoard(TypedDict, total=False):
    """The keywords of `Solver`, but for `board`."""

    max_board: Size | None
    map: BoardLike | None
    start: Square | None
    open: Squares | None
    blocked: Squares | None
    degree: int | str | Iterable[int] | None
    symmetry: str | Iterable[str] | None
    piece: str | tuple[int, int] | None
    torus: bool
    cylinder: bool
    minimize: str | Iterable[str] | None
    max_obstacles: int | None
    max_area: int | None
    max_squares: int | None
    count: bool
    stats: bool
    backend: Literal["auto", "sat", "ilp", "exhaustive"] | None
    solver: Path | None
    solver_arg: Path | Iterable[Path] | None
    keep_files: Path | None
    certify_with: Path | None
    time_limit: Time
    total_time: Time
    memory_limit: int | str | None
    threads: int | None
    seed: int
    state: Path | None


class Options(OptionsBesideBoard, total=False):
    """The keywords of `Solver`."""

    board: Size | None
