"""The command `returned-knight`, which the wheel installs."""

import signal
import sys

from ._native import run_command


def main() -> int:
    """Run the command on this process's arguments."""
    # Python's handler only sets a flag, which nothing reads while the command runs.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return run_command(["returned-knight", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
