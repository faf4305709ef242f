"""Prove one hard fraction in one run, in short runs, and in parts; then a table.

Usage: long_runs.py PROGRAM. It prints the rows of a table, with tabs between the cells,
and fails unless every way ends with the same proven optimum. It needs GNU parallel, and
the Python package with Dask.
"""

import heapq
import json
import os
import re
import shlex
import signal
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from itertools import count
from pathlib import Path

import returned_knight as rk
from distributed import Client, LocalCluster

TARGET, SIDE = "3079/4", 30
SOLVE = f"solve {TARGET} --board {SIDE} --minimize obstacles --format json --stats"
Row = tuple[str, str, str]
optima: set[int | None] = set()


def shell(line: str) -> subprocess.CompletedProcess[str]:
    """Run a line in which `rk` is the program."""
    line = re.sub(r"\brk\b", lambda _: sys.argv[1], line)
    words = ["bash", "-o", "pipefail", "-c", line]
    return subprocess.run(words, capture_output=True, text=True, check=True)  # noqa: S603


def solve(options: str) -> tuple[bool, int, str]:
    """Return whether it is proven, the cut search's nodes, and the log."""
    done = shell(f"rk {SOLVE} {options}")
    record = json.loads(done.stdout)
    if is_proven := record["status"] == "optimal":
        optima.add(record["objectives"][0]["value"])
    nodes = record["stats"]["engines"].get("cut search", {}).get("nodes", 0)
    return is_proven, nodes, done.stderr


def row(name: str, began: float, nodes: int | None = None) -> Row:
    """Spell what has been spent since `began`."""
    millions = "" if nodes is None else f"{nodes / 1e6:.1f} million"
    return name, f"{time.time() - began:.0f} s", millions


def unbroken() -> Iterator[Row]:
    """Run once, and hold each estimate of the last proof against what was left."""
    began = time.time()
    _, nodes, log = solve("--threads 2 --time-limit none --verbose")
    yield row("One run on two threads", began, nodes)
    lines = log.rsplit("cut search: ", 1)[1].splitlines()
    found = re.findall(r"(\d+)% closed, about (\d+) (s|min) left", "\n".join(lines))
    # They come once a second, so each has as many seconds to go as lines follow it.
    factors = []
    for left, (_, guess, unit) in enumerate(reversed(found), 1):
        ratio = int(guess) * (60 if unit == "min" else 1) / left
        factors.append(max(ratio, 1 / ratio))
    factors = factors[5:]
    median, worst = statistics.median(factors), max(factors)
    off = f"off by a factor of {median:.2f} in the median, and {worst:.1f} at worst"
    yield f"Its {len(factors)} estimates with over 5 s to go", off, ""


def short_runs() -> Iterator[Row]:
    """Run for 10 s again and again."""
    began, total = time.time(), 0
    for runs in count(1):
        is_proven, nodes, _ = solve("--threads 2 --time-limit 10s --state short")
        total += nodes
        if is_proven:
            yield row(f"{runs} runs of at most 10 s", began, total)
            return


def makespan(times: list[float], cores: int) -> float:
    """Give each part in turn to the core that is free first."""
    ends = [0.0] * cores
    for each in times:
        heapq.heapreplace(ends, ends[0] + each)
    return max(ends)


def under_parallel(parts: int) -> Iterator[Row]:
    """Split once, after a run of 1 s. For many parts, work out larger machines."""
    began, options = time.time(), f"--threads 2 --state parts-{parts}"
    _, nodes, _ = solve(f"{options} --time-limit 1s")
    shell(f"rk split parts-{parts} --parts {parts} > list")
    serial = time.time() - began
    log = shell("parallel --jobs 2 --joblog jobs rk work --threads 1 < list").stderr
    merging = time.time()
    is_proven, more, _ = solve(f"{options} --time-limit 1s")
    serial += time.time() - merging
    if not is_proven:
        sys.exit("the parts did not end the proof")
    nodes += more + sum(map(int, re.findall(r"after (\d+) nodes", log)))
    yield row(f"{parts:,} parts under GNU parallel, on two workers", began, nodes)
    times = [float(each) for each in shell("cut -f4 jobs").stdout.split()[1:]]
    for cores in (64, 1000) if parts >= 1000 else ():  # noqa: PLR2004
        span = makespan(times, cores)
        gain, whole = sum(times) / span, (sum(times) + serial) / (span + serial)
        words = f"{gain:.0f} times as fast as one; {whole:.0f} with the serial steps"
        yield f"The same on {cores:,} cores, simulated", words, ""


def on_dask() -> Iterator[Row]:
    """Kill a worker when a third of the parts are done."""
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, dashboard_address=None) as farm,  # type: ignore[no-untyped-call]
        Client(farm) as client,  # type: ignore[no-untyped-call]
    ):
        began, victims = time.time(), [farm.workers[0].pid]

        def kill(news: rk.Progress) -> None:
            if victims and news.done and news.total and 3 * news.done >= news.total:
                os.kill(victims.pop(), signal.SIGKILL)

        answer = rk.solve(
            TARGET,
            board=SIDE,
            minimize="obstacles",
            time_limit=None,
            executor=client.get_executor(),
            progress=kill,
        )
        optima.add(answer.objectives["obstacles"].value if answer.settled else None)
        if victims:
            sys.exit("no worker was killed")
        yield row("Dask on two workers, one of which is killed", began)


def whole_table() -> Iterator[Row]:
    """Leave all of a table to the parts, and hold it against the published one."""
    began, options = time.time(), "--board 20 --minimize obstacles --state table"
    atlas = f"rk atlas --spectrum {options} -o table.jsonl --time-limit 0s"
    work = "rk split table --parts 16 | parallel --jobs 2 rk work --threads 1"
    rounds = shell(f"while {atlas}; [ $? = 3 ]; do echo; {work} || exit; done").stdout
    name = f"All of 20x20 in {len(rounds)} rounds of 16 parts, on two workers"
    yield row(name.replace("x", "\N{MULTIPLICATION SIGN}"), began)
    table = Path(__file__).parents[1] / "data/fewest-obstacles-20x20.csv"
    columns = f"<(cut -d, -f1-4 {shlex.quote(str(table))})"
    shell(f"rk report table.jsonl --format csv | cut -d, -f1-4 | cmp - {columns}")


def main() -> None:
    """Print each row as it is measured."""
    ways = unbroken(), short_runs(), under_parallel(64), under_parallel(1000), on_dask()
    for way in (*ways, whole_table()):
        for cells in way:
            print(*cells, sep="\t", flush=True)  # noqa: T201
    if len(optima) != 1 or None in optima:
        sys.exit(f"the optima differ: {optima}")


if __name__ == "__main__":
    main()
