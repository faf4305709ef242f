"""Boards on which a random knight's expected return time is a given fraction.

A knight that picks uniformly among its legal moves first returns to its start after
2E/d moves on average, where d is the start's degree and E counts the edges that it
can reach. `solve` builds a board with a given value, finds a provably smallest one,
or proves that there is none.

>>> import returned_knight as rk
>>> rk.solve("22/3", board=(8, 8), minimize="obstacles")
<Answer 22/3: optimal on 8x8, obstacles 15>
"""

from ._calls import (
    analyze,
    check,
    decode,
    evaluate,
    export,
    list_boards,
    simulate,
    solve,
    solve_many,
    spectrum,
    summary,
)
from ._errors import (
    Error,
    InputError,
    InternalError,
    LimitError,
    SolverError,
    StoppedError,
)
from ._native import (
    Answer,
    Board,
    Listing,
    Solver,
    __version__,
    page,
    read_results,
    verify,
)
from ._results import (
    Analysis,
    Bound,
    Evaluation,
    Page,
    Progress,
    RowVerdict,
    Simulation,
    Spectrum,
    Summary,
    Verdict,
    Verification,
)
from ._views import to_pandas

__all__ = [
    "Analysis",
    "Answer",
    "Board",
    "Bound",
    "Error",
    "Evaluation",
    "InputError",
    "InternalError",
    "LimitError",
    "Listing",
    "Page",
    "Progress",
    "RowVerdict",
    "Simulation",
    "Solver",
    "SolverError",
    "Spectrum",
    "StoppedError",
    "Summary",
    "Verdict",
    "Verification",
    "__version__",
    "analyze",
    "check",
    "decode",
    "evaluate",
    "export",
    "list_boards",
    "page",
    "read_results",
    "simulate",
    "solve",
    "solve_many",
    "spectrum",
    "summary",
    "to_pandas",
    "verify",
]

# Tracebacks and pickles then name the package, and not the file that has the class.
for _name in __all__:
    if getattr(globals()[_name], "__module__", "").startswith(f"{__name__}._"):
        globals()[_name].__module__ = __name__
