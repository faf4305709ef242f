"""Answers and boards for pandas, NetworkX and notebooks, none of which is required."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Iterable

    import networkx as nx
    import pandas as pd

    from ._native import Answer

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

    # As objects first, or a missing value would round large numbers through floats.
    table = pd.DataFrame([answer.to_dict() for answer in answers], dtype=object)
    return table.astype({name: NOT_WHOLE.get(name, "Int64") for name in table.columns})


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
