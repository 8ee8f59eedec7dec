"""Measures Skein beside its peers. Run it through `packaging/dev bench`, on an otherwise idle machine."""

import argparse
import csv
import shutil
import statistics
import subprocess
import sys
from pathlib import Path

import duplicate_jobs
import fgraph_jobs
import file_set_jobs
import graphs
import shape_jobs
import story_jobs
import writing_jobs
from harness import BIN, CLI, ROOT, WORK, Run, best, fresh, made, on_screen, report, report_window, run

GITHUB = ROOT.parent / "shared/data/github-followers/git_edges.csv"
# Release 0.11 needs modules from outside Maven Central.
GEPHI = "org.gephi:gephi-toolkit:0.10.1:jar:all"


def large_folder() -> Path:
    return shape_jobs.store_of("large")


def large_csv() -> Path:
    return made("large.csv", lambda path: graphs.write_csv(path, 100_000, 1_000_000))


def edge_lists() -> dict[str, Path]:
    if not GITHUB.exists():
        report("GitHub", "skipped: ../shared is missing")
    return ({"GitHub": GITHUB} if GITHUB.exists() else {}) | {"large": large_csv()}


def compare(job: str, ours: Run, peer: str, theirs: Run, target: str) -> None:
    report(job, f"{ours}; {peer} {theirs}; {theirs.seconds / ours.seconds:.1f} times (target {target})")


def bench_open(with_peers: bool) -> None:
    ours = best(lambda: run(CLI, "info", large_folder()))
    library = ROOT / "build/reference/0.1.2"
    if not (with_peers and library.exists()):
        report("Open large", ours)
        return
    copy = shutil.copytree(large_folder(), fresh("copy"))
    script = "import sys, graph_ted_db; graph_ted_db.GraphStore.open(sys.argv[1])"
    theirs = run(sys.executable, "-c", script, copy, PYTHONPATH=str(library))
    compare("Open large", ours, "graph-ted-db", theirs, "100, within 250 MB")


def gephi_toolkit() -> Path | None:
    jar = WORK / "gephi-toolkit-0.10.1-all.jar"
    if not jar.exists():
        subprocess.call(["mvn", "-q", "dependency:copy", f"-Dartifact={GEPHI}", f"-DoutputDirectory={WORK}"], cwd=WORK)
    if not jar.exists():
        report("Gephi", "skipped: it could not be installed")
        return None
    subprocess.check_call(
        ["javac", "--release", "25", "-proc:none", "-cp", jar, "-d", WORK, *(ROOT / "tests/bench").glob("*.java")]
    )
    return jar


def import_of(rows: Path) -> Run:
    return best(lambda: run(CLI, "import", rows, "--into", fresh("imported")))


def bench_import(with_peers: bool) -> None:
    jar = gephi_toolkit() if with_peers else None
    for name, rows in edge_lists().items():
        if jar:
            theirs = gephi(jar, rows)
            compare(f"Import {name}", import_of(rows), "Gephi, without its start-up,", theirs, "4 on large")
        else:
            report(f"Import {name}", import_of(rows))


def gephi(jar: Path, *files: Path) -> Run:
    """Its time is without the start of Java. It draws only with a screen."""
    java = ["java", "-Xmx8g", f"-Djava.awt.headless={len(files) == 1}", "-cp", f"{jar}:{WORK}", "GephiPeer"]
    done = run(*java, *files) if len(files) == 1 else on_screen(*java, *files)
    done.seconds = float(done.output.split()[-2])
    return done


def bench_graph_files(with_peers: bool) -> None:
    jar = gephi_toolkit() if with_peers else None
    gexf = made("large.gexf", lambda path: graphs.write_gexf(path, 100_000, 1_000_000))
    graphml = made("large.graphml", lambda path: graphs.write_graphml(path, 100_000, 1_000_000))
    for file in (gexf, graphml):
        if jar:
            compare(f"Import {file.name}", import_of(file), "Gephi", gephi(jar, file), "4, in half the memory")
        else:
            report(f"Import {file.name}", import_of(file))


def bench_export(with_peers: bool) -> None:
    home, drawing = fresh("home"), WORK / "laid-out.gexf"
    run(CLI, "export", large_folder(), drawing, home=home)
    ours = best(lambda: run(BIN / "skein", large_folder(), "--export", WORK / "large.png", home=home))
    if with_peers and (jar := gephi_toolkit()):
        theirs = gephi(jar, drawing, WORK / "gephi.png")
        compare("Open large and draw a PNG", ours, "Gephi, drawing only,", theirs, "20")
        ours.seconds = ours.timings()["picture"][0] / 1000
        compare("The same, drawing only", ours, "Gephi", theirs, "20")
    else:
        report("Open large and draw a PNG", f"{ours}; drawing only {ours.timings()['picture'][0]:.0f} ms")
    for extension in ("gexf", "graphml", "canvas", "ijson", "jsonl", "dot"):
        file = WORK / f"exported.{extension}"
        report(f"Export large as {extension}", run(CLI, "export", large_folder(), file, home=home))
        file.unlink()


def layout_of(store: Path) -> Run:
    return best(lambda: run(CLI, "layout", store))


