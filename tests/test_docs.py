"""The manual's examples run, and its links lead somewhere."""

import doctest
import os
import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

from app.store.config.keys import BINDABLE
from app.store.config.preferences import Preferences
from app.store.config.preferences_file import PreferencesFile
from app.tui.compat.key_names import key_named
from tests.support import ROOT

PAGES = {path.name: path for path in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]}
TEXTS = {name: path.read_text(encoding="utf-8") for name, path in PAGES.items()}
SOURCES = sorted(path for package in ("app", "core") for path in (ROOT / package).rglob("*.py"))
COMMANDS = [
    example for text in TEXTS.values() for example in re.findall(r"(?ms)^\$ (.*?)\n(.*?)^(?=```|\$ )", text)
]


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
@pytest.mark.parametrize(("command", "output"), COMMANDS, ids=[command for command, _ in COMMANDS])
def test_shell_examples(command, output, tmp_path):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = os.environ | {"PATH": path, "COLUMNS": "100"}
    shell = ["bash", "-e", "-o", "pipefail", "-c", command]  # a failure anywhere in a pipeline counts
    done = subprocess.run(shell, cwd=tmp_path, env=environment, text=True, capture_output=True)
    assert done.returncode == 0, done
    assert doctest.OutputChecker().check_output(output, done.stdout, doctest.ELLIPSIS), done


def test_the_preferences_shown_are_the_defaults(home):
    home.mkdir()
    (home / "config.toml").write_text(re.search(r"(?s)```toml\n(.*?)```", TEXTS["playing.md"])[1])
    assert PreferencesFile(home, key_named).load() == Preferences()


def test_every_action_is_in_the_manual():
    assert [name for name in BINDABLE if f"`{name}`" not in TEXTS["playing.md"]] == []


@pytest.mark.parametrize("name", PAGES)
def test_links(name):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", TEXTS[name]):
        target = PAGES[name].parent / (file or name)
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text(encoding="utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]
