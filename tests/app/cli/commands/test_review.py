import json
from dataclasses import replace
from datetime import UTC, datetime

import pytest

from app.play.games_in_play import GamesInPlay
from app.store.disk import data_folder
from app.store.games.game_files import GameFiles
from app.store.games.saves import Saves
from app.store.history.history import History
from app.wording.review import comment, loss_verdict, remark, summary
from core.budget import Budget
from core.coach.judgement import Judgement, Verdict, judge
from core.coach.review import review
from core.formats import sapper as record_format
from core.grid import Cell
from core.moves import Chord, Reveal
from core.records.record import Note
from core.records.track import PointerTrack
from core.settings import Settings
from core.snapshot import Snapshot
from tests.support.cached_reviews import cached_summaries
from tests.support.coached_games import flailing, saved, scripted
from tests.support.needs import read_by_toollib
from tests.support.pointing import pointed


def lines_for(rows, mines, move, **options):
    before = Snapshot(rows=tuple(rows.split("/")), mines=mines, state="playing")
    judgement = judge(before, move, **options)
    return loss_verdict(judgement, before), comment(judgement, before)


def test_a_loss_on_a_forced_guess_is_bad_luck():
    verdict, _ = lines_for("##/11/00", 1, Reveal(Cell(0, 0)))
    assert verdict.text == "Bad luck: no cell was safe, and this forced guess had a 50% risk."


def test_a_loss_beside_a_safe_cell_shows_that_cell_and_its_proof():
    verdict, _ = lines_for("####/1111/0000", 2, Reveal(Cell(0, 0)))
    assert verdict.text.startswith("A blunder: ")
    assert verdict.text.endswith(" 1B was safe.")
    assert Cell(0, 1) in verdict.safe and verdict.numbers


def test_a_blunder_by_chord_is_explained_by_its_wrong_flag():
    _, note = lines_for("##F/#10/##0", 1, Chord(Cell(1, 1)))
    assert note.text.startswith("A blunder: the chord on 2B had to hit a mine")
    assert Cell(0, 2) in note.safe


def test_an_estimate_is_called_one():
    verdict, _ = lines_for("#####/11211/00000", 2, Reveal(Cell(0, 1)), budget=Budget(0))
    assert verdict.text.startswith("Too hard to judge in full: 1B had an estimated risk")


def test_every_kind_of_move_has_words_that_fit_and_lights_that_are_true():
    met, lengths = set(), []
    for seed in range(25):
        record = flailing(Settings(5, 6, 7, seed, first_click="any"), clicks=60)
        steps, done = list(record.steps()), review(record)
        for judgement in done.moves:
            before = steps[judgement.event].before
            verdict, note = loss_verdict(judgement, before), comment(judgement, before)
            assert max(len(verdict.text), len(note.text)) <= 230
            lengths += [len(verdict.text)] * bool(judgement.risk)
            assert (verdict.text + note.text + "".join(summary(done).lines)).isascii()
            if judgement.verdict is not Verdict.FIRST:
                assert not any(map(record.layout.is_mine, verdict.safe + note.safe))
            assert all(map(record.layout.is_mine, verdict.mined + note.mined))
            if judgement.is_mistake:
                assert judgement.best in set(verdict.safe + verdict.guess) & set(note.safe + note.guess)
            met.add(judgement.verdict)
    assert met == set(Verdict) - {Verdict.FORGIVEN_GUESS}  # only other programs forgive
    assert sum(length <= 150 for length in lengths) > 0.85 * len(lengths)


def test_review_takes_the_last_game_finished_and_keeps_its_summary(sapper):
    game_id = saved(scripted("*....", "1B", 1900, "1A"))
    saved(scripted("..*..", "1B"))
    done = json.loads(sapper("review", "--json").out)
    assert done["result"] == "lost"
    assert done["moves"][1] == {
        "cell": "1A",
        "verdict": "needless guess",
        "reason": None,
        "risk": 0.5,
        "best": "1D",
        "best_risk": 0,
        "kind": "reveal",
        "exact": True,
        "at_ms": 2000,
        "thought_ms": 2000,
    }
    assert done["pauses"] == [{"ms": 2000, "move": 1, "pattern": "mine count"}]
    took_time = {cause: ms for cause, ms in done["time_ms_by_cause"].items() if ms}
    assert took_time == {"guessing": 1750, "travelling": 250}
    summary = cached_summaries(History(data_folder(), print))[game_id]
    assert summary["needless guess"] == 1
    assert summary["survival"] == done["survival"] == pytest.approx(0.4)


def test_the_report_tells_each_risk_and_sums_up(sapper):
    text = record_format.write(scripted("*....", "1B", "1B", 1800, "1A"))
    status, out, _ = sapper("review", "-", stdin=text)
    words = " ".join(out.split())
    assert status == 0 and out.startswith(
        "Lost: 1 x 5, 1 mine.\nMove 2 lost it. A needless guess: 1A had a 50% risk, while 1D was safe.\n"
    )
    assert "2 2.00 A needless guess: 1A had a 50% risk, while 1D was safe. The mine count shows it" in words
    assert "all the risks taken was 40%. 1 click changed nothing." in words
    assert "Waited 2.0 s before 1A, where the mine count proved 1D safe. Where the time went" in words
    assert (
        "1.65 s 83% guessing, 1 click 0.25 s 13% travelling and clicking 0.10 s 5% ineffective clicks"
        in words
    )
    assert (
        Saves(data_folder(), print).resume() is None
        and History(data_folder(), print).find(limit=1).games == []
    )


