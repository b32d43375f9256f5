"""The manual's examples run, and its links lead somewhere."""

import doctest
import os
import re
import shlex
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

from app.cli.options import UsageError, parse
from app.store.config.keys import ANALYSIS, BINDABLE, DRILLS, HISTORY, PUZZLES, REPLAY, key_name
from app.store.config.preferences import Preferences
from app.store.config.preferences_file import PreferencesFile
from app.testing import play
from app.tui.compat.key_names import parse_key
from core import Cell, Layout, Settings, analyse
from core.coach.hint import hint_for_position
from core.solver.proofs.proof import Pattern
from tests.pictures.patterns import POSITIONS, highlights
from tests.support import ROOT

DOCS = ROOT / "docs"
PAGES = {"README.md": ROOT / "README.md"} | {
    path.relative_to(DOCS).as_posix(): path for path in sorted(DOCS.rglob("*.md"))
}
TEXTS = {name: path.read_text(encoding="utf-8") for name, path in PAGES.items()}
SOURCES = sorted(path for package in ("app", "core") for path in (ROOT / package).rglob("*.py"))
COMMANDS = sorted({path.stem for path in (ROOT / "app/cli/commands").glob("*.py")} - {"__init__", "play"})
SHELL_EXAMPLE = re.compile(r"(?ms)^\$ (.*?)\n(.*?)^(?=```|\$ )")
LEFT_OUT = "…"  # in an example's output. Three dots would not do, as layouts are full of them
STUCK = Layout(["...*", "..*.", "....", "*..."])  # from 1A, it shows the position of the examples
PAGE_KEYS = {"PgUp": "Page Up", "PgDn": "Page Down"}
SPELT_OUT = PAGE_KEYS | dict.fromkeys("←↓↑→", "Arrows")


def is_shown_by(example: str, output: str) -> bool:
    pattern = ".*".join(map(re.escape, re.split(f" *{LEFT_OUT}", example)))
    return re.fullmatch(pattern, output, re.DOTALL) is not None


def section(name: str, heading: str) -> str:
    return TEXTS[name].split(f"\n## {heading}\n")[1].split("\n## ")[0]


def misunderstood(commands: list[str]) -> list[str]:
    errors = []
    for arguments in commands:
        try:
            parse(shlex.split(arguments, comments=True))
        except UsageError as error:
            errors.append(f"sapper {arguments}: {error}")
    return errors


def quotations(name: str) -> list[str]:
    return re.findall(r"(?m)^ *> (.*)", TEXTS[name])


@pytest.mark.parametrize("name", [name for name, text in TEXTS.items() if ">>> " in text])
def test_python_examples(name):
    assert doctest.testfile(str(PAGES[name]), module_relative=False, encoding="utf-8").failed == 0


def test_docstring_examples():
    names = (
        ".".join(path.relative_to(ROOT).with_suffix("").parts)
        for path in SOURCES
        if b">>> " in path.read_bytes()
    )
    results = [doctest.testmod(import_module(name.removesuffix(".__init__"))) for name in names]
    assert sum(result.attempted for result in results) > 0 == sum(result.failed for result in results)


@pytest.mark.skipif(sys.platform == "win32", reason="the examples are for a POSIX shell")
@pytest.mark.parametrize("name", [name for name, text in TEXTS.items() if SHELL_EXAMPLE.search(text)])
def test_shell_examples(name, tmp_path, request):
    """A page's examples run in order, with one folder and one history, as a reader would type them."""
    if re.search(r"(?m)^\$ sapper .*\breplays\b", TEXTS[name]):
        (tmp_path / "replays").symlink_to(request.getfixturevalue("career"))
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = os.environ | {"PATH": path, "COLUMNS": "80"}
    for command, example in SHELL_EXAMPLE.findall(TEXTS[name]):
        shell = ["bash", "-e", "-o", "pipefail", "-c", command]  # a failure anywhere in a pipeline counts
        done = subprocess.run(shell, cwd=tmp_path, env=environment, text=True, capture_output=True)
        assert done.returncode == 0, done
        assert is_shown_by(example, done.stdout), f"$ {command}\n{done.stdout}"


def test_the_commands_in_shell_blocks_are_understood():
    blocks = re.findall(r"(?s)```sh\n(.*?)```", "\n".join(TEXTS.values()))
    commands = re.findall(r"(?m)^sapper (.*)", "".join(blocks))
    assert commands
    assert misunderstood(commands) == []


def test_the_commands_in_sentences_are_understood():
    quoted = set(re.findall(r"`sapper ([^`]*)`", "\n".join(TEXTS.values())))
    # A command's bare name and a synopsis are not meant to be typed as they stand.
    commands = [words for words in quoted if words not in COMMANDS and not re.search(r"\[|COMMAND", words)]
    assert commands
    assert misunderstood(commands) == []


