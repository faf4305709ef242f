"""Answers, against the published tables and against brute force."""

import csv
import itertools
import pickle
import subprocess
from fractions import Fraction
from pathlib import Path

import networkx as nx
import pytest
import returned_knight as rk

PROJECT = Path(__file__).parents[2]


def test_the_first_names() -> None:
    answer = rk.solve(Fraction(22, 3), board=(8, 8), minimize="obstacles")
    assert (answer.status, answer.board.obstacles) == ("optimal", 15)
    assert rk.evaluate(answer.board).return_time == Fraction(22, 3)
    values = rk.spectrum(8).values
    assert len(values) == 830
    assert {type(value) for value in values} == {Fraction}


def test_many_targets_keep_their_order_and_match_the_table() -> None:
    with (PROJECT / "data/fewest-obstacles-7x7.csv").open() as table:
        rows = list(csv.DictReader(table))[::-7] * 2
    answers = rk.solve_many(
        (row["target"] for row in rows), board=7, minimize="obstacles"
    )
    assert [(str(each.target), each.board.obstacles) for each in answers] == [
        (row["target"], int(row["obstacles"])) for row in rows
    ]
    assert rk.solve_many([]) == []


def test_the_spectrum_is_what_every_board_gives() -> None:
    names = [file + rank for file in "abc" for rank in "123"]
    found = {
        rk.evaluate(3, start=start, blocked=blocked, piece="king").return_time
        for start in names
        for count in range(9)
        for blocked in itertools.combinations(set(names) - {start}, count)
    }
    spectrum = rk.spectrum(3, piece="king", answers=True)
    assert spectrum.values == sorted(found - {0})
    assert spectrum.values == [each.target for each in spectrum.answers if each.board]
    assert rk.summary(3, piece="king").holes == spectrum.holes


def test_an_impossible_or_unknown_target_is_an_answer() -> None:
    answer = rk.solve("9/4", board=6)
    assert (answer.status, answer.board, answer.settled) == ("infeasible", None, True)
    answer = rk.solve("9/4", board=6, time_limit=0)
    assert (answer.status, answer.settled) == ("unknown", False)
    assert answer.reason == "stopped by the time limit"


def test_each_option_reaches_the_search() -> None:
    board = rk.solve(
        4, board="4x5", start=(3, 0), open="b3", blocked=["e4", (0, 3)], degree=[2]
    ).board
    assert (board.size, board.start) == ((4, 5), "a1")
    assert {"d4", "e4"} <= set(board.blocked) - {"b3"}
    assert board.evaluate().start_degree == 2
    board = rk.solve("22/3", piece=(1, 3), torus=True, max_board=6).board
    assert (board.piece, board.torus) == ("camel", True)
    assert max(board.size) <= 6
    assert rk.evaluate(board).return_time == Fraction(22, 3)
    assert rk.solve("22/3", board=8, max_obstacles=14).status == "infeasible"
    assert rk.solve("9/4", minimize="side, obstacles").objectives == {
        "side": rk.Bound(7, 7),
        "obstacles": rk.Bound(13, 13),
    }
    answer = rk.solve(322, board=8, nearest=True, stats=True)
    assert (answer.target, answer.requested) == (320, 322)
    assert answer.stats["seconds"] > 0
    assert "varisat" in rk.solve(8, board=3, backend="sat").method
    assert rk.solve(8, board=3, backend="ilp").status == "feasible"
    options = {"board": 8, "minimize": ["obstacles"], "threads": 1, "seed": 3}
    assert rk.solve("88/5", **options) == rk.solve("88/5", **options)
    answer = rk.solve("999/4", board=30, backend="sat", memory_limit="16M")
    assert answer.reason == "stopped by the memory limit"


def test_an_outside_solver_gets_its_arguments(tmp_path: Path) -> None:
    program = tmp_path / "solver"
    program.write_text('#!/bin/sh\necho "$1" >&2\n')
    program.chmod(0o755)
    with pytest.raises(rk.SolverError, match="--my flag"):
        rk.solve(
            "22/3",
            board=4,
            solver=program,
            solver_arg="--my flag",
            keep_files=tmp_path / "kept",
        )
    assert list(tmp_path.glob("kept/*/stderr"))
    with pytest.raises(rk.SolverError, match="no-such-program"):
        rk.solve(
            "9/4", board=6, certificate=tmp_path / "c", certify_with="no-such-program"
        )


