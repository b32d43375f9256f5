from dataclasses import replace
from datetime import UTC, datetime

import pytest

from core.budget import Budget
from core.coach.stretches.better_way import with_chords
from core.coach.stretches.cutting import cut_stretches
from core.coach.stretches.kind import StretchKind
from core.coach.stretches.progress import StretchProgress
from core.coach.stretches.run import Goal, StretchRun, StretchTry, goal_for
from core.coach.stretches.stretch import Effort
from core.grid import Cell
from core.moves import Chord, Flag, Reveal
from core.records.record import Note
from core.records.track import PointerTrack
from core.settings import Settings
from core.solver.probability import analyse
from core.solver.proofs.proof import Pattern
from tests.support.coached_games import scripted
from tests.support.made_player import MadePlayer
from tests.support.stretches import LAYOUT, chord_stretch, missed_chord, won


def cut(record, kind):
    return cut_stretches(record, StretchKind(kind), Budget())


def moves(text):
    kinds = {"-": Flag, "+": Chord}
    return tuple(kinds.get(name[0], Reveal)(Cell.parse(name.lstrip("+-"))) for name in text.split())


def names(cells):
    return " ".join(map(str, sorted(cells)))


def played(stretch, text):
    run = StretchRun(stretch)
    for move in moves(text):
        assert not run.over
        run.play(move)
    return run


def a_try(effort, outcome="cleared", device="mouse"):
    return StretchTry(chord_stretch(), datetime.now(UTC), device, outcome, Effort(*effort))


def test_a_missed_chord_is_cut_with_the_better_way():
    stretch = chord_stretch()
    assert (str(stretch.start), names(stretch.targets)) == ("3D", "1A 1B 1C")
    assert names(stretch.area) == "1A 1B 1C 1D 2A"
    assert stretch.in_game == Effort(ms=1500, clicks=3, path=4.2)
    assert stretch.better_moves == moves("-2A +2B")
    assert stretch.better == Effort(ms=1000, clicks=2, path=4.2)


def test_a_game_gives_no_stretch_of_a_kind_that_it_did_not_lose():
    assert [kind.value for kind in StretchKind if cut(missed_chord(), kind)] == ["chords"]


def test_ineffective_clicks_are_left_out_of_the_better_way():
    [stretch] = cut(won(400, "1C", "+2B", "+2B", 400, "1B", 400, "1A"), "clicks")
    assert (stretch.in_game.clicks, stretch.better_moves) == (5, moves("1C 1B 1A"))


def test_an_idle_flag_is_left_out_of_the_better_way():
    [stretch] = cut(won(400, "1C", "-1D", 400, "1B", 400, "1A"), "flags")
    assert stretch.in_game.clicks == 4 and Flag(Cell.parse("1D")) not in stretch.better_moves


def test_skipping_a_flag_that_a_later_chord_used_is_no_saving():
    assert cut(won(400, "1C", "+2B", 400, "1B", 400, "1A"), "clicks")
    record = scripted(LAYOUT, "3D", 400, "1C", "+2B", "-2F", 400, "1B", 400, "1A", Note.PAUSE, "+3E", "1E")
    assert not cut(record, "clicks")


def test_a_detour_is_cut_from_the_pointers_track():
    route = [(0, "3D"), (100, "5F"), (300, "5A"), (500, "1C"), (1000, "1B"), (1500, "1A")]
    route += [(1600, "1C"), (1700, "1E"), (1800, "3F"), (1900, "4F")]
    cells = [(ms, Cell.parse(name)) for ms, name in route]
    track = PointerTrack(tuple((ms, 16 * cell.column + 8, 16 * cell.row + 8) for ms, cell in cells))
    [stretch] = cut(replace(missed_chord(), track=track), "path")
    assert (stretch.in_game.path, stretch.better.path) == (14.3, 4.2)
    assert goal_for(stretch, "mouse") == Goal(ms=1800, clicks=None, path=9.2)


@pytest.mark.parametrize(("start", "stretches"), [("4C", 1), ("14C", 0)])
def test_a_detour_on_the_way_across_the_board_is_a_search_and_is_not_cut(start, stretches):
    game = scripted(LAYOUT + "/......" * 9, start, 400, "1C", 400, "1B", 400, "1A")
    route = [(0, start), (100, "14F"), (200, "9A"), (300, "14A"), (500, "1C"), (1000, "1B"), (1500, "1A")]
    cells = [(ms, Cell.parse(name)) for ms, name in route]
    track = PointerTrack(tuple((ms, 16 * cell.column + 8, 16 * cell.row + 8) for ms, cell in cells))
    assert len(cut(replace(game, track=track), "path")) == stretches


