"""Whole screens, character by character and colour by colour, as a terminal shows them.

After a change that is meant, run with SAPPER_UPDATE_GOLDEN=1 and read the difference in `golden/`.
"""

import os
import random
from pathlib import Path
from string import ascii_letters, digits
from typing import NamedTuple

import pytest

from core import Settings
from tests.support.saved_games import LOSS, WIN, store
from tests.support.steps import take_steps

GOLDEN = Path(__file__).with_name("golden")
BEGINNER, EXPERT = Settings(seed=5), Settings(16, 30, 99, seed=103)
STYLE_KEYS = digits + ascii_letters + "".join(map(chr, range(0xC0, 0x250)))
COLOURS = {
    "truecolor": {"COLORTERM": "truecolor", "TERM": "xterm-256color"},
    "256": {"COLORTERM": "", "TERM": "xterm-256color"},
    "16": {"COLORTERM": "", "TERM": "xterm"},
    "none": {"COLORTERM": "truecolor", "TERM": "xterm-256color", "NO_COLOR": "1"},
}


class Scene(NamedTuple):
    settings: Settings
    steps: str
    size: tuple[int, int] = (80, 24)
    colours: str = "truecolor"
    preferences: tuple = ()


SCENES = {
    "first-launch": Scene(Settings(), ""),
    "expert-in-play": Scene(EXPERT, "9P -1A tab"),
    "hint": Scene(EXPERT, "9P i i i", (120, 40)),
    "odds": Scene(Settings(16, 30, 99, seed=21), "9P o tab"),
    "paused": Scene(BEGINNER, "5E p"),
    "won": Scene(BEGINNER, "5E sweep"),
    "first-win": Scene(BEGINNER, "5E sweep"),
    "lost": Scene(BEGINNER, "5E 1C"),
    "lost-in-a-small-window": Scene(BEGINNER, "5E 1C", (40, 12)),
    "figures": Scene(BEGINNER, "5E 1C #"),
    "scrolling": Scene(Settings(100, 100, 1500, seed=2), "space"),
    "review": Scene(BEGINNER, "5E 1C v left_square_bracket"),
    "review-summary": Scene(BEGINNER, "5E 1C v v"),
    "history": Scene(Settings(1, 5, 2, first_click="any"), "s"),
    "first-lesson": Scene(BEGINNER, "d space tab"),
    "course": Scene(BEGINNER, "d"),
    "new-game": Scene(BEGINNER, "n"),
    "help": Scene(BEGINNER, "question_mark", (80, 70)),
    "menu": Scene(BEGINNER, "colon"),
    "quit": Scene(BEGINNER, "5E q"),
    "256-colours": Scene(BEGINNER, "5E -1C i i i", colours="256", preferences=(("theme", "light"),)),
    "16-colours": Scene(BEGINNER, "5E -1C i i i", colours="16"),
    "no-colour-ascii": Scene(BEGINNER, "5E -1C o", colours="none", preferences=(("glyphs", "ascii"),)),
}


@pytest.fixture(autouse=True)
def same_everywhere(monkeypatch):
    monkeypatch.setattr("core.dealing.rng.SystemRandom", lambda: random.Random(1))
    for module in ("rows", "tallies"):
        monkeypatch.setattr(
            f"app.store.history.{module}.to_local_time", lambda date: date.replace(tzinfo=None)
        )


def picture(shown):
    """The characters, then a key for the colours of each place, then what each key stands for."""
    styles = list(dict.fromkeys(each[1:] for line in shown for each in line))
    text = ["".join(each.text for each in line) + "|" for line in shown]
    keys = ["".join(STYLE_KEYS[styles.index(each[1:])] for each in line) for line in shown]
    legend = [
        f"{key} {ink or '-'} on {ground} {effects}".rstrip()
        for key, (ink, ground, effects) in zip(STYLE_KEYS, styles, strict=False)
    ]
    return "\n".join([*text, "", *keys, "", *legend, ""])


@pytest.mark.parametrize("name", SCENES)
async def test_screen(name, play, monkeypatch, request):
    scene, path = SCENES[name], GOLDEN / f"{name}.txt"
    for variable, value in COLOURS[scene.colours].items():
        monkeypatch.setenv(variable, value)
    monkeypatch.setattr("app.tui.widgets.page.can_suspend", lambda: True)  # the same help on Windows
    if name.startswith("first-"):
        request.getfixturevalue("newcomer")
    if name == "history":
        for minute, (moves, pace) in enumerate([(WIN, 4000), (LOSS, 900), (WIN, 2500), (WIN, 3100)]):
            store(moves, pace=pace, minute=minute)
    async with play(settings=scene.settings, size=scene.size, **dict(scene.preferences)) as player:
        await player.use_terminal()
        await take_steps(player, scene.steps)
        seen = picture(player.terminal.shown)
    if os.environ.get("SAPPER_UPDATE_GOLDEN"):
        path.write_text(seen, encoding="utf-8")
    assert seen == path.read_text(encoding="utf-8")
