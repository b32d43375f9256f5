"""What practised players expect of the mouse, on a board with only 2B open:

*...
....
...*
"""

import pytest

from core.game import Game
from core.grid import Cell
from core.layout import Layout
from core.moves import Chord, Flag, Miss, Reveal
from core.rules.buttons import MouseButton, MouseButtons

LEFT, MIDDLE, RIGHT = MouseButton.LEFT, MouseButton.MIDDLE, MouseButton.RIGHT
UNTOUCHED = ["####", "#1##", "####"]


class Player:
    def __init__(self, left_chords=True, start="2B"):
        self.game = Game.on(Layout(["*...", "....", "...*"]), start=cell(start))
        self.buttons = MouseButtons(left_chords=left_chords)
        self.moves = []

    def press(self, button, name):
        self._make(self.buttons.press(button, cell(name), self.game.snapshot))

    def release(self, button, name):
        self._make(self.buttons.release(button, cell(name), self.game.snapshot))

    def click(self, button, name):
        self.press(button, name)
        self.release(button, name)

    def looks_pressed(self, name):
        return [str(each) for each in self.buttons.pressed_cells(cell(name), self.game.snapshot)]

    @property
    def board(self):
        return list(self.game.snapshot.rows)

    def _make(self, move):
        if move is not None:
            self.moves.append(move)
            self.game.apply(move)


def cell(name):
    return name and Cell.parse(name)


@pytest.fixture
def player():
    return Player()


def test_left_acts_on_release_at_the_cell_under_the_pointer_then(player):
    player.press(LEFT, "1A")
    assert (player.moves, player.looks_pressed("1A"), player.looks_pressed("1B")) == ([], ["1A"], ["1B"])
    player.release(LEFT, "1B")
    assert player.board == ["#1##", "#1##", "####"]


def test_a_release_off_the_board_cancels_but_counts_as_a_click(player):
    player.press(LEFT, "1A")
    assert player.looks_pressed(None) == []
    player.release(LEFT, None)
    assert (player.moves, player.board) == ([Miss("left")], UNTOUCHED)


def test_right_flags_on_press_and_its_release_does_nothing(player):
    player.press(RIGHT, "1A")
    assert player.board[0] == "F###"
    player.release(RIGHT, "1B")
    assert player.moves == [Flag(cell("1A"))]


@pytest.mark.parametrize("presses", [(LEFT, RIGHT), (RIGHT, LEFT)])
@pytest.mark.parametrize("releases", [(LEFT, RIGHT), (RIGHT, LEFT)])
@pytest.mark.parametrize("flagged", [True, False])
def test_both_buttons_chord_once_on_the_first_release(player, presses, releases, flagged):
    if flagged:
        player.click(RIGHT, "1A")
        player.moves.clear()
    for button in presses:
        player.press(button, "2B")
    assert len(player.looks_pressed("2B")) == (7 if flagged else 8)
    for button in releases:
        player.release(button, "2B")
        assert (player.moves, player.looks_pressed("2B")) == ([Chord(cell("2B"))], [])
    assert player.game.snapshot.state == ("won" if flagged else "playing")


@pytest.mark.parametrize(("presses", "last_row"), [((LEFT, RIGHT), "####"), ((RIGHT, LEFT), "###F")])
def test_both_buttons_on_a_covered_cell_open_nothing(player, presses, last_row):
    for button in presses:
        player.press(button, "3D")
    for button in presses:
        player.release(button, "3D")
    assert player.board == ["####", "#1##", last_row]


def test_right_still_held_after_flagging_makes_each_left_click_a_chord():
    player = Player(left_chords=False)
    player.press(RIGHT, "1A")
    player.click(LEFT, "3A")
    player.click(LEFT, "2B")
    player.release(RIGHT, "2B")
    assert player.moves == [Flag(cell("1A")), Chord(cell("3A")), Chord(cell("2B"))]
    assert player.game.snapshot.state == "won"


def test_left_works_alone_again_after_a_chord(player):
    player.press(LEFT, "2B")
    player.click(RIGHT, "2B")
    player.release(LEFT, "1A")
    player.click(LEFT, "1B")
    assert player.moves == [Chord(cell("2B")), Reveal(cell("1B"))]


def test_middle_presses_the_neighbours_and_without_flags_changes_nothing(player):
    player.press(MIDDLE, "2B")
    assert player.looks_pressed("2B") == ["1A", "1B", "1C", "2A", "2C", "3A", "3B", "3C"]
    player.release(MIDDLE, "2B")
    assert (player.moves, player.board, player.looks_pressed("2B")) == ([Chord(cell("2B"))], UNTOUCHED, [])


@pytest.mark.parametrize(("left_chords", "pressed", "state"), [(True, 7, "won"), (False, 0, "playing")])
def test_left_on_an_open_number_chords_if_that_is_chosen(left_chords, pressed, state):
    player = Player(left_chords)
    player.click(RIGHT, "1A")
    player.press(LEFT, "2B")
    assert len(player.looks_pressed("2B")) == pressed
    player.release(LEFT, "2B")
    assert player.game.snapshot.state == state


def test_a_release_after_a_lost_one_reveals_nothing(player):
    player.press(LEFT, "1B")
    player.buttons.cancel()
    player.release(LEFT, "1A")
    assert (player.moves, player.looks_pressed("1A")) == ([], [])


def test_a_chord_beside_a_wrong_flag_loses_and_marks_it(player):
    player.click(RIGHT, "1B")
    player.click(MIDDLE, "2B")
    assert (player.board[0][:2], player.moves[-1]) == ("XW", Chord(cell("2B")))


def test_a_chord_with_too_many_flags_does_nothing(player):
    player.click(RIGHT, "1A")
    player.click(RIGHT, "1B")
    player.click(MIDDLE, "2B")
    assert player.board == ["FF##", "#1##", "####"]


def test_right_on_an_open_cell_is_a_wasted_click(player):
    player.click(RIGHT, "2B")
    seen = player.game.snapshot
    assert (player.board, seen.mines_left, seen.clicks.right, seen.clicks.wasted) == (UNTOUCHED, 2, 1, 1)


def test_right_then_left_at_once_leaves_a_flag(player):
    player.click(RIGHT, "1B")
    player.click(LEFT, "1B")
    assert player.board == ["#F##", "#1##", "####"]


def test_a_right_click_as_the_first_move_starts_nothing():
    player = Player(start=None)
    player.click(RIGHT, "1B")
    assert (player.board[0], player.game.snapshot.state, player.game.clock_started) == (
        "#F##",
        "ready",
        False,
    )
