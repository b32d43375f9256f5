"""Which code may import which, and the names that it may use."""

import ast
import re
import subprocess
import sys
from collections import defaultdict

import pytest

import core
from tests.support import ROOT

IMPURE = {"time", "os", "io", "pathlib", "threading", "subprocess", "multiprocessing", "sqlite3", "asyncio"}


def imports_of(path):
    names = set()
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            names |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{path} has a relative import"
            inner = {f"{node.module}.{alias.name}" for alias in node.names}
            names |= {name if source_of(name) else node.module for name in inner}
    return names


def source_of(module):
    path = ROOT.joinpath(*module.split("."))
    return next((each for each in (path.with_suffix(".py"), path / "__init__.py") if each.exists()), None)


def reached_from(folder):
    reached, pending = set(), list((ROOT / folder).rglob("*.py"))
    while pending:
        new = imports_of(pending.pop()) - reached
        reached |= new
        pending += filter(None, map(source_of, new))
    return reached


def modules_loaded_by(code):
    script = f"import sys\n{code}\nprint(*sys.modules, file=sys.stderr)"
    done = subprocess.run(
        [sys.executable, "-c", script], cwd=ROOT, input="", text=True, capture_output=True, check=True
    )
    return set(done.stderr.split())


def test_core_is_pure():
    outside = {name.partition(".")[0] for name in reached_from("core")} - {"core"}
    assert outside <= sys.stdlib_module_names - IMPURE


@pytest.mark.parametrize(
    "command",
    [
        "--text",
        "daily --text",
        "open 3:u800 --text",
        "generate",
        "solve --batch",
        "info 3:u800",
        "stats",
        "review",
        "autoplay --games 1",
    ],
)
def test_commands_that_draw_no_screen_never_import_textual(command):
    loaded = modules_loaded_by(f"from app.cli import main\nmain({command.split()})")
    assert "app.cli" in loaded
    assert "textual" not in loaded


def test_the_first_frame_waits_for_nothing_that_it_does_not_need():
    loaded = modules_loaded_by("import app.cli, app.cli.commands.play, app.application")
    assert not loaded & {
        "sqlite3",
        "chardet",
        "tomlkit",
        "core.solver.probability",
        "core.dealing.no_guess",
        "app.tui.game.new_game",
        "app.tui.terminal.picture_layer",
    }


def test_the_public_names_are_just_those_that_the_manual_lists():
    manual = (ROOT / "docs/library.md").read_text(encoding="utf-8")
    table = manual.partition("## Public names")[2]
    first_column = " ".join(re.findall(r"^\| (.*?) \|", table, re.MULTILINE))
    errors = table.partition("the base of")[2].partition("|")[0]
    assert set(re.findall(r"`(\w+)", first_column + errors)) == set(core.__all__)
    assert all(hasattr(core, name) for name in core.__all__)


def test_no_two_public_classes_share_a_name():
    paths_by_name = defaultdict(list)
    for path in [*(ROOT / "app").rglob("*.py"), *(ROOT / "core").rglob("*.py")]:
        for name in re.findall(r"^class ([A-Z]\w*)", path.read_text(encoding="utf-8"), re.MULTILINE):
            paths_by_name[name].append(path.relative_to(ROOT).as_posix())
    assert paths_by_name["Game"] == ["core/game.py"]
    assert {name: paths for name, paths in paths_by_name.items() if len(paths) > 1} == {}
