"""The command that the wheel installs."""

import shutil
import signal
import subprocess
import sys
from pathlib import Path

import returned_knight as rk

FOLDER = str(Path(sys.executable).parent)
COMMAND = shutil.which("returned-knight", path=FOLDER) or "it is not installed"
# Nothing else is on the path, and so no Rust.
BARE = {"PATH": FOLDER}


def run(*words: str, text: str = "") -> subprocess.CompletedProcess[str]:
    return subprocess.run(  # noqa: S603
        [COMMAND, *words],
        input=text,
        capture_output=True,
        text=True,
        env=BARE,
        check=False,
    )


def test_it_has_the_commands_name_output_and_exit_codes() -> None:
    assert run("--version").stdout == f"returned-knight {rk.__version__}\n"
    assert "Usage: returned-knight solve" in run("solve", "--help").stdout
    assert "_returned__knight" in run("completions", "bash").stdout
    assert run("eval", text=run("solve", "22/3").stdout).stdout == "22/3\n"
    assert [run("solve", target).returncode for target in ("8", "1", "x")] == [0, 1, 2]
    assert "<canvas" in run("report", "--format", "html").stdout


def test_ctrl_c_ends_a_search_with_its_best_board() -> None:
    words = ["solve", "2001/4", "--board", "40", "--minimize", "obstacles", "-v"]
    with subprocess.Popen(  # noqa: S603
        [COMMAND, *words],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        env=BARE,
        # A background job inherits an ignored SIGINT, which the command respects.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # noqa: PLW1509
    ) as search:
        search.stderr.readline()
        search.send_signal(signal.SIGINT)
        board, told = search.communicate(timeout=60)
    assert "feasible" in told
    assert "Traceback" not in told
    assert str(rk.evaluate(board).return_time) == "2001/4"
