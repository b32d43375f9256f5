"""A wheel and a git URL each install outside the checkout, and work from any folder."""

import json
import os
import subprocess
import sys

import pytest

from tests.support import ROOT
from tests.support.skins import paint
from tests.support.terminal import Terminal

pytestmark = pytest.mark.skipif(
    not os.environ.get("SAPPER_TEST_INSTALL"),
    reason="it needs uv and a package index: set SAPPER_TEST_INSTALL",
)


def uv(*arguments, **environment):
    subprocess.run(["uv", "--quiet", *map(str, arguments)], check=True, env=os.environ | environment)


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_sapper_plays_and_opens_a_puzzle_and_a_screenshot(source, tmp_path):
    if source == "wheel":
        uv("build", ROOT, "--out-dir", tmp_path)
    package = next(tmp_path.glob("*.whl")) if source == "wheel" else f"git+{ROOT.as_uri()}"
    folders = {"UV_TOOL_DIR": str(tmp_path / "tools"), "UV_TOOL_BIN_DIR": str(tmp_path / "bin")}
    uv("tool", "install", "--python", sys.executable, package, **folders)
    (tmp_path / "t.txt").write_text("start: 2B\n*...\n....\n...*\n")
    (tmp_path / "core.py").write_text("raise SystemExit('a stranger of the same name was imported')")
    sapper = str(tmp_path / "bin/sapper")
    with Terminal([sapper, "open", "t.txt"], (80, 24), cwd=tmp_path) as terminal:
        terminal.wait_for("Quit", 60)
        terminal.type("khhfjl ")
        terminal.wait_for("Won")
        terminal.type("Rkh ")
        terminal.wait_for("Lost")
        terminal.type("q")
        assert terminal.wait_for_exit() == 0

    with Terminal([sapper, "puzzle", "105"], (80, 24), cwd=tmp_path) as terminal:
        terminal.wait_for("Puzzle 105", 60)

    shot = paint(1, size=(9, 9), style="bevelled")
    (tmp_path / "shot.png").write_bytes(shot.encoded())
    read = subprocess.check_output([sapper, "info", "shot.png", "--json"], cwd=tmp_path)
    assert tuple(json.loads(read)["position"]) == shot.rows