def test_a_listing_has_each_counted_board_once() -> None:
    solver = rk.Solver(board=5, minimize="obstacles", count=True)
    answer, boards = solver.solve(10), list(solver.list_boards(10))
    assert (answer.count, answer.count_complete) == (len(set(boards)), True)
    assert len(boards) == answer.count > 3
    assert {(board.obstacles, board.evaluate().return_time) for board in boards} == {
        (answer.board.obstacles, 10)
    }
    assert len(list(solver.list_boards(10, limit=3))) == 3
    assert list(rk.list_boards(1)) == []


@pytest.mark.parametrize("piece", ["knight", "king", "queen"])
@pytest.mark.parametrize("torus", [False, True])
def test_the_graph_has_the_boards_value(piece: str, *, torus: bool) -> None:
    board = rk.Board("2*2/1N2*/***2/2*2", piece=piece, torus=torus)
    graph, found = board.to_networkx(), rk.evaluate(board)
    degree = graph.degree[graph.graph["start"]]
    assert Fraction(2 * graph.number_of_edges(), degree) == found.return_time
    assert (len(graph), nx.is_connected(graph)) == (found.squares, True)
    assert graph.nodes["b3"]["pos"] == (1, 2)
    assert len(board.to_networkx(reachable=False)) == 20 - board.obstacles


def test_an_analysis_is_exact() -> None:
    found = rk.analyze(4, start="a1", to="d4", up_to=6)
    assert (found.mean, found.variance, found.median) == (24, 944, 12)
    assert found.distribution[4:] == [Fraction(5, 48), 0, Fraction(107, 1728)]
    assert (found.hitting_time, found.return_times["b2"]) == (24, 12)
    assert sum(found.stationary.values()) == 1


def test_certificates_verify_and_a_damaged_one_does_not(tmp_path: Path) -> None:
    single, table, spectrum = (tmp_path / name for name in ("one", "many", "all"))
    rk.solve("9/4", board=6, certificate=single)
    rk.solve_many([8, "22/3"], board=6, minimize="obstacles", certificate=str(table))
    rk.spectrum(4, certificate=spectrum)
    assert all(rk.verify(folder) for folder in (single, table, spectrum))
    assert [row.row for row in rk.verify(table).rows] == ["22/3", "8"]

    claims = tmp_path / "claims.csv"
    claims.write_text(
        "target,status,obstacles,obstacles_lower_bound,board\n9,infeasible,,,\n"
    )
    assert not rk.verify(table, table=claims)
    next(single.glob("*.drat")).write_text("0\n")
    assert not rk.verify(single)
    with pytest.raises(rk.InputError, match="already exists"):
        rk.solve(8, certificate=single)
    with pytest.raises(FileNotFoundError, match="nowhere"):
        rk.verify(tmp_path / "nowhere")


def test_a_released_results_file_opens() -> None:
    path = PROJECT / "tests/format-1/atlas.jsonl"
    records = path.read_text().splitlines()[1:]
    with pytest.warns(RuntimeWarning, match="missing shards: 2/2"):
        answers = rk.read_results(path)
    assert set(answers) == {rk.Answer(record) for record in records}


def test_check_rules_as_the_command_does() -> None:
    best, worse = "N.. ... ...", ["N..", ".#.", "..."]
    options = {"board": 3, "minimize": "obstacles"}
    assert rk.check(8, rk.Board(best), **options)
    assert rk.check(8, worse, **options).verdict == "rejected"
    assert (
        "the jury's has obstacles 0" in rk.check(8, worse, jury=best, **options).reason
    )
    assert "not a square" in rk.check(8, "N<").reason
    assert rk.check("9/4", None, board=6, time_limit=0).verdict == "undecided"
    with pytest.raises(rk.InputError, match="the jury's answer is wrong"):
        rk.check(8, best, jury=worse, **options)
    with pytest.raises(rk.InputError, match="the jury's answer is wrong"):
        rk.check(8, "N<", jury="impossible")


