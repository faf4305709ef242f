"""Run every solver on the sample, one run at a time.

Usage: compare.py RESULTS [--sides ...] [--solvers ...]

Results are appended as they come, so the same command carries on.
"""

from __future__ import annotations

import argparse
import csv
import json
import subprocess
import sys
import time
from pathlib import Path

HERE = Path(__file__).parent
PROGRAM = HERE / "../../target/release/returned-knight"
SECONDS = 10
OURS = {
    "auto": "--backend=auto",
    "sat": "--backend=sat",
    "ilp": "--backend=ilp",
    "ilp/highs": "--solver=highs",
}
PEERS = ["cp-sat/flow", "cp-sat/cuts", "highs/flow"]
# The larger boards leave out the weakest runners, to keep the run short.
SOLVERS = {
    8: [*OURS, *PEERS],
    12: ["auto", "cp-sat/cuts", "highs/flow"],
    16: ["auto", "cp-sat/cuts", "highs/flow"],
    30: ["auto", "cp-sat/cuts", "highs/flow"],
}


def output_of(command: list[str], statuses: set[int]) -> str:
    """Run a command that must end with one of `statuses`."""
    done = subprocess.run(command, capture_output=True, text=True, check=False)  # noqa: S603
    if done.returncode not in statuses:
        sys.exit(f"{command}: exit {done.returncode}: {done.stderr}")
    return done.stdout


def run(solver: str, side: int, target: str) -> dict[str, float | None]:
    """Return the best board's obstacles, the proven bound and the time."""
    if solver in PEERS:
        peer = [sys.executable, str(HERE / "peer.py"), solver, str(side), target]
        return dict(json.loads(output_of([*peer, str(SECONDS)], {0})))
    command = [str(PROGRAM), "solve", target, f"--board={side}", "--format=json"]
    command += ["--minimize=obstacles", OURS[solver]]
    began = time.perf_counter()
    text = output_of([*command, f"--time-limit={SECONDS}s"], {0, 3})
    seconds = time.perf_counter() - began
    claim = json.loads(text)["objectives"][0]
    return {"best": claim["value"], "bound": claim["lower_bound"], "seconds": seconds}


def main() -> None:
    """Make each run that the results file lacks."""
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("results", type=Path)
    parser.add_argument("--sides", type=int, nargs="+", default=list(SOLVERS))
    parser.add_argument("--solvers", nargs="+", default=[*OURS, *PEERS])
    args = parser.parse_args()
    args.results.touch()
    records = map(json.loads, args.results.read_text().splitlines())
    done = {(r["solver"], r["side"], r["target"]) for r in records}
    for row in csv.DictReader((HERE / "sample.csv").read_text().splitlines()):
        side, target = int(row["side"]), row["target"]
        for solver in SOLVERS[side] if side in args.sides else []:
            if solver in args.solvers and (solver, side, target) not in done:
                record = {"solver": solver, "side": side, "target": target}
                line = json.dumps(record | run(solver, side, target))
                with args.results.open("a") as results:
                    results.write(line + "\n")


if __name__ == "__main__":
    main()
