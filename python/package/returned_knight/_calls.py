"""The functions that make their own `Solver` or `Board`."""

import sys
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor

from . import _types as t
from ._native import Answer, Board, Listing, Solver
from ._results import Analysis, Evaluation, Simulation, Spectrum, Summary, Verdict
from ._spread import Spread

if sys.version_info >= (3, 11):
    from typing import Unpack
else:
    from typing_extensions import Unpack


def solve(  # noqa: PLR0913
    target: t.Target,
    *,
    hint: t.BoardLike | None = None,
    nearest: bool = False,
    certificate: t.Path | None = None,
    progress: t.Callback = None,
    executor: Executor | None = None,
    parts: int = 64,
    part_time: t.Time = 60,
    **options: Unpack[t.Options],
) -> Answer:
    """Find a board with this return time, or a best one, or prove that there is none.

    `target` is a `Fraction`, an int, or text such as "22/3". The usual options are
    `board=(8, 8)`, `minimize="obstacles"`, `piece` and `time_limit`; `Solver` lists all
    of them, and `Solver.solve` explains `hint`, `nearest` and `certificate`.

    An `executor` of `concurrent.futures` or Dask gets a long proof about obstacles as
    so many `parts`, each for one thread and at most `part_time`. What they leave is
    split again. Ask for a few times as many parts as there are workers.

    >>> solve("22/3", minimize="area")
    <Answer 22/3: optimal on 3x4, area 12>
    """

    def call(options: t.Options, certificate: t.Path | None) -> list[Answer]:
        answer = Solver(**options).solve(
            target,
            hint=hint,
            nearest=nearest,
            certificate=certificate,
            progress=progress,
        )
        return [answer]

    if executor is None:
        return call(options, certificate)[0]
    spread = Spread(executor, parts, part_time, progress, is_single=True)
    return spread.solve(call, options, certificate)[0]


def solve_many(  # noqa: PLR0913
    targets: Iterable[t.Target] | t.Frame,
    *,
    certificate: t.Path | None = None,
    progress: t.Callback = None,
    executor: Executor | None = None,
    parts: int = 64,
    part_time: t.Time = 60,
    **options: Unpack[t.Options],
) -> list[Answer]:
    """Solve many targets on all cores, and return the answers in the same order.

    See `Solver` for the options, `solve` for `executor`, `parts` and `part_time`, and
    `Solver.solve_many` for the rest.

    >>> [answer.status for answer in solve_many([1, 8], minimize="area")]
    ['infeasible', 'optimal']
    """
    # Each round of an executor reads them again.
    again = list(targets) if isinstance(targets, Iterator) else targets

    def call(options: t.Options, certificate: t.Path | None) -> list[Answer]:
        return Solver(**options).solve_many(
            again, certificate=certificate, progress=progress
        )

    if executor is None:
        return call(options, certificate)
    spread = Spread(executor, parts, part_time, progress, is_single=False)
    return spread.solve(call, options, certificate)


def list_boards(
    target: t.Target, *, limit: int | None = None, **options: Unpack[t.Options]
) -> Listing:
    """Iterate lazily over every optimal board, or every board if nothing is minimised.

    See `Solver` for the options, and `Solver.list_boards` for the rest.

    >>> len(list(list_boards(8, board=3)))
    4
    """
    return Solver(**options).list_boards(target, limit=limit)


def check(
    target: t.Target,
    answer: t.BoardLike | None,
    *,
    jury: t.BoardLike | None = None,
    **options: Unpack[t.Options],
) -> Verdict:
    """Judge someone's answer: a board in any form, or None or "impossible".

    See `Solver` for the options, and `Solver.check` for the rest.

    >>> check(8, "N.. ... ...")
    Verdict(verdict='accepted', reason='the 3x3 board has the value 8')
    """
    return Solver(**options).check(target, answer, jury=jury)


def export(
    target: t.Target,
    *,
    format: str = "cnf",  # noqa: A002
    **options: Unpack[t.Options],
) -> str:
    """Write the problem for another solver. It needs `board`.

    See `Solver` for the options, and `Solver.export` for the formats.

    >>> "p cnf" in export("22/3", board=4)
    True
    """
    return Solver(**options).export(target, format=format)


def decode(target: t.Target, output: t.Path, **options: Unpack[t.Options]) -> Board:
    """Read a solver's output, as text or a Path, and return its checked board.

    The target and the options must be those that `export` was given.
    """
    return Solver(**options).decode(target, output)


def spectrum(
    board: t.Size | None = None,
    *,
    answers: bool = False,
    certificate: t.Path | None = None,
    progress: t.Callback = None,
    **options: Unpack[t.OptionsBesideBoard],
) -> Spectrum:
    """Find every value that a size can give.

    See `Solver` for the options, and `Solver.spectrum` for the rest.

    >>> len(spectrum(8).values)
    830
    """
    return Solver(board=board, **options).spectrum(
        answers=answers, certificate=certificate, progress=progress
    )


def summary(
    board: t.Size | None = None,
    *,
    progress: t.Callback = None,
    **options: Unpack[t.OptionsBesideBoard],
) -> Summary:
    """Count a size's values and find its holes: for the plain knight, in no time.

    >>> summary(4000).count
    329809605
    """
    return Solver(board=board, **options).summary(progress=progress)


def evaluate(board: t.BoardLike, **options: Unpack[t.BoardOptions]) -> Evaluation:
    """Find the exact expected return time. The arguments are those of `Board`.

    >>> evaluate((8, 8), start="a1").return_time
    Fraction(168, 1)
    """
    return Board(board, **options).evaluate()


def analyze(  # noqa: PLR0913
    board: t.BoardLike,
    *,
    up_to: int = 20,
    to: t.Square | None = None,
    log_scale: bool = False,
    total_time: t.Time = None,
    progress: t.Callback = None,
    **options: Unpack[t.BoardOptions],
) -> Analysis:
    """Find exact statistics of the walk beyond its mean.

    See `Board` for the board and its options, and `Board.analyze` for the rest.

    >>> analyze((4, 4), start="a1")
    <Analysis: mean 24, variance 944, median 12>
    """
    return Board(board, **options).analyze(
        up_to=up_to,
        to=to,
        log_scale=log_scale,
        total_time=total_time,
        progress=progress,
    )


def simulate(  # noqa: PLR0913
    board: t.BoardLike,
    *,
    games: int = 1_000_000,
    seed: int = 0,
    threads: int | None = None,
    log_scale: bool = False,
    total_time: t.Time = None,
    progress: t.Callback = None,
    **options: Unpack[t.BoardOptions],
) -> Simulation:
    """Play seeded games, to compare their mean with the exact value.

    See `Board` for the board and its options, and `Board.simulate` for the rest.

    >>> round(simulate((3, 3), start="a1").mean)
    8
    """
    return Board(board, **options).simulate(
        games=games,
        seed=seed,
        threads=threads,
        log_scale=log_scale,
        total_time=total_time,
        progress=progress,
    )