def test_a_simulation_depends_on_its_seed_alone() -> None:
    played = rk.simulate(4, start="a1", games=20_000, seed=3, threads=1)
    assert played == rk.Board(4, start="a1").simulate(games=20_000, seed=3)
    assert played != rk.simulate(4, start="a1", games=20_000, seed=4)
    assert played.interval[0] < played.return_time == 24 < played.interval[1]
    assert (played.visits[3][0], sum(map(sum, played.visits))) == (20_000, played.moves)


def test_a_model_goes_to_a_solver_and_back(tmp_path: Path) -> None:
    model = tmp_path / "model.cnf"
    model.write_text(rk.export(6, board=4, piece="king"))
    solved = subprocess.run(["cadical", model], capture_output=True, check=False)  # noqa: S603, S607
    board = rk.decode(6, solved.stdout.decode(), board=4, piece="king")
    assert (board.piece, board.evaluate().return_time) == ("king", 6)


def test_a_path_may_be_a_solvers_argument(tmp_path: Path) -> None:
    with pytest.raises(rk.SolverError):
        rk.solve(8, solver="false", solver_arg=tmp_path, keep_files=tmp_path)
    assert str(tmp_path) in next(tmp_path.rglob("command.json")).read_text()


def test_a_page_is_saved_and_shows_in_a_frame(tmp_path: Path) -> None:
    page = rk.page(rk.solve_many([8, "22/3"], minimize="area"))
    page.save(tmp_path / "page.html")
    assert "22/3" in (tmp_path / "page.html").read_text(encoding="utf-8")
    assert page._repr_html_().count("<") == 2


MAZE = ["......", "..##..", "......", ".....#", ".....#"]


def test_a_map_gives_the_size_and_the_pins() -> None:
    answer = rk.solve("22/3", map=MAZE, start="b2", minimize="obstacles", threads=1)
    pinned = {"board": (5, 6), "start": "b2", "blocked": "c4,d4,f2,f1"}
    assert answer == rk.solve("22/3", minimize="obstacles", threads=1, **pinned)
    assert answer.added == answer.board.obstacles - 4
    assert f"{answer.added} added" in repr(answer)
    assert f"with {answer.added} added" in answer.svg()
    assert "added" not in answer.tikz(caption=False)
    king = rk.Board(MAZE, start="a1", piece="king", cylinder=True)
    board = rk.solve(8, map=king).board
    assert (board.piece, board.cylinder, board.start) == ("king", True, "a1")
    assert rk.solve(8, map=king, torus=True).board.torus
    with pytest.raises(rk.InputError, match="its own size"):
        rk.solve(8, map=MAZE, board=5)


def test_symmetry_cylinder_and_limits_are_keywords() -> None:
    assert rk.solve("23/4", board=8, symmetry=["half-turn"]).status == "infeasible"
    rows = rk.solve(40, board=8, symmetry="left-right", max_obstacles=9).board.rows
    assert all(row.replace("N", ".") == row.replace("N", ".")[::-1] for row in rows)
    assert rk.solve("22/3", max_area=11).status == "infeasible"
    assert rk.solve("22/3", max_squares=9).board.evaluate().squares <= 9
    board = rk.solve("22/3", board=5, cylinder=True).board
    assert board.evaluate().return_time == Fraction(22, 3)
    assert pickle.loads(pickle.dumps(board)) == board  # noqa: S301
    assert "cylinder=True" in repr(board)
    with pytest.raises(rk.InputError, match="symmetry: "):
        rk.solve(8, symmetry="mirror")


def test_a_table_is_read_as_results(tmp_path: Path) -> None:
    answers = rk.solve_many([8, "22/3"], board=5, piece="king", minimize="obstacles")
    rk.to_pandas(answers).to_csv(tmp_path / "king.csv")
    with pytest.warns(RuntimeWarning, match="the king on the 5x5 board"):
        read = rk.read_results(tmp_path / "king.csv")
    told = rk.read_results(tmp_path / "king.csv", board=5, piece="king")
    assert read == answers[::-1] == told


def test_a_simulation_has_its_histogram() -> None:
    played = rk.simulate((4, 4), start="a1", games=1000)
    assert sum(n * games for n, games in played.histogram.items()) == played.moves
    assert "Bars: 1000 games" in played.svg
    assert "0.1% of the walks" in rk.analyze((4, 4), start="a1", log_scale=True).svg
