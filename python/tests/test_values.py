"""What goes in and what comes out."""

import copy
import inspect
import pickle
import subprocess
import sys
import typing
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from datetime import timedelta
from decimal import Decimal
from fractions import Fraction
from importlib import metadata
from io import StringIO
from pathlib import Path
from xml.etree import ElementTree as ET

import numpy as np
import pandas as pd
import pytest
import returned_knight as rk

ROWS = ["...", "..N", "..#", "..."]


class SageRational:
    """Sage has its terms as methods."""

    def numerator(self) -> int:
        """Return P."""
        return 15

    def denominator(self) -> int:
        """Return Q."""
        return 2


@pytest.mark.parametrize(
    "target", [Fraction(15, 2), "7 1/2", "7.5", Decimal("7.50"), SageRational()]
)
def test_exact_targets(target: object) -> None:
    assert rk.solve(target).target == Fraction(15, 2)


def test_numpy_and_other_spellings_of_options() -> None:
    for limit in (np.float64(9), "9s", "9", timedelta(seconds=9), None, float("inf")):
        answer = rk.solve(np.int64(8), board=np.array([3, 4]), time_limit=limit)
        assert answer.board.size == (3, 4)
    assert [each.target for each in rk.solve_many(np.arange(2, 5))] == [2, 3, 4]


def test_the_signature_has_the_true_options_and_defaults() -> None:
    defaults = {
        name: parameter.default
        for name, parameter in inspect.signature(rk.Solver).parameters.items()
    }
    assert rk.solve(8, **defaults) == rk.solve(8)
    with pytest.raises(TypeError, match=f"bord: .* {', '.join(defaults)}$"):
        rk.solve(8, bord=None)
    assert all(name in rk.Solver.__doc__ for name in defaults)


@pytest.mark.parametrize(
    ("call", "kind", "words"),
    [
        (lambda: rk.solve(22 / 3), TypeError, r"float.*write Fraction\(22, 3\)"),
        (lambda: rk.solve(8.0), TypeError, "write 8$"),
        (lambda: rk.solve(np.float32(7.5)), TypeError, '"15/2"'),
        (lambda: rk.solve(np.float32(22 / 3)), TypeError, '"22/3"$'),
        (lambda: rk.solve(2**0.5), TypeError, "whole numbers P and Q"),
        (lambda: rk.solve(float("nan")), TypeError, "whole numbers P and Q"),
        (lambda: rk.solve(target=True), TypeError, "not bool"),
        (lambda: rk.solve(None), TypeError, "not NoneType"),
        (lambda: rk.solve(Fraction(-1, 2)), rk.InputError, "negative"),
        (lambda: rk.solve("1/0"), ValueError, "zero denominator"),
        (lambda: rk.solve(10**30), rk.LimitError, "too many digits"),
        (lambda: rk.solve_many([8, 7.5]), TypeError, "targets: item 1: 7.5 is a float"),
        (lambda: rk.solve_many("22"), TypeError, "a list of targets, not str"),
        (lambda: rk.solve(8, board=(8, -1)), rk.InputError, "board: -1 is negative"),
        (lambda: rk.solve(8, board=8.5), TypeError, "board: expected a size"),
        (lambda: rk.solve(8, board=9999), rk.LimitError, "board: "),
        (lambda: rk.solve(8, start="a1"), rk.InputError, "exact"),
        (lambda: rk.solve(8, minimize="walls"), rk.InputError, "minimize: .*obstacles"),
        (lambda: rk.solve(8, piece="queen"), rk.InputError, "slides"),
        (lambda: rk.solve(8, time_limit=-1), rk.InputError, "time_limit: -1 is not"),
        (lambda: rk.solve(8, memory_limit=5), rk.InputError, "at least 16M"),
        (lambda: rk.solve(8, torus="no"), TypeError, "torus: "),
        (lambda: rk.solve(8, progress=True), TypeError, "a function"),
        (lambda: rk.solve(8, nearest=True, certificate="c"), rk.InputError, "nearest"),
        (lambda: rk.evaluate(8), rk.InputError, "needs a start"),
        (lambda: rk.evaluate(["N..", ".o."]), rk.InputError, "line 2.*'o'"),
        (lambda: rk.evaluate([[0, 1, 0]]), TypeError, "item 0: item 0: expected text"),
        (lambda: rk.evaluate(rk.solve(8)), TypeError, "answer.board"),
        (lambda: rk.evaluate(rk.solve(1).board), TypeError, "not NoneType"),
        (lambda: rk.evaluate(Path("nowhere")), FileNotFoundError, "nowhere"),
        (lambda: rk.analyze(3, start="a1", to="b2"), rk.InputError, "cannot reach"),
        (lambda: rk.solve(8, threads=0), rk.InputError, "threads: .*at least 1"),
        (lambda: rk.to_pandas([1]), TypeError, "item 0: expected an Answer, not int"),
        (lambda: rk.page([1]), TypeError, "item 0: expected an Answer, not int"),
        (lambda: rk.solve(8, board={3, 5}), TypeError, "board: expected a size"),
        (lambda: rk.page([]), rk.InputError, "one size"),
        (lambda: rk.export(8, board=3, format="png"), rk.InputError, "format: "),
        (lambda: rk.solve_many(pd.DataFrame([7.5])), rk.InputError, "row 0.*float"),
        (lambda: rk.solve_many(pd.DataFrame({"n": [8]})), rk.InputError, "a column"),
        (lambda: rk.solve(8, degree=pd.DataFrame([2])), TypeError, "not DataFrame"),
        (lambda: rk.Answer("{}"), rk.InputError, "format"),
    ],
)
def test_an_error_names_its_cause(
    call: Callable[[], object], kind: type[Exception], words: str
) -> None:
    with pytest.raises(kind, match=words):
        call()