def test_with_nothing_to_review_it_says_why(sapper):
    assert sapper("review") == (
        1,
        "",
        "sapper: no game has been finished in Sapper yet: play one, or name a replay or a game's id\n",
    )
    refusal = sapper("review", "-", stdin="*..\n...\n")
    assert refusal == (1, "", "sapper: standard input: it is a layout, with no moves to review\n")


@pytest.mark.parametrize(
    "name", ["beginner-1.rawvf", "intermediate-lost-1.rawvf", *read_by_toollib("expert-lost-1.avf")]
)
def test_another_program_s_replay_is_reviewed(sapper, samples, name):
    done = json.loads(sapper("review", samples / name, "--json").out)
    assert done["result"] == ("lost" if "lost" in name else "won")
    assert done["moves"][0]["verdict"] == "first"
    assert (done["moves"][-1]["risk"] > 0) or done["result"] == "won"


def left_in_play():
    """A game that the player quit, and that `sapper` would come back to."""
    in_play = GamesInPlay(data_folder())
    session = in_play.begin(replace(scripted("..*.."), date=datetime.now(UTC)))
    session.play(Reveal(Cell(0, 1)))
    return in_play, session.journal.game_id


def file_of(game_id):
    return GameFiles(data_folder()).path(game_id)


@pytest.mark.parametrize("command", ["review", "solve"])
def test_a_look_at_the_game_left_in_play_is_help_and_it_still_resumes(sapper, command):
    in_play, game_id = left_in_play()
    in_play.leave()
    status, _, err = sapper(command, file_of(game_id))
    assert (status, err) == (0, "sapper: that game is unfinished, so this counts as help\n")
    later = GamesInPlay(data_folder())
    resumed = later.resume()
    assert resumed.journal.game_id == game_id and resumed.helped
    later.leave()


def test_a_look_at_an_older_game_leaves_the_one_in_play_alone(sapper):
    older = saved(scripted("..*..", "1B"))
    in_play, game_id = left_in_play()
    in_play.leave()
    assert sapper("review", file_of(older))[0] == 0
    assert Note.HINT in [event.action for event in Saves(data_folder(), print).read(older).events]
    later = GamesInPlay(data_folder())
    resumed = later.resume()
    assert resumed.journal.game_id == game_id and not resumed.helped
    later.leave()


@pytest.mark.parametrize("command", ["review", "solve"])
def test_a_game_that_another_sapper_is_playing_is_answered_and_left_alone(sapper, command):
    in_play, game_id = left_in_play()
    before = file_of(game_id).read_bytes()
    status, _, err = sapper(command, file_of(game_id))
    assert (status, err, file_of(game_id).read_bytes()) == (0, "", before)
    in_play.leave()


def test_a_finished_game_is_left_as_it_is(sapper):
    path = file_of(saved(scripted("*....", "1B", "1A")))
    before = path.read_bytes()
    assert sapper("review", path)[2] == "" and path.read_bytes() == before


def test_a_loss_that_was_undone_is_not_said_to_have_lost_the_game(sapper):
    text = record_format.write(scripted("*....", "1B", "1A", "undo", "1A"))
    words = " ".join(sapper("review", "-", stdin=text).out.split())
    assert words.count("That hit a mine, and was undone.") == words.count("That lost the game.") == 1
    assert words.index("was undone") < words.index("lost the game")


def test_a_poor_guess_names_a_safer_cell_where_the_solver_s_is_not():
    poor = Judgement(
        move=Reveal(Cell(0, 0)),
        verdict=Verdict.POOR_GUESS,
        risk=0.5,
        best=Cell(1, 0),
        best_risk=0.5,
        safest=(Cell(2, 2), 0.2),
    )
    assert "1A had a 50% risk, and 3C only 20%. The solver, thinking ahead, would try 2A, at 50%." in remark(
        poor
    )
    assert remark(replace(poor, risk=0.8)).endswith("had an 80% risk, and the best guess was 2A, at 50%.")


def test_a_poor_guess_knows_the_safest_cell():
    judgement = judge(Snapshot(rows=("#1#####",), mines=2, state="playing"), Reveal(Cell(0, 0)))
    assert (judgement.verdict, judgement.safest) == (Verdict.POOR_GUESS, (Cell(0, 3), 0.25))


def test_guesses_in_a_row_past_one_safe_cell_give_its_proof_once(sapper):
    text = record_format.write(scripted("*.*.*.*/......./*..*..*/......./.......", "5A", "1B", "1D"))
    words = " ".join(sapper("review", "-", stdin=text).out.split())
    assert words.count("A needless guess") == 2
    assert words.count("A 1-1") == 1


def test_the_path_is_given_beside_the_direct_one_if_the_game_has_a_track(sapper, tmp_path):
    tracked = pointed("1A!", "1H", "1F!")
    file = tmp_path / "game.sapper"
    file.write_text(record_format.write(tracked))
    assert "Path: 9 cells, or 5 in straight lines. Poor aim cost 0.1 s." in sapper("review", file).out
    assert json.loads(sapper("review", file, "--json").out)["path_cells"] == {"total": 9, "direct": 5}
    file.write_text(record_format.write(replace(tracked, track=PointerTrack())))
    assert "Path" not in sapper("review", file).out
    assert json.loads(sapper("review", file, "--json").out)["path_cells"] is None
