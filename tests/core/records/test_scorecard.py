from core import Cell, Chord, Flag, Layout, Reveal, Undo
from core.game import settings_for
from core.moves import Deal
from core.records.record import Event, Record
from core.records.scorecard import effective_clicks, is_no_flag

LAYOUT = Layout(["*...", "....", "..*.", "...."])
MINE, SAFE, ONE = Cell(0, 0), Cell(1, 0), Cell(0, 1)


def game(*moves):
    events = tuple(Event(100 * place, move) for place, move in enumerate(moves))
    return Record(settings=settings_for(LAYOUT), layout=LAYOUT, events=events)


def test_only_a_flag_on_a_mine_ends_a_no_flag_game():
    assert is_no_flag(game(Reveal(ONE), Flag(SAFE), Flag(ONE)))
    assert not is_no_flag(game(Reveal(ONE), Flag(MINE)))
    assert not is_no_flag(game(Reveal(ONE), Flag(MINE), Flag(MINE)))
    assert not is_no_flag(game(Flag(MINE), Undo(), Reveal(ONE)))


def test_a_game_with_no_mines_yet_has_no_flag_and_no_effective_click():
    record = Record(settings=settings_for(LAYOUT), events=(Event(0, Flag(MINE)),))
    assert (is_no_flag(record), effective_clicks(record)) == (True, 0)


def test_a_flag_is_judged_by_where_the_mines_were_when_it_was_planted():
    deal = (Deal((MINE, SAFE)), Reveal(Cell(0, 2)))
    assert not is_no_flag(game(Reveal(ONE), *deal, Flag(SAFE)))
    assert is_no_flag(game(Reveal(ONE), *deal, Flag(MINE)))
    assert effective_clicks(game(Reveal(ONE), *deal, Flag(SAFE))) == 3


def test_clicks_that_open_nothing_are_not_effective():
    assert effective_clicks(game(Reveal(ONE), Reveal(ONE), Chord(ONE), Flag(ONE))) == 1


def test_a_mine_counts_once_however_often_it_is_flagged_and_a_wrong_flag_never():
    assert effective_clicks(game(Reveal(ONE), Flag(MINE), Flag(MINE), Flag(MINE), Flag(SAFE))) == 2


def test_a_fatal_reveal_is_not_effective_but_a_fatal_chord_is():
    assert effective_clicks(game(Reveal(ONE), Reveal(MINE))) == 1
    assert effective_clicks(game(Reveal(ONE), Flag(SAFE), Chord(ONE))) == 2
