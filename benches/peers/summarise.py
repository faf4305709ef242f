"""Turn a results file into a table, with tabs between its cells, and a plot.

Usage: summarise.py RESULTS PLOT
"""

from __future__ import annotations

import json
import math
import sys
from collections import defaultdict
from pathlib import Path
from statistics import geometric_mean, mean
from typing import NamedTuple

from matplotlib.figure import Figure

from compare import PEERS, SECONDS, SOLVERS

CHESSBOARD = 8


class Result(NamedTuple):
    """One run; `best` is infinite if it found no board."""

    best: float
    bound: float
    seconds: float

    @property
    def proven(self) -> bool:
        """Whether the bound met the board."""
        return self.best == self.bound


# The results of each solver, by target.
Runs = dict[str, dict[str, Result]]


def load(path: Path) -> dict[int, Runs]:
    """Group the results by side, solver and target."""
    runs: dict[int, Runs] = defaultdict(lambda: defaultdict(dict))
    for record in map(json.loads, path.read_text().splitlines()):
        best = math.inf if record["best"] is None else record["best"]
        result = Result(best, record["bound"], record["seconds"])
        runs[record["side"]][record["solver"]][record["target"]] = result
    return runs


def row(
    side: int, name: str, theirs: dict[str, Result], ours: dict[str, Result]
) -> str:
    """Compare one solver with `auto`, and stop if they contradict each other."""
    pairs = [(result, ours[target]) for target, result in theirs.items()]
    if any(a.bound > b.best or b.bound > a.best for a, b in pairs):
        sys.exit(f"{name} and auto contradict each other")
    gaps = [a.best - a.bound for a, _ in pairs if a.best < math.inf]
    ratios = [a.seconds / b.seconds for a, b in pairs if a.proven and b.proven]
    cells = [
        f"{side}x{side}",
        f"`{name}`" if name in SOLVERS[side] else name,
        f"{len(gaps)} of {len(pairs)}",
        sum(a.proven for a, _ in pairs),
        f"{mean(gaps):.1f}" if gaps else "",
        f"{geometric_mean(ratios):.0f}" if ratios else "",
        sum(a.best < b.best or a.bound > b.bound for a, b in pairs),
    ]
    return "\t".join(map(str, cells)) + "\n"


def best_of(results: list[Result]) -> Result:
    """Combine the peers' best board, best bound and fastest proof."""
    return Result(
        min(result.best for result in results),
        max(result.bound for result in results),
        min((result.seconds for result in results if result.proven), default=SECONDS),
    )


def table(side: int, runs: Runs) -> list[str]:
    """Return the rows for one size."""
    ours, peers = runs["auto"], [runs[name] for name in PEERS if name in runs]
    best = {target: best_of([peer[target] for peer in peers]) for target in ours}
    rows = [row(side, name, runs[name], ours) for name in SOLVERS[side] if name in runs]
    return [*rows, row(side, "Best peer", best, ours)]


def plot(runs: Runs, path: str) -> None:
    """Draw the instances proven against time."""
    figure = Figure(figsize=(7, 3.8), layout="constrained")
    axes = figure.subplots()
    for (name, results), marker in zip(runs.items(), "os^Pvdx", strict=False):
        times = sorted(result.seconds for result in results.values() if result.proven)
        counts = range(1, len(times) + 1)
        axes.step(times, counts, where="post", label=name, marker=marker, markersize=3)
    axes.set_xscale("log")
    axes.set_xlabel("seconds for one instance")
    axes.set_ylabel(f"instances proven, of {len(runs['auto'])}")
    axes.set_title("Fewest obstacles on the chessboard")
    axes.locator_params(axis="y", integer=True)
    axes.grid(alpha=0.3)
    figure.legend(loc="outside right upper")
    figure.savefig(path, metadata={"Date": None})


def main() -> None:
    """Print the rows of each size, and plot the chessboard."""
    runs = load(Path(sys.argv[1]))
    sys.stdout.write("Size\tSolver\tBoards\tProven\tMean gap\tTime ratio\tBeats us\n")
    for side in sorted(runs):
        sys.stdout.writelines(table(side, runs[side]))
    if CHESSBOARD in runs:
        plot(runs[CHESSBOARD], sys.argv[2])


if __name__ == "__main__":
    main()