def test_boards_in_each_form(tmp_path: Path) -> None:
    path = tmp_path / "board.txt"
    path.write_text("\r\n".join(ROWS), encoding="utf-16")
    cells = [list(row) for row in ROWS]
    sheet = pd.read_csv(StringIO(",,\n,,N\n,,#\n,,\n"), header=None)
    for form in (ROWS, tuple(ROWS), cells, np.array(cells), sheet, path, "3/2N/2*/3"):
        assert rk.Board(form).rows == ROWS
    assert rk.Board("4x3", start="c3", blocked=(2, 2)).rows == ROWS
    assert rk.Board("3/3/2*/3", start="c3").rows == ROWS
    assert rk.Board("XXX XXN XX. XXX", x_means="open").rows == ROWS
    moved = rk.Board(rk.Board(ROWS, piece="king"), start="a1", blocked="a4, b4")
    assert (moved.rows, moved.piece) == (["##.", "...", "..#", "N.."], "king")


def test_results_pickle_and_copy() -> None:
    results = [
        rk.solve("22/3", piece="camel", torus=True).board,
        rk.Board("N"),
        rk.Board("N#", piece="queen"),
        rk.solve(12, board=5, minimize="obstacles", count=True, stats=True),
        rk.solve("999/4", board=30, minimize="obstacles", time_limit=0),
        rk.solve(1),
        rk.evaluate(ROWS),
        rk.analyze(ROWS),
        rk.spectrum(3, answers=True),
        rk.simulate(ROWS, games=10),
        rk.check(8, None),
    ]
    assert copy.deepcopy(results) == results
    for protocol in range(pickle.HIGHEST_PROTOCOL + 1):
        assert pickle.loads(pickle.dumps(results, protocol)) == results  # noqa: S301
    assert pickle.loads(pickle.dumps(rk.LimitError("far"))).args == ("far",)  # noqa: S301
    assert rk.Board(ROWS) != rk.Board(ROWS, torus=True)


