"""Draw docs/staircase.svg from the published tables. It needs matplotlib."""

import csv
from collections import defaultdict
from fractions import Fraction
from pathlib import Path

from matplotlib.figure import Figure  # type: ignore[import-not-found, unused-ignore]

DATA = Path(__file__).resolve().parent
SIDES = 20, 16, 12, 8
# A fraction with one of these denominators has a single start degree.
DEGREE_BY_DENOMINATOR = {4: 8, 5: 5, 7: 7}


def optima(side: int) -> dict[int, list[int]]:
    """Return the fewest obstacles for each number of edges, by those degrees."""
    by_edges = defaultdict(list)
    with (DATA / f"fewest-obstacles-{side}x{side}.csv").open() as table:
        for row in csv.DictReader(table):
            target = Fraction(row["target"])
            if degree := DEGREE_BY_DENOMINATOR.get(target.denominator):
                by_edges[int(target * degree / 2)].append(int(row["obstacles"]))
    return dict(sorted(by_edges.items()))


def main() -> None:
    """Draw one line for each size."""
    figure = Figure(figsize=(7, 3.8), layout="constrained")
    axes = figure.subplots()
    for side in SIDES:
        points = optima(side)
        fewest = [min(obstacles) for obstacles in points.values()]
        label = f"{side}×{side}"  # noqa: RUF001
        axes.step(list(points), fewest, where="mid", linewidth=1, label=label)
    axes.set_xlim(left=0)
    axes.set_ylim(bottom=0)
    axes.set_xlabel("edges that the knight reaches, E")
    axes.set_ylabel("fewest obstacles")
    axes.grid(alpha=0.3)
    axes.legend()
    figure.savefig(DATA.parent / "docs/staircase.svg", metadata={"Date": None})


if __name__ == "__main__":
    main()
