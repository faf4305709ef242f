"""Measure the tables of docs/performance.md, and write them between its markers.

`benches/run` starts this. Finished tables are kept under the hash of the program, so
a run carries on, and the page never mixes two programs.
"""

import hashlib
import json
import os
import re
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

PROJECT = Path(__file__).resolve().parent.parent
PROGRAM = PROJECT / "target/release/returned-knight"
PAGE = PROJECT / "docs/performance.md"
KEPT = PROJECT / "target/benches" / hashlib.sha256(PROGRAM.read_bytes()).hexdigest()
FEWEST = "--minimize obstacles --time-limit none"

Rows = Iterator[Iterable[object]]


def output(*command: object, statuses: tuple[int, ...] = (0,)) -> str:
    """Run a command that must end with one of `statuses`."""
    words = [str(word) for word in command]
    done = subprocess.run(words, capture_output=True, text=True, check=False)  # noqa: S603
    if done.returncode not in statuses:
        sys.exit(f"{shlex.join(words)}: exit {done.returncode}: {done.stderr}")
    return done.stdout


def seconds(arguments: str) -> float:
    """Time one run of the program."""
    began = time.perf_counter()
    output(PROGRAM, *arguments.split())
    return time.perf_counter() - began


def records_of(arguments: str, statuses: tuple[int, ...] = (0,)) -> list[Any]:
    """Run the program, and read what it prints as JSON."""
    lines = output(PROGRAM, *arguments.split(), statuses=statuses).splitlines()
    return [json.loads(line) for line in lines]


def spell(duration: float) -> str:
    """Write seconds with two digits, or more if they are whole."""
    value, unit = (duration, "s") if duration >= 0.1 else (1e3 * duration, "ms")  # noqa: PLR2004
    return f"{value:.0f} {unit}" if value >= 9.95 else f"{value:#.2g} {unit}"  # noqa: PLR2004


def usage(arguments: str, program: Path = PROGRAM) -> str:
    """Return the time and the peak memory of one run."""
    began = time.perf_counter()
    output("time", "-o", "usage", "-f", "%M", program, *arguments.split())
    took, kilobytes = time.perf_counter() - began, int(Path("usage").read_text())
    return f"{spell(took)}, {kilobytes / 1000:.0f} MB"


def write_list(name: str, targets: Iterable[object]) -> str:
    """Write a list of targets, and return its name."""
    with Path(name).open("w") as file:
        file.writelines(f"{target}\n" for target in targets)
    return name


def contest_inputs(count: int) -> str:
    """Write the contest's inputs, again and again up to `count` lines."""
    inputs = (f"{i % 1000 + 1}/{i // 1000 % 1000 + 1}" for i in range(count))
    return write_list(f"inputs-{count}", inputs)


def machine() -> Rows:
    """Say what the figures were measured on."""
    yield "Processor", "Cores", "Compiler", "Python"
    processor = re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    compiler = " ".join(output("rustc", "--version").split()[:2])
    yield processor[0], os.cpu_count(), compiler, sys.version.split()[0]


def whole_tables() -> Rows:
    """Prove the fewest obstacles of whole spectra."""
    yield "Table", "Rows", "Time and memory"
    sides = (7, 8, 9, 10, 12, 14, 16, 20)
    families = {f"{n}×{n}": f"--spectrum --board {n}" for n in sides}  # noqa: RUF001
    for name, family in (families | {"The contest's fractions": "--contest"}).items():
        cost = usage(f"atlas {family} {FEWEST} -o atlas")
        yield name, f"{Path('atlas').read_text().count('optimal'):,}", cost
        Path("atlas").unlink()


