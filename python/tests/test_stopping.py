"""Long calls report, share the interpreter, and stop."""

import itertools
import signal
import threading
import time
from collections.abc import Callable
from pathlib import Path

import pytest
import returned_knight as rk

# Far beyond any proof. The limit makes a stop that is missed a failure, not a hang.
HOPELESS = {"board": 50, "minimize": "obstacles", "time_limit": 120}
LEAPERS = "0,1+1,1+1,2+1,3+2,3+1,4+3,4+2,5"


class EnoughError(Exception):
    """A callback has seen enough."""


def interrupted(call: Callable[[], object]) -> KeyboardInterrupt:
    """Interrupt a call from another thread, which can only run if the GIL is free."""
    timer = threading.Timer(0.3, signal.raise_signal, [signal.SIGINT])
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    timer.start()
    try:
        with pytest.raises(KeyboardInterrupt) as caught:
            call()
    finally:
        timer.cancel()
        signal.signal(signal.SIGINT, previous)
    return caught.value


def wait_for_our_threads_to_end() -> None:
    def names() -> list[str]:
        try:
            return [path.read_text() for path in Path("/proc/self/task").glob("*/comm")]
        except OSError:
            return names()

    deadline = time.monotonic() + 120
    while "returned-knight\n" in names():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.mark.parametrize(
    "call",
    [
        lambda: rk.solve("4001/4", **HOPELESS),
        lambda: rk.solve("999/4", **HOPELESS | {"board": 30}, backend="sat"),
        lambda: rk.solve_many(["4001/4"] * 1000, **HOPELESS),
        lambda: next(rk.list_boards("4001/4", **HOPELESS)),
        lambda: rk.spectrum(100, torus=True, time_limit=None),
        lambda: rk.summary(100, torus=True, time_limit=None),
        lambda: rk.analyze(100, start="a1", piece=LEAPERS, up_to=2000),
    ],
)
def test_an_interrupt_ends_the_work(call: Callable[[], object]) -> None:
    interrupted(call)
    wait_for_our_threads_to_end()
    assert rk.solve(100, board=8, minimize="obstacles").status == "optimal"


def test_a_solver_goes_on_after_an_interrupt_which_keeps_what_was_done() -> None:
    solver = rk.Solver(**HOPELESS)
    stop = interrupted(lambda: solver.solve_many([1, 9408, "4001/4"]))
    assert [each.status for each in stop.partial[:2]] == ["infeasible", "optimal"]
    assert solver.solve(9406).status == "optimal"


def test_progress_comes_on_the_callers_thread_and_can_stop_the_search() -> None:
    news, threads = [], set()

    def listen(progress: rk.Progress) -> None:
        news.append(progress)
        threads.add(threading.current_thread())

    answer = rk.solve("88/5", board=8, minimize="obstacles", progress=listen)
    assert threads == {threading.current_thread()}
    bounds = [each.objectives["obstacles"] for each in news if each.objectives]
    assert bounds[0].lower_bound < answer.board.obstacles
    assert all(each.lower_bound <= answer.board.obstacles for each in bounds)
    rk.solve_many(range(50), progress=listen)
    assert (news[-1].done, news[-1].total) == (50, 50)
    rk.spectrum(5, progress=listen)
    assert news[-1].done == news[-1].total > 200

    def give_up(progress: rk.Progress) -> None:
        if progress.objectives:
            raise EnoughError

    with pytest.raises(EnoughError) as caught:
        rk.solve("4001/4", **HOPELESS, progress=give_up)
    partial = caught.value.partial
    assert partial is None or partial.reason == "stopped by an interrupt"


def test_a_listing_is_lazy_and_never_ends_quietly_when_it_is_stopped() -> None:
    endless = rk.list_boards(100, board=20, time_limit=None)
    assert len(set(itertools.islice(endless, 20))) == 20
    del endless
    wait_for_our_threads_to_end()

    stopped = rk.list_boards("4001/4", board=50, minimize="obstacles", time_limit=0.05)
    for words in ("stopped by the time limit", "cut short"):
        with pytest.raises(rk.StoppedError, match=words):
            next(stopped)


def test_an_unfinished_result_comes_with_a_warning(tmp_path: Path) -> None:
    with pytest.warns(RuntimeWarning, match="spectrum is incomplete"):
        assert not rk.spectrum(100, torus=True, total_time=0.05).complete
    with pytest.warns(RuntimeWarning, match="nothing is claimed"):
        rk.solve("9/4", board=6, time_limit=0, certificate=tmp_path)
    with pytest.raises(rk.StoppedError, match="time limit"):
        rk.analyze(100, start="a1", piece=LEAPERS, total_time=0.05)
    answers = rk.solve_many(["4001/4"] * 9, **HOPELESS, total_time=0.05)
    assert [answer.settled for answer in answers] == [False] * 9
