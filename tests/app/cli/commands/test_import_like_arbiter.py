"""Setting play up as in Arbiter from the command line."""

from dataclasses import replace
from random import Random

import pytest

from app.play.games_in_play import GamesInPlay
from app.store.config.last_choice import GameChoice, load_choice, save_choice
from app.store.history.filters import GameFilter
from app.store.history.rows import BoardKind
from core.formats import rawvf_writer
from core.grid import Cell
from core.moves import Reveal
from core.settings import Settings
from tests.support.replays import replay_folder
from tests.support.saved_games import swept


@pytest.mark.parametrize(
    ("program", "options", "is_offered"),
    [("Arbiter", ["--as-me"], True), ("Arbiter", [], False), ("Viennasweeper", ["--as-me"], False)],
)
def test_it_is_offered_for_ones_own_games_from_arbiter(sapper, tmp_path, program, options, is_offered):
    replays = replay_folder(tmp_path / "replays", 1, program=program)
    assert ("sapper import --like-arbiter" in sapper("import", replays, *options).out) == is_offered


def test_it_says_what_it_changed_and_keeps_the_size_that_was_chosen(sapper, home):
    save_choice(home, GameChoice(Settings(16, 30, 99, no_guess=True)))
    assert sapper("import", "--like-arbiter").out.splitlines() == [
        "Beginner is now 8 x 8.",
        "A left click no longer chords: use both buttons, or the middle.",
        "The first click is safe, but may not be an opening.",
        "Back to the usual rules: No guessing.",
        "To change it back: Beginner and Click chords in the preferences (the , key); "
        "No guessing and First click in a new game (the n key).",
    ]
    assert load_choice(home).settings == Settings(16, 30, 99, first_click="safe")


def test_the_next_win_continues_the_imported_bests_ranks_and_charts(sapper, home, tmp_path):
    imported = replace(swept(Settings(8, 8, 10, 1), Random(1), slip=0), program="Arbiter")
    (tmp_path / "old.rawvf").write_text(rawvf_writer.write(imported))
    sapper("import", tmp_path / "old.rawvf", "--as-me")
    sapper("import", "--like-arbiter")
    in_play = GamesInPlay(home)
    in_play.resume_or_deal()
    session = in_play.current
    session.play(Reveal(Cell(0, 0)))
    for row, cells in enumerate(session.record.layout.rows):
        for column, cell in enumerate(cells):
            if cell == "." and not session.snapshot.over:
                session.play(Reveal(Cell(row, column)))
    history = in_play.history
    game_id = history.last_finished()
    assert history.ranking(game_id)[:2] == (1, 2)
    assert history.new_bests(game_id)[0][2] == imported.play().snapshot.time_ms
    assert len(history.progress(GameFilter(board=BoardKind.of(session.record)), "time")[0]) == 2
    in_play.leave()