async def test_the_first_game_goes_as_the_manual_says():
    async with play(Settings(seed=5), size=(80, 24)) as player:
        await player.keys("space")
        assert [row[5:8] for row in player.snapshot.rows[1:4]] == ["000", "011", "01#"]  # around 3G

        await player.right_click("4H")
        await player.click("5G")
        assert [player.snapshot[Cell.parse(name)].isdigit() for name in ("5H", "6H")] == [True, True]

        player.pilot.app.game_screen.help_gate.has_warned = False  # as for a newcomer
        await player.keys("i")
        assert "counts as help" in player.text
        await player.keys("i")
        [hint] = quotations("playing.md")
        assert hint in player.text


async def test_the_analysis_board_answers_as_the_manual_says(monkeypatch):
    monkeypatch.setenv("COLORTERM", "truecolor")
    async with play(STUCK, start="1A") as player:
        await player.keys("a")
        assert f"'3 {'/'.join(player.snapshot.rows)}'" in TEXTS["analysis.md"]
        proof = quotations("analysis.md")[0]
        assert proof in player.text


async def test_each_press_for_a_hint_says_what_the_manual_does(monkeypatch):
    monkeypatch.setenv("COLORTERM", "truecolor")
    examples = re.findall(r"(?m)^\| (?:First|Second|Third) \|.*\| (.*) \|$", TEXTS["hints.md"])
    assert len(examples) == 3
    async with play(STUCK, start="1A") as player:
        for example in examples:
            await player.keys("i")
            assert example in player.text


def test_the_best_guess_is_explained_as_the_manual_says(sapper):
    [guess] = quotations("hints.md")
    assert guess in " ".join(sapper("solve", "2 1##/###/###").out.split())


def test_each_pattern_is_pictured_by_a_position_that_needs_it():
    pictured = re.findall(r"### (.*)\n\n!.*/pattern-(.*)\.png", section("hints.md", "Patterns"))
    needed = {heading.lower(): hint_for_position(POSITIONS[name]).proof.pattern for heading, name in pictured}
    assert needed.pop("patterns in disguise") is Pattern.ONE_TWO
    assert needed == {pattern.value: pattern for pattern in Pattern}


@pytest.mark.parametrize("name", POSITIONS)
def test_the_picture_of_a_pattern_marks_every_certain_cell(name):
    position = POSITIONS[name]
    analysis = analyse(position)
    certain = dict.fromkeys(analysis.safe, "safe")
    certain |= {cell: "mined" for cell in analysis.mined if position[cell] == "#"}
    assert {cell: mark for cell, mark in highlights(position).items() if mark != "number"} == certain


def test_every_picture_is_shown_with_words_for_those_who_cannot_see_it():
    shown = re.findall(r"!\[[^\]]+\]\(\S*pictures/(\S+)\)", "\n".join(TEXTS.values()))
    assert set(shown) == {path.name for path in (DOCS / "pictures").iterdir()}


def test_the_preferences_shown_are_the_defaults(home):
    home.mkdir()
    (home / "config.toml").write_text(re.search(r"(?s)```toml\n(.*?)```", TEXTS["playing.md"])[1])
    assert PreferencesFile(home, parse_key).load() == Preferences()


def test_every_key_of_a_game_stands_beside_its_name():
    rows = [line for line in section("playing.md", "Keys").splitlines() if line.startswith("|")]
    missing = [
        (name, key)
        for name, action in BINDABLE.items()
        for key in map(key_name, action.keys)
        if not name.startswith("leap_")  # their row says "the same with Shift"
        and not any(f"`{name}`" in row and SPELT_OUT.get(key, key) in row.split("|")[1] for row in rows)
    ]
    assert missing == []


@pytest.mark.parametrize(
    ("name", "actions"),
    [
        ("reviews.md", REPLAY),
        ("history.md", HISTORY),
        ("learning.md", DRILLS | PUZZLES),
        ("analysis.md", ANALYSIS),
    ],
)
def test_each_screen_has_its_keys_on_its_page(name, actions):
    tables = " ".join(re.findall(r"(?m)^\| ([^|]*) \|", TEXTS[name]))
    keys = [key_name(action.keys[0]) for action in actions.values()]
    written = [f"`{key}`" if len(key) == 1 and key.isascii() else PAGE_KEYS.get(key, key) for key in keys]
    assert [key for key in written if key not in tables] == []


def test_every_action_is_in_the_manual():
    assert [name for name in BINDABLE if f"`{name}`" not in TEXTS["playing.md"]] == []


def test_the_readme_lists_every_page():
    assert [name for name in PAGES if f"](docs/{name})" not in TEXTS["README.md"]] == ["README.md"]


@pytest.mark.parametrize("name", PAGES)
def test_links(name):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", TEXTS[name]):
        target = PAGES[name].parent / file if file else PAGES[name]
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text(encoding="utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]
