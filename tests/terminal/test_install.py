"""A wheel and a git URL each install outside the checkout, and play from any folder."""

import os
import subprocess
import sys

import pytest

from tests.support import ROOT
from tests.support.terminal import Terminal

pytestmark = pytest.mark.skipif(
    not os.environ.get("SAPPER_TEST_INSTALL"),
    reason="it needs uv and a package index: set SAPPER_TEST_INSTALL",
)


def uv(*arguments, **environment):
    subprocess.run(["uv", "--quiet", *map(str, arguments)], check=True, env=os.environ | environment)


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_sapper_plays_to_a_win_and_a_loss(source, tmp_path):
    if source == "wheel":
        uv("build", ROOT, "--out-dir", tmp_path)
    package = next(tmp_path.glob("*.whl")) if source == "wheel" else f"git+{ROOT.as_uri()}"
    folders = {"UV_TOOL_DIR": str(tmp_path / "tools"), "UV_TOOL_BIN_DIR": str(tmp_path / "bin")}
    uv("tool", "install", "--python", sys.executable, package, **folders)
    (tmp_path / "t.txt").write_text("start: 2B\n*...\n....\n...*\n")
    (tmp_path / "core.py").write_text("raise SystemExit('a stranger of the same name was imported')")
    with Terminal([str(tmp_path / "bin/sapper"), "open", "t.txt"], (80, 24), cwd=tmp_path) as terminal:
        terminal.wait_for("Quit", 60)
        terminal.type("khhfjl ")
        terminal.wait_for("Won")
        terminal.type("Rkh ")
        terminal.wait_for("Lost")
        terminal.type("q")
        assert terminal.wait_for_exit() == 0