def bench_layout(with_peers: bool) -> None:
    for name, rows in edge_lists().items():
        run(CLI, "import", rows, "--into", fresh("imported"))
        ours, edges = layout_of(WORK / "imported"), graphs.read_edges(rows)
        places = {row["id"]: (float(row["x"]), float(row["y"])) for row in csv.DictReader(ours.output.splitlines())}
        report(f"Lay out {name}", f"{ours}, separation {graphs.separation(edges, places):.3f}")
        if with_peers:
            (WORK / "graph.dot").write_text(
                "graph{node[shape=point]\n" + "".join(f"{a}--{b}\n" for a, b in edges) + "}"
            )
            theirs = run("sfdp", "-Goverlap=true", "-Tplain", WORK / "graph.dot")
            nodes = (line.split() for line in theirs.output.splitlines() if line.startswith("node "))
            places = {words[1]: (float(words[2]), float(words[3])) for words in nodes}
            peer = f"sfdp, separation {graphs.separation(edges, places):.3f},"
            compare("", ours, peer, theirs, "25 at 0.91" if name == "GitHub" else "40 at 0.958")


def bench_window(_: bool) -> None:
    starts = [on_screen("timeout", "1.5", BIN / "skein").timings()["first-frame"][0] for _ in range(5)]
    report("An empty window", f"median {statistics.median(starts):.0f} ms (target 300)")
    report_window("Large", shutil.copytree(large_folder(), fresh("copy")), "canvas", "tables")


def bench_views(with_peers: bool) -> None:
    report_window("Large", shutil.copytree(large_folder(), fresh("copy")), "views")
    if with_peers and (jar := gephi_toolkit()):
        measured = run(
            "java", "-Xmx8g", "-Djava.awt.headless=true", "-cp", f"{jar}:{WORK}", "GephiAnalysis", large_csv()
        )
        for line in measured.output.splitlines():
            report("Gephi on large", line)


def bench_history(_: bool) -> None:
    report_window("Large", shutil.copytree(large_folder(), fresh("copy")), "history")
    home = fresh("home")
    report("History of large, keeping its versions", run(CLI, "history", large_folder(), "--json", home=home))
    report("Open large with its versions kept", best(lambda: run(CLI, "info", large_folder(), home=home)))
    report(
        "Diff of half of large",
        best(lambda: run(CLI, "diff", large_folder(), "2026-03-01T10:01:00Z", "now", "--json", home=home)),
    )


def bench_monitor(_: bool) -> None:
    opening, checking = best(lambda: run(CLI, "info", large_folder())), best(lambda: run(CLI, "doctor", large_folder()))
    report("Doctor on large", f"{checking}; {checking.seconds / opening.seconds:.2f} times opening it (target 2)")
    scattered = fresh("scattered")
    graphs.write_folder(scattered, 10_000, 10_000, lines_a_file=2)
    report_window("10,000 files", scattered, "monitor")


def bench_year(_: bool) -> None:
    year = made("year", lambda path: run(BIN / "skein-year-bench", path))
    for name, directory in (("the folder", year / "case"), ("one person's app data", year / "ana")):
        sizes = [path.stat().st_size for path in directory.rglob("*") if path.is_file()]
        report(f"A year: {name}", f"{len(sizes)} files, {sum(sizes) / 1e6:.1f} MB")
    report("A year: opened by a newcomer", best(lambda: run(CLI, "info", year / "case")))
    report("A year: opened by one of the three", best(lambda: run(CLI, "info", year / "case", home=year / "ana")))


def bench_scale(_: bool) -> None:
    huge = shape_jobs.store_of("huge")
    report("Open ten times large", best(lambda: run(CLI, "info", huge), 2))
    report_window("Ten times large", shutil.copytree(huge, fresh("copy")), *shape_jobs.WINDOW_PARTS)


JOBS = {
    "open": bench_open,
    "import": bench_import,
    "graph-files": bench_graph_files,
    "export": bench_export,
    "layout": bench_layout,
    "window": bench_window,
    "views": bench_views,
    "duplicates": duplicate_jobs.bench_duplicates,
    "map": story_jobs.bench_map,
    "history": bench_history,
    "monitor": bench_monitor,
    "writing": writing_jobs.bench_writing,
    "year": bench_year,
    "scale": bench_scale,
    "shapes": shape_jobs.bench_shapes,
    "shapes-window": shape_jobs.bench_window,
    "fgraph": fgraph_jobs.bench_fgraph,
    "fgraph-store": fgraph_jobs.bench_store,
    "crystal": file_set_jobs.bench_crystal,
    "mgraph": file_set_jobs.bench_mgraph,
    "story-files": story_jobs.bench_story,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="packaging/dev bench", description=__doc__)
    parser.add_argument("jobs", nargs="*", metavar="JOB", help=", ".join(JOBS) + "; all by default")
    parser.add_argument("--no-peers", action="store_true", help="measure Skein alone")
    arguments = parser.parse_args()
    if unknown := set(arguments.jobs) - set(JOBS):
        parser.error(f"there is no job called {unknown.pop()}")
    WORK.mkdir(exist_ok=True)
    for job in arguments.jobs or JOBS:
        JOBS[job](not arguments.no_peers)
