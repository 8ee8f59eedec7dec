"""Runs programs under a stopwatch, and keeps the benchmark's inputs between runs."""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
WORK = ROOT / "build/bench"
BIN = ROOT / "build/bin"
CLI = BIN / "skein-cli"


@dataclass
class Run:
    seconds: float
    megabytes: float
    output: str
    messages: str

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.megabytes:.0f} MB"

    def timings(self) -> dict[str, list[float]]:
        found = defaultdict(list)
        for line in self.messages.splitlines():
            if line.startswith("skein.timing: "):
                _, name, milliseconds = line.split()
                found[name].append(float(milliseconds))
        return found


def run(*command: str | Path, home: Path | None = None, **variables: str) -> Run:
    """One whole process, with empty app data unless `home` is given."""
    with tempfile.TemporaryDirectory(dir=WORK) as scratch:
        places = ("XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME", "GRAPH_TED_DB_DATA")
        env = os.environ | dict.fromkeys(places, str(home or scratch)) | variables
        env["QT_LOGGING_RULES"] = "skein.timing.debug=true"
        out, err, peak = (Path(scratch, name) for name in ("out", "err", "peak"))
        os.sync()
        with out.open("w") as stdout, err.open("w") as stderr:
            start = time.perf_counter()
            status = subprocess.call(["time", "-f%M", "-o", peak, *command], env=env, stdout=stdout, stderr=stderr)
            seconds = time.perf_counter() - start
        if status not in (0, 3, 124):
            sys.exit(f"{command[0]} failed:\n{err.read_text()}")
        return Run(seconds, int(peak.read_text().split()[-1]) / 1024, out.read_text(), err.read_text())


def on_screen(*command: str | Path) -> Run:
    return run("xvfb-run", "-a", "-s", "-screen 0 1600x1000x24", *command)


def best(attempt: Callable[[], Run], times: int = 3) -> Run:
    return min((attempt() for _ in range(times)), key=lambda one: one.seconds)


def made(name: str, make: Callable[[Path], object]) -> Path:
    path, mark = WORK / name, WORK / f"{name}.made"
    if not mark.exists():
        make(fresh(name))
        mark.touch()
    return path


def fresh(name: str) -> Path:
    shutil.rmtree(WORK / name, ignore_errors=True)
    return WORK / name


def report(job: str, result: object) -> None:
    print(f"{job:<44} {result}", flush=True)


def report_window(title: str, store: Path, *parts: str, program: str = "skein-window-bench") -> None:
    measured = on_screen(BIN / program, store, *parts)
    timings = measured.timings()
    for name, times in timings.items():
        report(
            f"{title}: {name}", f"median {statistics.median(times):.1f} ms, worst {max(times):.1f} ms, of {len(times)}"
        )
    report(f"{title}: stalls and memory", f"{len(timings['stall'])} over 50 ms; {measured.megabytes:.0f} MB")
