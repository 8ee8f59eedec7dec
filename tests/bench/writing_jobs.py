"""Typing in a long story: a keystroke should take 16 ms, and links and checks should follow within 50 ms."""

from functools import partial

from harness import CLI, best, fresh, report, report_window, run
from story_jobs import long_story


def bench_writing(_: bool) -> None:
    for count in (6000, 60_000):
        store, title = fresh("story"), f"{count:,} passages"
        run(CLI, "import", long_story(count), "--into", store)
        report(f"{title}: check-story", best(partial(run, CLI, "check-story", store, "--json")))
        report_window(title, store, program="skein-writing-bench")