def test_a_stretch_never_spans_a_pause_or_a_hint():
    for note in (Note.PAUSE, Note.HINT):
        assert not cut(won(400, "1C", note, 400, "1B", 400, "1A"), "chords")


@pytest.mark.parametrize(("beat_ms", "is_slow"), [(180, True), (900, False)])
def test_a_wait_is_slow_only_beside_the_players_own_pace(beat_ms, is_slow):
    player = MadePlayer(beat_ms=beat_ms, reading_ms={Pattern.ONE_ONE: 1100})
    games = [player.play(Settings(12, 12, 28, seed=seed)) for seed in (1, 2, 3)]
    assert any(cut(game, "reading") for game in games) == is_slow


@pytest.mark.parametrize("kind", [kind for kind in StretchKind if kind is not StretchKind.PATH])
def test_the_better_way_was_in_view_and_meets_the_goal(kind):
    player = MadePlayer(
        reading_ms={Pattern.ONE_ONE: 1100},
        searching_ms=1500,
        flags=kind is StretchKind.FLAGS,
        wasted_share=0.1,
    )
    stretches = [
        each for seed in (1, 2, 3) for each in cut(player.play(Settings(12, 12, 28, seed=seed)), kind)
    ]
    assert stretches
    for stretch in stretches:
        run = StretchRun(stretch)
        for move in stretch.better_moves:
            analysis = analyse(run.snapshot.position)
            if isinstance(move, Flag):
                assert analysis.chance(move.cell) == 1
            elif analysis.safe and kind is not StretchKind.GUESSING:
                assert set(run.snapshot.targets(move)) <= set(analysis.safe)
            run.play(move)
        assert run.over and run.verdict() == ("cleared", None)
        assert not goal_for(stretch, "mouse").missed_by(stretch.better)
        assert goal_for(stretch, "mouse").missed_by(stretch.in_game)


def test_the_better_way_flags_no_mine_that_the_numbers_do_not_show():
    record = scripted("*../.../...", "2B")
    reveals = [[Cell.parse("2A")], [Cell.parse("1B")]]
    assert with_chords(record.play().snapshot, record.layout, reveals) == moves("2A 1B")


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("-2A +2B", ("cleared", None)),
        ("1A 1B 1C", ("cleared", None)),
        ("1C 2A", ("mine", "2A")),
        ("-1C +2B", ("mine", "2A")),
        ("1G -2A +2B", ("guess", "1G")),
    ],
)
def test_any_safe_way_clears_a_stretch_and_a_lucky_guess_does_not(text, verdict):
    stretch = chord_stretch()
    with_unknown_column = tuple(map(str.__add__, stretch.rows, "##*#*"))
    run = played(replace(stretch, rows=with_unknown_column), text)
    outcome, cell = run.verdict()
    assert run.over and (outcome, cell and str(cell)) == verdict


def test_a_guess_is_judged_by_its_odds_and_not_by_its_luck():
    record = scripted("*.../....", "1D", "+1B", "+1B", "+1B", 2000, "2A", origin="fresh")
    [stretch] = cut(record, "quick-guesses")
    assert played(stretch, "1A").verdict() == played(stretch, "2A").verdict() == ("cleared", None)


def test_keys_get_more_time_where_the_game_had_a_mouse_and_typing_has_no_limit():
    by_keys = chord_stretch()
    by_mouse = replace(by_keys, by_mouse=True)
    assert goal_for(by_keys, "keys") == goal_for(by_mouse, "mouse") == Goal(ms=1800, clicks=2, path=None)
    assert goal_for(by_mouse, "keys").ms == 1800 + 5 * 200
    assert goal_for(by_mouse, "typed") == Goal(ms=None, clicks=2, path=None)


def test_a_stretch_is_beaten_by_meeting_its_goal_twice_in_a_row():
    good = a_try((1800, 2, 9))
    progress = StretchProgress()
    for miss in (a_try((1801, 2, 4)), a_try((900, 3, 4)), a_try((900, 2, 4), "guess")):
        progress.add(good)
        progress.add(miss)
    progress.add(good)
    assert progress.of_kind(StretchKind.CHORDS, beaten=False) == [chord_stretch()]
    progress.add(good)
    assert progress.score(chord_stretch()) == (8, 2, True)