def test_results_show_themselves() -> None:
    board = rk.Board(ROWS, piece="camel", torus=True)
    assert repr(board) == "Board('3/2N/2*/3', piece='camel', torus=True)"
    assert str(board) == "\n".join(ROWS)
    for shown in (board, rk.evaluate(board), rk.analyze(board)):
        assert ET.fromstring(shown._repr_svg_()).tag.endswith("svg")  # noqa: S314
    large = rk.Board(200, start="a1")
    assert repr(large) == "<Board 200x200, start a1, obstacles 0>"
    assert large._repr_svg_() is None
    assert "data:image/svg+xml,%3Csvg" in rk.solve(8)._repr_html_()
    hostile = rk.solve(1).to_json().replace("it is", "<script>")
    assert "<p>1: infeasible; &lt;script&gt;" in rk.Answer(hostile)._repr_html_()


def test_a_table_has_numeric_columns() -> None:
    answers = rk.solve_many([1, "22/3", 10**17 - 1], minimize="side", count=True)
    table = rk.to_pandas(answers)
    numeric = {"p", "q", "decimal", "side", "side_lower_bound", "obstacles", "count"}
    assert numeric <= set(table.select_dtypes("number"))
    assert list(table["target"]) == [answer.target for answer in answers]
    assert list(table["side"].fillna(-1)) == [-1, 4, -1]
    assert table["p"].iloc[2] == 10**17 - 1
    assert rk.to_pandas([]).empty


def test_no_other_library_is_needed() -> None:
    script = """
import sys
sys.modules.update(pandas=None, networkx=None, numpy=None, typing_extensions=None)
import returned_knight as rk
print(rk.evaluate(rk.solve("22/3").board).return_time)
rk.to_pandas([])
"""
    run = subprocess.run(  # noqa: S603
        [sys.executable, "-c", script], capture_output=True, text=True, check=False
    )
    assert run.stdout == "22/3\n"
    assert "ModuleNotFoundError: import of pandas" in run.stderr


def test_index_arrays_are_rows_and_columns() -> None:
    mask = np.zeros((5, 5), dtype=bool)
    mask[1, 3] = mask[2, 4] = True
    for blocked in (np.where(mask), np.argwhere(mask), [(1, 3), (2, 4)]):
        assert rk.evaluate((5, 5), start=(0, 0), blocked=blocked).return_time == 40
    mask[4, 4] = True
    answer = rk.solve(8, board=5, blocked=np.nonzero(mask))
    assert {"d4", "e3", "e1"} <= set(answer.board.blocked)


def test_a_frame_is_a_table_of_targets() -> None:
    answers = rk.solve_many([22, 30, 40], threads=1)
    for frame in (
        pd.DataFrame([22, 30, 40]),
        pd.DataFrame({"note": [0.5, None, 1], "Target": [22.0, 30.0, 40.0]}),
        pd.DataFrame({"q": [1, 2, 1], "p": [22, 60, 40]}),
        rk.to_pandas(answers),
    ):
        assert rk.solve_many(frame, threads=1) == answers
    own = pd.DataFrame({"target": ["22/3"] * 3, "max_obstacles": [14, None, 14]})
    statuses = [answer.status for answer in rk.solve_many(own, board=8)]
    assert statuses == ["infeasible", "feasible", "infeasible"]


def test_a_solver_goes_to_other_processes() -> None:
    objectives = ["obstacles"]
    solver = rk.Solver(board=5, minimize=objectives, blocked=iter(["a1"]), threads=1)
    objectives.clear()
    expected = copy.copy(solver).solve(8)
    assert (expected.status, expected.board.rows[-1][0]) == ("optimal", "#")
    assert pickle.loads(pickle.dumps(solver, 0)).solve(8) == expected  # noqa: S301
    with ProcessPoolExecutor(1) as pool:
        assert pool.submit(solver.solve, 8).result() == expected


def test_annotations_resolve() -> None:
    for name in set(rk.__all__) - {"__version__", "to_pandas"}:
        typing.get_type_hints(getattr(rk, name))
    assert typing.get_type_hints(rk.Evaluation)["return_time"] is Fraction


def test_the_wheel_has_its_licences_and_a_description() -> None:
    package = metadata.distribution("returned-knight")
    assert "Permission is hereby granted" in package.read_text("licenses/LICENSE-MIT")
    assert "Apache License" in package.read_text("licenses/LICENSE-APACHE")
    assert "2E/d" in package.metadata["Description"]