def single_queries() -> Rows:
    """Ask for evenly spaced fractions, each in a fresh process."""
    yield "Size, count, limit", "Proven", "Mean board", "Mean gap", "Median", "Slowest"
    for arguments in (
        "8x8 830 10s",
        "8x8 24 5s --piece king",
        "8x8 24 5s --piece knight+wazir",
        "8x8 24 5s --torus",
        "10x10 50 10s",
        "12x12 50 10s",
        "16x16 25 10s",
        "16x16 12 10s --piece king",
        "16x16 12 10s --piece camel",
        "30x30 20 10s",
        "30x30 20 60s",
    ):
        summary = output(PROJECT / "benches/obstacles", *arguments.split())
        numbers = re.findall(r"[\d.]+", summary.splitlines()[-1])
        proven, _, board, _, gap, *times = numbers
        spelt = [spell(int(milliseconds) / 1e3) for milliseconds in times]
        yield f"`{arguments}`", proven, board, gap, *spelt


def slow_queries() -> Rows:
    """Ask again, from a cold start, for the rows that were slowest in their table."""
    yield "Size", "Asked again", "Median", "Slowest"
    output(PROGRAM, *f"atlas --spectrum --board 16 {FEWEST} --stats -o atlas".split())
    records = [json.loads(line) for line in Path("atlas").read_text().splitlines()[1:]]
    records.sort(key=lambda record: -record["stats"]["seconds"])
    most = max(record["objectives"][0]["value"] for record in records)
    # These need one more than a straight wall. In a table, one proof serves them all.
    spikes = [record for record in records if record["objectives"][0]["value"] == most]
    for name, rows in (
        ("The table's 40 slowest", records[:40]),
        (f"All {len(spikes)} that need {most}", spikes),
    ):
        targets = [row["target"] for row in rows]
        times = {t: seconds(f"solve {t} --board 16 {FEWEST}") for t in targets}
        worst = max(times, key=times.__getitem__)
        median = spell(statistics.median(times.values()))
        yield "16×16", name, median, f"{spell(times[worst])}, for {worst}"  # noqa: RUF001


def large_boards() -> Rows:
    """See how far a board and a bound get in the usual time limit."""
    yield "Query", "Time", "Obstacles", "Bound"
    for query in (
        "72 --board 14 --torus --piece wazir --degree 1",
        "8001/4 --board 64",
        "200001/4 --board 500",
    ):
        command = f"solve {query} --minimize obstacles --format json --stats"
        record = json.loads(output(PROGRAM, *command.split()))
        [claim], took = record["objectives"], spell(record["stats"]["seconds"])
        yield f"`{query}`", took, claim["value"], claim["lower_bound"]


def long_runs() -> Rows:
    """Prove one hard fraction in each of several ways."""
    yield "Way", "Time", "Nodes"
    table = output(sys.executable, PROJECT / "benches/long_runs.py", PROGRAM)
    yield from (line.split("\t") for line in table.splitlines())


def peers() -> Rows:
    """Compare with general solvers, and draw the plot."""
    folder, results = PROJECT / "benches/peers", KEPT / "peers.jsonl"
    output(sys.executable, folder / "compare.py", results)
    table = output(sys.executable, folder / "summarise.py", results, KEPT / "plot.svg")
    yield from (line.split("\t") for line in table.splitlines())


def other_objectives() -> Rows:
    """Count boards, and minimise the squares."""
    yield "Work", "Result"
    table = (PROJECT / "data/fewest-obstacles-8x8.csv").read_text().splitlines()[1:]
    sample = write_list("sample", (row.split(",")[0] for row in table[20::41]))
    counting = f"solve --batch {sample} --board 8 --minimize obstacles --count"
    records = records_of(f"{counting} --time-limit 10s --format json", statuses=(0, 3))
    finished = sum(record["reason"] is None for record in records)
    yield (
        "The optimal boards of 8x8, counted",
        f"{finished} of {len(records)} fractions within 10 s each",
    )
    squares = "--board 8 --minimize squares --time-limit none"
    yield (
        "The fewest squares on 8x8, as a table",
        usage(f"atlas --spectrum {squares} -o -"),
    )
    targets = (row.split(",")[0] for row in table)
    times = {target: seconds(f"solve {target} {squares}") for target in targets}
    worst = max(times, key=times.__getitem__)
    median = spell(statistics.median(times.values()))
    result = f"{median} in the median; {spell(times[worst])} at most, for {worst}"
    yield f"Each of those {len(times)} from a cold start", result
    batch = write_list("edges", range(4, 2 * 60 + 3, 2))
    plane = f"solve --batch {batch} --degree 1 --minimize squares --time-limit none"
    yield "The fewest squares for each E up to 60", spell(seconds(plane))


