"""Answers and boards for pandas, NetworkX and notebooks, none of which is required."""

from __future__ import annotations

from numbers import Rational, Real
from typing import TYPE_CHECKING, Any

from ._native import Answer

if TYPE_CHECKING:
    from collections.abc import Iterable

    import networkx as nx
    import pandas as pd

NOT_WHOLE = {
    "target": "object",
    "requested": "object",
    "decimal": "float64",
    "seconds": "float64",
    "count_complete": "boolean",
    "status": "string",
    "board": "string",
    "method": "string",
    "reason": "string",
}


def to_pandas(answers: Iterable[Answer]) -> pd.DataFrame:
    """Make a table with a row for each answer, and the columns of `Answer.to_dict`.

    `target` keeps the exact `Fraction`, and `decimal` is for plots. Whole numbers have
    the type Int64, so that they stay whole beside a missing value.
    """
    import pandas as pd  # noqa: PLC0415

    answers = list(answers)
    for index, answer in enumerate(answers):
        if not isinstance(answer, Answer):
            message = f"item {index}: expected an Answer, not {type(answer).__name__}"
            raise TypeError(message)
    # As objects first, or a missing value would round large numbers through floats.
    table = pd.DataFrame([answer.to_dict() for answer in answers], dtype=object)
    return table.astype({name: NOT_WHOLE.get(name, "Int64") for name in table.columns})


def cell_text(cell: object) -> str:
    """Write a cell as it would stand in a file."""
    if isinstance(cell, (list, set)):
        return ",".join(map(cell_text, cell))
    if cell is None or str(cell) in {"nan", "<NA>"}:
        return ""
    # A missing value makes floats of a whole column. Any other float is inexact, and
    # these words make sure that it is refused if the column is read.
    if isinstance(cell, Real) and not isinstance(cell, Rational):
        number = float(str(cell))
        is_exact = number.is_integer() and abs(number) < 2**53
        return str(int(number)) if is_exact else f"the float {cell}"
    return str(cell)


def cells(frame: Any) -> tuple[list[str], list[list[str]]]:  # noqa: ANN401
    """Return a DataFrame's names and rows. One column with no name holds targets."""
    labels = list(frame.columns)
    is_unnamed = len(labels) == 1 and not isinstance(labels[0], str)
    is_pandas = hasattr(frame, "itertuples")
    rows = frame.itertuples(index=False, name=None) if is_pandas else frame.iter_rows()
    names = ["target"] if is_unnamed else [str(label) for label in labels]
    return names, [[cell_text(cell) for cell in row] for row in rows]


def graph(
    places: dict[str, tuple[int, int]],
    moves: list[tuple[str, str]],
    start: str,
    *,
    reachable: bool,
) -> nx.Graph[str]:
    """Make the graph of `Board.to_networkx`."""
    import networkx as nx  # noqa: PLC0415

    whole: nx.Graph[str] = nx.Graph(start=start)
    whole.add_nodes_from((name, {"pos": place}) for name, place in places.items())
    whole.add_edges_from(moves)
    if reachable:
        whole.remove_nodes_from(set(whole) - nx.node_connected_component(whole, start))
    return whole


def figure(caption: str, svg: str | None) -> str:
    """Make HTML. The picture is an image, since notebooks strip inline SVG."""
    from html import escape  # noqa: PLC0415
    from urllib.parse import quote  # noqa: PLC0415

    text = f"<p>{escape(caption)}</p>"
    if svg is None:
        return text
    return f'{text}<img alt="The board" src="data:image/svg+xml,{quote(svg)}">'
