"""Pictures of whole screens, taken in a real kitty."""

import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from app.play import new_records
from app.play.games_in_play import GamesInPlay
from app.store.disk import data_folder
from app.store.experience import note_warned_of_help
from core import Flag, Reveal, Settings, analyse, best_move
from core.coach.hint import hint
from core.solver.proofs.proof import Pattern
from tests.support.player import Clock
from tests.support.skins import paint

ENVIRONMENT = {"LANG": "C.UTF-8", "LIBGL_ALWAYS_SOFTWARE": "1"}


def play_until(settings, wanted, *, rash=0.0):
    """Leaves a saved game, played until `wanted` says to stop. Returns whether it is still going."""
    clock = Clock()
    chance = random.Random(1)
    last = settings.grid.middle
    in_play = GamesInPlay(data_folder(), clock)
    session = in_play.begin(new_records.from_settings(settings))
    session.play(Reveal(last))
    while not (session.snapshot.over or wanted(session.snapshot)):
        clock.now += chance.uniform(0.2, 1.0)
        snapshot = session.snapshot
        found = hint(snapshot, near=last)
        analysis = analyse(snapshot.position)
        for cell in found.proof.known_mines + found.proof.mined if found.proof else ():
            if snapshot[cell] == "#":
                session.play(Flag(cell))
        last = found.cell if analysis.safe else best_move(analysis).cell
        if chance.random() < rash:
            unsure = (cell for cell in snapshot.cells_showing("#") if 0 < analysis.chance(cell) < 1)
            last = min(unsure, key=analysis.chance, default=last)
        session.play(Reveal(last))
    in_play.leave()
    return not session.snapshot.over


def a_pattern_waits(snapshot):
    proof = hint(snapshot).proof
    return 35 < snapshot.flags < 65 and proof is not None and proof.pattern is Pattern.ONE_TWO_ONE


def shoot(path, arguments, keys, size="80x24"):
    columns, lines = size.split("x")
    options = {
        "font_family": "DejaVu Sans Mono",
        "font_size": 13,
        "remember_window_size": "no",
        "initial_window_width": f"{columns}c",
        "initial_window_height": f"{lines}c",
    }
    window = [f"--override={name}={value}" for name, value in options.items()]
    command = ["kitty", "--config=NONE", *window, sys.executable, "-m", "app", *arguments.split()]
    with subprocess.Popen(command, env=os.environ | ENVIRONMENT) as kitty:
        search = ["xdotool", "search", "--sync", "--onlyvisible", "--pid", str(kitty.pid)]
        number = subprocess.check_output(search, text=True).split()[-1]
        subprocess.run(["xdotool", "windowfocus", number, "mousemove", "5", "30"], check=True)
        time.sleep(6)
        for key in keys.split():
            subprocess.run(["xdotool", "key", key], check=True)
            time.sleep(1.5)
        subprocess.run(["import", "-window", number, "-strip", str(path)], check=True)
        kitty.terminate()
    time.sleep(1)  # for Sapper to let go of its game


def shoot_screenshot_being_read(path, scratch):
    """Save a painted screenshot, with the analysis board that reads it beside it."""
    painted = f"{scratch}/shot.png"
    answer = f"{scratch}/answer.png"
    paint(8, size=(9, 9), style="bevelled", cell=37).image.save(painted)
    shoot(answer, f"edit {painted}", "", "80x26")
    side_by_side = ["-gravity", "center", "-background", "gray", "+smush", "16", "-depth", "8", "-strip"]
    subprocess.run(["convert", painted, answer, *side_by_side, str(path)], check=True)


def shoot_all(folder, scratch):
    shoot(folder / "first-game.png", "--seed 5", "space g")
    any(play_until(Settings(16, 30, 99, seed), a_pattern_waits) for seed in range(1000))
    shoot(folder / "hint.png", "", "p i i i i i", "128x39")
    shoot(folder / "odds.png", "", "p o Tab Tab")
    play_until(Settings(16, 16, 40, seed=4), lambda _: False, rash=0.06)
    shoot(folder / "review.png", "", "v bracketleft")
    shoot(folder / "course.png", "learn", "")
    shoot_screenshot_being_read(folder / "screenshot.png", scratch)
    play_until(Settings(9, 9, 14, seed=2), lambda snapshot: snapshot.flags > 5)
    themes = [f"{scratch}/{theme}.png" for theme in ("dark", "light", "classic", "colorblind")]
    for path in themes:
        shoot(path, f"--theme {Path(path).stem}", "p", "64x34")
    tiling = ["-tile", "4x1", "-geometry", "+4+4", "-background", "gray", "-depth", "8", "-strip"]
    subprocess.run(["montage", *themes, *tiling, str(folder / "themes.png")], check=True)


def remake(folder):
    with tempfile.TemporaryDirectory() as home:
        os.environ["SAPPER_HOME"] = home
        note_warned_of_help(Path(home))
        shoot_all(folder, home)