def symmetries() -> Rows:
    """Prove the table of 8x8 under each symmetry, and find boards on 30x30."""
    yield (
        "Symmetry",
        "Rows of 8x8",
        "Their fewest obstacles",
        "Boards on 30x30",
        "Slowest",
    )
    for name in ("left-right", "diagonal", "half-turn", "quarter-turn"):
        took = seconds(
            f"atlas --spectrum --board 8 --symmetry {name} {FEWEST} -o {name}"
        )
        rows = Path(name).read_text().count("optimal")
        contest = f"atlas --contest --board 30 --symmetry {name} --stats -o -"
        boards = [record for record in records_of(contest)[1:] if record["board"]]
        boards.sort(key=lambda record: -record["stats"]["seconds"])
        again = (
            f"solve {row['target']} --board 30 --symmetry {name}" for row in boards[:20]
        )
        slowest = spell(max(map(seconds, again)))
        yield f"`{name}`", rows, spell(took), f"{len(boards):,}", slowest


def everyday() -> Rows:
    """Time short commands, as the median of several runs."""
    yield "Command", "Time"
    for arguments in (
        "solve 22/3",
        "solve 999/4 --board 30",
        "atlas --contest --minimize area -o -",
        "atlas --contest --minimize side -o -",
        "spectrum --board 3..4000 --summary",
        "analyze --board 50 --start a1",
    ):
        took = statistics.median(seconds(arguments) for _ in range(5))
        yield f"`{arguments}`", spell(took)


def python() -> Rows:
    """Time what Python adds."""
    yield "Work", "Result"
    report = output(sys.executable, PROJECT / "benches/python.py", PROGRAM)
    yield from (line.split(": ") for line in report.splitlines())


def playground() -> Rows:
    """Time the playground in a browser."""
    yield "Work", "Result"
    output(PROJECT / "web/build")
    table = output(sys.executable, PROJECT / "benches/playground.py", PROGRAM)
    yield from (line.split("\t") for line in table.splitlines())


def certificates() -> Rows:
    """Write and verify the certificates of whole tables."""
    yield "Table", "Proofs", "Size", "Solving and writing", "`verify`"
    atlases = {
        f"fewest-obstacles-{n}x{n}": f"--spectrum --board {n} {FEWEST}"
        for n in (7, 8, 9, 10)
    } | {f"least-{name}": f"--contest --minimize {name}" for name in ("area", "side")}
    for name, query in atlases.items():
        writing = usage(f"atlas {query} -o {name}.jsonl --certificate {name}")
        shutil.copy(PROJECT / f"data/{name}.csv", "table.csv")
        checking = usage(f"verify {name} --table table.csv")
        files = list(Path(name).iterdir())
        proofs = sum(bool({".pbp", ".drat"} & set(file.suffixes)) for file in files)
        size = sum(file.stat().st_size for file in files)
        yield f"`{name}`", f"{proofs:,}", f"{size / 1e6:.1f} MB", writing, checking


def single_certificates() -> Rows:
    """Solve, certify and verify each fraction of the chessboard by itself."""
    yield "One fraction of 8x8", "Median", "90% within", "Most"
    times, sizes = (
        [int(number) for number in re.findall(r"(\d+),", line)]
        for line in output(PROJECT / "benches/certificates", "8x8").splitlines()
    )
    yield "Solved, certified and verified", *(spell(each / 1e3) for each in times)
    yield "Its certificate", *(f"{each / 1e3:,.0f} kB" for each in sizes)


