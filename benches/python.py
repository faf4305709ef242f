"""What Python adds: to a constructed answer, to a search, and to an interrupt.

Run it with the package installed, and with the path of a release build of the command.
"""

import signal
import statistics
import subprocess
import sys
import threading
import time
import timeit
from collections.abc import Callable
from fractions import Fraction
from functools import partial

import returned_knight as rk

SEARCHES = [("22/3", 8), ("88/5", 8), ("101/4", 10), ("131/4", 12)]
ROUNDS = 15


def say(line: str) -> None:
    """Print one result."""
    sys.stdout.write(line + "\n")


def construct() -> None:
    """Time `solve` on each of the contest's fractions."""
    values = {Fraction(2 * e, d) for d in range(1, 9) for e in range(d, 4001)}
    targets = sorted(value for value in values if value.numerator <= 1000)  # noqa: PLR2004
    least = min(timeit.repeat(lambda: [rk.solve(t) for t in targets], number=1))
    say(f"A contest fraction, constructed: {least / len(targets) * 1e6:.0f} µs")


def search(program: str) -> None:
    """Time the same searches both ways in turn, on one thread so that they repeat."""
    for target, side in SEARCHES:
        flags = [f"--board={side}", "--minimize=obstacles", "--threads=1"]
        command = [program, "solve", target, *flags]
        ways: list[Callable[[], object]] = [
            partial(rk.solve, target, board=side, minimize="obstacles", threads=1),
            partial(subprocess.run, command, check=True, capture_output=True),
        ]
        times = [[timeit.timeit(way, number=1) for way in ways] for _ in range(ROUNDS)]
        ours, theirs = (1e3 * statistics.median(t) for t in zip(*times, strict=True))
        work = f"Fewest obstacles for {target} on {side}x{side}, one thread"
        say(f"{work}: {ours:.0f} ms, against {theirs:.0f} ms for the command")


def delay_of_interrupt(call: Callable[[], object], after: float) -> float:
    """Return the seconds from when the signal is due until its exception."""
    due = time.perf_counter() + after
    threading.Timer(after, signal.raise_signal, [signal.SIGINT]).start()
    try:
        call()
    except KeyboardInterrupt:
        return time.perf_counter() - due
    sys.exit("a call ended before its interrupt")


def interrupt() -> None:
    """Time how long each kind of work takes to stop."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
    hard = partial(rk.Solver, board=30, minimize="obstacles")
    target = "3079/4"  # Among the slowest of its size.
    calls: dict[str, Callable[[], object]] = {
        "auto": lambda: hard().solve(target),
        "sat": lambda: hard(backend="sat").solve("999/4"),
        "ilp": lambda: hard(backend="ilp", board=20).solve("999/4"),
        "many": lambda: hard().solve_many([target] * 100),
        "listing": lambda: next(hard().list_boards(target)),
        "spectrum": lambda: rk.spectrum(100),
        "analysis": lambda: rk.analyze(100, start="a1"),
        "largest board": lambda: rk.solve("63951997/4", board=4000),
    }
    delays = {
        name: 1e3 * max(delay_of_interrupt(call, after) for after in (0.05, 0.3, 0.7))
        for name, call in calls.items()
    }
    work, worst = "From a SIGINT to its `KeyboardInterrupt`", max(delays.values())
    say(f"{work}, in the usual search: at most {delays['auto']:.0f} ms")
    say(f"The same, over {len(calls)} kinds of work: at most {worst:.0f} ms")


if __name__ == "__main__":
    construct()
    search(sys.argv[1])
    interrupt()
