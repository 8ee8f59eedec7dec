"""A long story's way in and out, beside Extwee, which only parses: it finds no links and saves nothing."""

import html
import json
import random
import shutil
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from harness import CLI, ROOT, WORK, Run, best, fresh, made, report, run

EXTWEE = ROOT / "build/reference/extwee/node_modules/extwee"
IFID = "5D2C1B0A-7E6F-4A3B-8C9D-0E1F2A3B4C5D"


def passages(count: int, words: int = 300) -> Iterator[tuple[str, str, list[str], str]]:
    """Each one's name, prose, targets and position. Most links lead a little further on."""
    chance = random.Random(1)
    syllables = [start + vowel for start in "bdfghklmnprstvw" for vowel in "aeiou"]
    vocabulary = ["".join(chance.choices(syllables, k=chance.randint(1, 4))) for _ in range(5000)]
    for n in range(count):
        prose = "\n\n".join(" ".join(chance.choices(vocabulary, k=words // 5)).capitalize() + "." for _ in range(5))
        ahead = {n + 1, n + chance.randint(2, 12), n + chance.randint(-30, 80)} if n + 1 < count else set()
        targets = [f"Scene{target}" for target in sorted(ahead) if 0 <= target < count]
        yield f"Scene{n}", prose, targets, f"{n % 80 * 200},{n // 80 * 175}"


def twine_text(prose: str, targets: list[str]) -> str:
    return prose + "".join(f"\n[[Go on->{target}]]" for target in targets)


def write_twee(path: Path, count: int) -> None:
    data = json.dumps({"ifid": IFID, "format": "Harlowe", "format-version": "3.3.9", "start": "Scene0"})
    with path.open("w") as out:
        out.write(f":: StoryTitle\nA long story\n\n:: StoryData\n{data}\n\n")
        for name, prose, targets, position in passages(count):
            out.write(f':: {name} {{"position":"{position}","size":"100,100"}}\n{twine_text(prose, targets)}\n\n')


def write_html(path: Path, count: int) -> None:
    with path.open("w") as out:
        out.write(f'<tw-storydata name="A long story" startnode="1" ifid="{IFID}" format="Harlowe">')
        for number, (name, prose, targets, position) in enumerate(passages(count), 1):
            out.write(f'<tw-passagedata pid="{number}" name="{name}" tags="" position="{position}" size="100,100">')
            out.write(html.escape(twine_text(prose, targets)) + "</tw-passagedata>")
        out.write("</tw-storydata>")


def write_yarn(folder: Path, count: int) -> None:
    folder.mkdir()
    for number, (name, prose, targets, position) in enumerate(passages(count)):
        options = "".join(f"-> Go on\n    <<jump {target}>>\n" for target in targets)
        with (folder / f"chapter{number // 100:03}.yarn").open("a") as out:
            out.write(f"title: {name}\nposition: {position}\n---\n{prose}\n{options}===\n")


def long_story(count: int = 6000) -> Path:
    return made(f"story-{count}.twee", lambda path: write_twee(path, count))


def import_story(file: Path) -> Run:
    return run(CLI, "import", file, "--into", fresh("story"))


def bench_story(with_peers: bool) -> None:
    page = made("story.html", lambda path: write_html(path, 6000))
    yarn = made("story-yarn", lambda path: write_yarn(path, 6000))
    for title, file in (("Twee", long_story()), ("Twine HTML", page), ("Yarn, 60 files", yarn)):
        result = f"{best(partial(import_story, file))} (target 1 s)"
        if with_peers and EXTWEE.exists() and file.is_file():
            theirs = best(partial(run, "node", ROOT / "tests/cli/extwee_driver.mjs", EXTWEE, file, "--count"))
            result += f"; Extwee, parsing only, {theirs}"
        report(f"Import 6,000 passages: {title}", result)

    for count in (6000, 60_000):
        store, home, exported = fresh("story"), fresh("home"), WORK / "exported.twee"
        report(f"{count:,} passages: import", run(CLI, "import", long_story(count), "--into", store, home=home))
        report(f"{count:,} passages: export", run(CLI, "export", store, exported, home=home))
        revised = exported.read_text().replace("Scene77 ", "Crossing ").replace("->Scene77]]", "->Crossing]]")
        exported.write_text(revised.replace("00]]", "00]] Or wait."))
        report(f"{count:,} passages: merge a revision", run(CLI, "import", exported, "--into", store, home=home))
        shutil.rmtree(store)