def verified() -> Rows:
    """Have the checker that is proven in Lean accept whole tables, and one hard row."""
    yield "Table", "Time and memory"
    script = PROJECT / "verified/check"
    os.environ["RETURNED_KNIGHT"] = str(PROGRAM)
    # This builds the checker.
    output(script, "fewest-obstacles-7x7")
    sizes = (f"fewest-obstacles-{n}x{n}" for n in (8, 10, 12, 16))
    for name in (*sizes, "least-area", "least-side"):
        yield f"`{name}`", usage(name, script)
    header, *rows = (PROJECT / "data/contest-30x30.csv").read_text().splitlines()
    row = next(row for row in rows if ",optimal,60," in row)
    write_list("row.csv", (header, row))
    took = usage("row.csv --board 30 --minimize obstacles", script)
    yield f"{row.split(',')[0]} on 30\N{MULTIPLICATION SIGN}30, with 60 obstacles", took


def growth() -> Rows:
    """Run each job at a usual size, and at about ten times that."""
    yield "Command", "N", "Usual", "Ten times", "Grows as"
    for count in (10**6, 10**7):
        contest_inputs(count)
    for command, sizes, law in (
        ("solve N --max-board 4000 -o board-N", (1000003, 10000003), "The squares"),
        ("eval board-N", (1000003, 10000003), "The squares"),
        (
            "solve --batch inputs-N --format json -o /dev/null",
            (10**6, 10**7),
            "The lines, in constant memory",
        ),
        ("spectrum --board N", (30, 95), "The values times the squares"),
        (
            "analyze --board N --start a1",
            (30, 95),
            "The squares times the band times the digits",
        ),
        ("simulate --board 8 --start a1 --games N", (10**6, 10**7), "The moves"),
        (
            "atlas --range 2..N --max-board 100 -o atlas-N",
            (250, 2500),
            "The results, whose boards grow too",
        ),
        ("report atlas-N", (250, 2500), "The file"),
    ):
        costs = [usage(command.replace("N", str(size))) for size in sizes]
        yield f"`{command}`", " and ".join(f"{n:,}" for n in sizes), *costs, law


TABLES: dict[str, Callable[[], Rows]] = {
    table.__name__.replace("_", "-"): table
    for table in (
        machine,
        whole_tables,
        single_queries,
        slow_queries,
        large_boards,
        long_runs,
        other_objectives,
        symmetries,
        everyday,
        python,
        playground,
        certificates,
        single_certificates,
        verified,
        growth,
        peers,
    )
}


def measure(name: str) -> str:
    """Measure one table in an empty folder, and return it as Markdown."""
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        header, *rows = ([str(cell) for cell in row] for row in TABLES[name]())
        os.chdir(PROJECT)
    lines = [f"| {' | '.join(cells)} |\n" for cells in (header, *rows)]
    return "".join([lines[0], "|---" * len(header) + "|\n", *lines[1:]])


def main() -> None:
    """Print the named tables, or else write them all into the page."""
    if unknown := set(sys.argv[1:]) - TABLES.keys():
        sys.exit(f"no table {min(unknown)}; there are {', '.join(TABLES)}")
    KEPT.mkdir(parents=True, exist_ok=True)
    if sys.argv[1:]:
        sys.stdout.writelines(measure(name) + "\n" for name in sys.argv[1:])
        return
    for name in TABLES:
        if not (KEPT / name).exists():
            (KEPT / name).write_text(measure(name))
    page = PAGE.read_text()
    for name in TABLES:
        before, marker, rest = page.partition(f"<!-- {name} -->\n")
        after = rest[rest.index("<!-- end -->") :]
        page = f"{before}{marker}\n{(KEPT / name).read_text()}\n{after}"
    PAGE.write_text(page)
    shutil.copy(KEPT / "plot.svg", PAGE.with_name("proven.svg"))


if __name__ == "__main__":
    main()
