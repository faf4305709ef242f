"""Measure the playground in Chromium: benches/playground.py PROGRAM, after web/build.

It prints a table with tabs. It needs chromium and chromedriver.
"""

import functools
import gzip
import http.server
import json
import os
import socket
import statistics
import subprocess
import sys
import threading
import time
import urllib.request
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, ClassVar

PROJECT = Path(__file__).resolve().parent.parent
SITE = PROJECT / "web/dist"
SAMPLE = 100

# From the keystroke until the page holds the proven board.
TYPING = """
const [targets, done] = arguments;
const [box, heading] = ["search", "selected"].map((id) => document.getElementById(id));
const time = (target) => new Promise((resolve) => {
  const began = performance.now();
  const watcher = new MutationObserver(() => {
    if (!heading.textContent.startsWith(`${target} on `)) return;
    watcher.disconnect();
    document.body.offsetHeight;
    resolve(performance.now() - began);
  });
  watcher.observe(heading, { childList: true });
  box.value = target;
  box.dispatchEvent(new Event("input"));
});
(async () => {
  const times = [];
  for (const target of targets) {
    await new Promise(requestAnimationFrame);
    times.push(await time(target));
  }
  done(times);
})();
"""

# From the call to the page's worker until its outcome.
SEARCHING = """
const [requests, done] = arguments;
const file = (name) => new URL(`playground/${name}.js`, location);
import(file("library")).then(async ({ load }) => {
  const worker = new Worker(file("worker"), { type: "module" });
  worker.postMessage(await load());
  const began = performance.now();
  for (const request of requests) {
    worker.postMessage({ request });
    await new Promise((resolve) => {
      worker.onmessage = ({ data }) => JSON.parse(data).outcome && resolve();
    });
  }
  done((performance.now() - began) / 1000);
});
"""

Post = Callable[[str, object], Any]


class Files(http.server.SimpleHTTPRequestHandler):
    """Serves the site, and notes what is asked for."""

    fetched: ClassVar[set[str]] = set()

    def log_request(self, *_: object, **__: object) -> None:
        """Note the file."""
        self.fetched.add(self.path.removeprefix("/") or "index.html")


@contextmanager
def chromium() -> Iterator[Post]:
    """Start a browser, and give a way to post commands to it."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def send(path: str, body: object, method: str = "POST") -> Any:  # noqa: ANN401
        url, data = f"http://127.0.0.1:{port}{path}", json.dumps(body).encode()
        request = urllib.request.Request(url, data, method=method)
        return json.load(opener.open(request))["value"]

    flags = ["--headless", "--disable-gpu", "--disable-background-networking"]
    # Chromium refuses to start as root with its sandbox on.
    flags += ["--no-sandbox"] if os.geteuid() == 0 else []
    wishes = {"goog:chromeOptions": {"args": flags}, "timeouts": {"script": None}}
    command = ["chromedriver", f"--port={port}", "--silent"]
    with subprocess.Popen(command) as driver:  # noqa: S603
        try:
            for _ in range(100):
                with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                    break
                time.sleep(0.1)
            made = send("/session", {"capabilities": {"alwaysMatch": wishes}})
            session = f"/session/{made['sessionId']}"
            try:
                yield lambda path, body: send(session + path, body)
            finally:
                send(session, {}, "DELETE")
        finally:
            driver.terminate()


def targets_of(table: str) -> list[str]:
    """List the fractions of a published table."""
    rows = (PROJECT / f"data/{table}.csv").read_text().splitlines()[1:]
    return [row.split(",")[0] for row in rows]


def native_seconds(target: str, side: int) -> float:
    """Time the search alone, without the start of its process."""
    query = f"solve {target} --board {side} --minimize obstacles --threads 1"
    command = [sys.argv[1], *query.split(), "--stats", "--format", "json"]
    done = subprocess.run(command, capture_output=True, check=True)  # noqa: S603
    return float(json.loads(done.stdout)["stats"]["seconds"])


def measure(post: Post, site: str) -> Iterator[tuple[str, str]]:
    """Give each row of the table."""

    def typed(address: str, targets: list[str]) -> list[float]:
        post("/url", {"url": "about:blank"})
        post("/url", {"url": f"{site}#target=3&{address}"})
        time.sleep(2)
        return list(post("/execute/async", {"script": TYPING, "args": [targets]}))

    typed("", [])
    size = sum(len(gzip.compress((SITE / name).read_bytes())) for name in Files.fetched)
    yield "Fetched before the first answer, with gzip", f"{size / 1e6:.2f} MB"
    for goal, words in (("none", "any board"), ("area", "the least area")):
        times = typed(f"minimize={goal}", targets_of("least-area"))
        median, slow = statistics.median(times), sorted(times)[-len(times) // 100]
        yield (
            f"Each of the contest's {len(times):,} fractions, {words}",
            f"{median:.0f} ms in the median; 99% within {slow:.0f} ms; at most {max(times):.0f} ms",  # noqa: E501
        )
    for side in (8, 12):
        table = targets_of(f"fewest-obstacles-{side}x{side}")
        targets = table[:: -(-len(table) // SAMPLE)]
        options = {"board": str(side), "minimize": "obstacles"}
        requests = [{"target": target, "options": options} for target in targets]
        search = post("/execute/async", {"script": SEARCHING, "args": [requests]})
        page = sum(typed(f"size={side}x{side}", targets)) / 1e3
        native = sum(native_seconds(target, side) for target in targets)
        yield (
            f"The fewest obstacles for {len(targets)} fractions of {side}x{side}",
            f"{search:.1f} s, or {search / native:.1f} times the command's; {page:.1f} s with drawing",  # noqa: E501
        )


def main() -> None:
    """Print the table."""
    handler = functools.partial(Files, directory=str(SITE))
    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    with chromium() as post:
        rows = measure(post, f"http://127.0.0.1:{server.server_port}/")
        sys.stdout.writelines(f"{work}\t{result}\n" for work, result in rows)


if __name__ == "__main__":
    main()
