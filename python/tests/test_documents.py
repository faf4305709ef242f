"""The manual's page, the docstrings and the notebook."""

import doctest
import inspect
from pathlib import Path

import nbformat
import pytest
import returned_knight as rk
from nbclient import NotebookClient

PROJECT = Path(__file__).parents[2]


def run_examples(name: str, text: str, names: dict[str, object]) -> int:
    test = doctest.DocTestParser().get_doctest(text, names, name, name, 0)
    results = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert results.failed == 0
    return results.attempted


@pytest.mark.parametrize("page", ["docs/python.md", "README.md", "python/README.md"])
def test_the_manual(page: str, tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)
    text = (PROJECT / page).read_text().replace("\n```", "\n\n```")
    assert run_examples(page, text, {}) > 0


def test_everything_public_has_a_true_docstring() -> None:
    public = [getattr(rk, name) for name in rk.__all__ if name != "__version__"]
    for native in (rk.Answer, rk.Board, rk.Solver):
        public += [item for name, item in vars(native).items() if name[0] != "_"]
    texts = {repr(item): inspect.getdoc(item) for item in [rk, *public]}
    assert all(texts.values())
    assert sum(run_examples(*named, dict(vars(rk))) for named in texts.items()) > 5


def test_the_notebook_reproduces_the_findings(tmp_path: Path) -> None:
    notebook = nbformat.read(PROJECT / "python/chessboard.ipynb", as_version=4)
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    shown = [output.get("data", {}) for output in outputs]
    assert any("image/png" in data for data in shown)
    text = "".join(output.get("text", "") for output in outputs)
    assert "830 positive values" in text
    assert "830 proven; mean 8.76; most 21, for 13/4 and 15/4" in text
    assert "True: " in text
