"""States, hints, and real executors whose workers die."""

import gzip
import json
import os
import signal
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from pathlib import Path

import pytest
import returned_knight as rk
from distributed import Client, LocalCluster
from returned_knight import _spread

DATA = Path(__file__).parents[2] / "data"
FEWEST = {"minimize": "obstacles", "time_limit": 600}


def published(side: int) -> dict[str, tuple[int, str]]:
    lines = (DATA / f"fewest-obstacles-{side}x{side}.csv").read_text().splitlines()
    rows = (line.split(",") for line in lines[1:])
    return {row[0]: (int(row[2]), row[4]) for row in rows}


@pytest.fixture(autouse=True)
def leave_the_work_to_the_parts(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(_spread, "LOCAL_TIME", 0.02)


def is_published(answer: rk.Answer, side: int) -> bool:
    optimum, _ = published(side)[str(answer.target)]
    return answer.objectives["obstacles"] == rk.Bound(optimum, optimum)


def test_a_state_is_carried_on_and_is_for_one_query(tmp_path: Path) -> None:
    options = {"board": 12, "minimize": "obstacles", "state": tmp_path}
    first = rk.solve("185/4", **options)
    again = rk.solve("185/4", **options, time_limit=0)
    assert (again.status, again.board) == ("optimal", first.board)
    assert next(rk.list_boards("185/4", **options)).obstacles == 24
    with pytest.raises(rk.InputError, match=r"state\.json\.gz: this is for another"):
        rk.solve("185/4", **{**options, "board": 13})
    (tmp_path / "parts").mkdir()
    (tmp_path / "parts/1-1.result").write_text("torn")
    with pytest.warns(RuntimeWarning, match=r"1-1\.result: this is damaged"):
        rk.Solver(**options)


def test_a_hint_is_evaluated_first() -> None:
    _, fen = published(12)["185/4"]
    answer = rk.solve("185/4", board=12, minimize="obstacles", time_limit=0, hint=fen)
    assert answer.board == rk.Board(fen)
    with pytest.raises(rk.InputError, match=r"hint: the board's value is .* not 8"):
        rk.solve(8, hint=fen)


def test_a_process_pool_proves_one_target_and_a_table() -> None:
    news, targets = [], list(published(12))[::60]
    with ProcessPoolExecutor(2) as pool:
        spread = {"executor": pool, "parts": 8, "progress": news.append, **FEWEST}
        assert is_published(rk.solve("1001/4", board=20, **spread), 20)
        assert any(each.message == "parts: 8 of 8" for each in news)
        news.clear()
        answers = rk.solve_many(iter(targets), board=12, **spread)
    assert [str(answer.target) for answer in answers] == targets
    assert all(is_published(answer, 12) for answer in answers)
    assert any(each.message == "parts: 8 of 8" for each in news)


def test_dask_proves_it_though_its_workers_are_killed() -> None:
    killed = []
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, dashboard_address=None) as farm,
        Client(farm) as client,
    ):

        def kill(news: rk.Progress) -> None:
            is_amid = news.message.startswith("parts") and 0 < news.done < news.total
            if is_amid and len(killed) < 2:
                killed.append(farm.workers[len(killed)].pid)
                os.kill(killed[-1], signal.SIGKILL)

        spread = {"executor": client.get_executor(), "parts": 16, "progress": kill}
        answer = rk.solve("1101/4", board=20, **spread, **FEWEST)
    assert len(killed) == 2
    assert is_published(answer, 20)


class Meddling(ThreadPoolExecutor):
    """Shows each call's files to a function first, which may raise."""

    def __init__(self, meddle: Callable[[str, dict[str, bytes]], None]) -> None:
        """Use one thread, so that the parts start one after another."""
        super().__init__(1)
        self.meddle = meddle

    def submit(self, work: Callable[..., object], /, *arguments: object) -> Future:
        """Meddle when the part starts."""
        return super().submit(lambda: self.meddle(*arguments[:2]) or work(*arguments))


def test_a_better_board_is_sent_with_later_parts(
    monkeypatch: pytest.MonkeyPatch,
) -> None:
    monkeypatch.setattr(_spread, "LOCAL_TIME", 0)
    aims = []

    def note(_: str, files: dict[str, bytes]) -> None:
        sites = [json.loads(gzip.decompress(file))["sites"] for file in files.values()]
        goals = [site[0][1]["searches"][0]["goal"] for site in sites]
        aims.append(min(goal["lower_bound"] for goal in goals))

    with Meddling(note) as pool:
        answer = rk.solve("661/4", board=16, executor=pool, parts=32, **FEWEST)
    assert is_published(answer, 16)
    assert aims[31] < aims[0]


def test_failed_parts_stay_open_and_a_broken_pool_loses_nothing(tmp_path: Path) -> None:
    def fail(name: str, _: dict[str, bytes]) -> None:
        if name == "1-2.part":
            raise MemoryError

    options = {"board": 20, "parts": 4, **FEWEST}
    with Meddling(fail) as pool, pytest.warns(RuntimeWarning, match="1 of 4 parts"):
        assert is_published(rk.solve("1001/4", executor=pool, **options), 20)
    with (
        ProcessPoolExecutor(1, initializer=os._exit, initargs=[1]) as pool,
        pytest.raises(BrokenProcessPool) as caught,
    ):
        rk.solve("1001/4", executor=pool, state=tmp_path, **options)
    kept = rk.solve(
        "1001/4", board=20, minimize="obstacles", state=tmp_path, time_limit=0
    )
    assert kept.board == caught.value.partial.board


def test_limits_and_other_options_hold_with_an_executor() -> None:
    with ThreadPoolExecutor(2) as pool:
        hard = {"board": 30, "minimize": "obstacles", "time_limit": 2, "parts": 2}
        assert rk.solve("3079/4", executor=pool, **hard).status == "feasible"
        counted = rk.solve("22/3", board=8, count=True, executor=pool, **FEWEST)
        assert (counted.count, counted.count_complete) == (6, True)
        assert rk.solve(40, degree=2, minimize="squares", executor=pool).settled
        with pytest.raises(rk.InputError, match="1 to 100000 parts"):
            rk.solve("3079/4", executor=pool, **{**hard, "parts": 0})
    with pytest.raises(TypeError, match="executor: int has no method submit"):
        rk.solve(8, executor=4)
