import io
import re
import sys

import pytest

from app.cli import main


class Keyboard(io.StringIO):
    """Gives a player all that was said since their last line, and types the line that they yield."""

    def __init__(self, player, capsys):
        super().__init__()
        self._player, self._capsys = player, capsys
        self.finished = False
        next(player)

    def reconfigure(self, **_):
        pass

    def readline(self, limit):
        said = self._capsys.readouterr().out.strip()
        assert said.strip("."), "silence leaves a listener waiting"
        assert said.isascii() and not re.search(r"##|[*<>|]", said), "a picture, or a sign that is not read"
        try:
            return self._player.send(said) + "\n"
        except StopIteration:
            self.finished = True
            return ""


@pytest.fixture
def converse(monkeypatch, capsys):
    """Runs a command with `--spoken` against a generator, in which `reply = yield line`."""
    monkeypatch.setattr("app.cli.spoken.drills.draw_seed", lambda: 1)

    def run(player, *arguments):
        keyboard = Keyboard(player, capsys)
        monkeypatch.setattr(sys, "stdin", keyboard)
        assert main([*map(str, arguments), "--spoken"]) == 0
        assert keyboard.finished
        capsys.readouterr()

    return run


@pytest.fixture
def talk(converse):
    """Types some lines, and returns the greeting and the reply to each."""

    def run(lines, *arguments):
        replies = []

        def player():
            for line in (None, *lines):
                replies.append((yield line))

        converse(player(), *arguments)
        return replies

    return run


@pytest.fixture
def on_t(talk, tmp_path):
    """Returns the last reply on a board of 3 x 4 with mines at 1A and 3D, where 2B is open."""
    path = tmp_path / "t.txt"
    path.write_text("start: 2B\n*...\n....\n...*\n")
    return lambda *lines, options=(): talk(lines, "open", path, *options)[-1]
