from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import SapperError
from core.formats import rawvf_writer
from core.formats.replay import Replay, button_events
from core.game import Game, settings_for
from core.grid import Cell
from core.layout import Layout
from core.moves import Chord, Flag, Miss, Reveal, ToggleMarks, Undo
from core.position import Position
from core.records.record import Event, Note, Record
from core.rules.buttons import MouseButton
from core.settings import Settings
from tests.support.formats import RAWVF_HEAD, read, refusal

LAYOUT = Layout(["*...", "....", "...*"])
A1, B1, B2, D3 = map(Cell.parse, ("1A", "1B", "2B", "3D"))
OPEN_AND_FLAG = "0.00 lc (24 24)\n0.00 lr (24 24)\n1.00 rc (8 8)\n1.10 rr (8 8)\n"


def events(lines, header=""):
    return list(read(header + RAWVF_HEAD + lines).record.events)


def record_of(*moves, **rules):
    timed = tuple(Event(100 * index, move) for index, move in enumerate(moves))
    return Record(settings=replace(settings_for(LAYOUT), **rules), layout=LAYOUT, events=timed)


def test_a_replay_is_an_imported_game():
    document = read(
        "Program: Sweeper\nVersion: 2\n" + RAWVF_HEAD + OPEN_AND_FLAG + "2 mc (24 24)\n2.5 mr (24 24)"
    )
    record, end = document.record, document.record.play().snapshot
    assert (document.format, document.kind, document.layout, document.start) == ("rawvf", "game", LAYOUT, B2)
    assert (record.origin, record.program, end.state, end.time_ms) == ("imported", "Sweeper 2", "won", 2500)
    assert document.position() == Position(["####", "#1##", "####"], 2)


@pytest.mark.parametrize(("codes", "chords"), [("lc rc rr lr", 0), ("rc rr lc rc rr lr", 1)])
def test_in_a_binary_replay_a_chord_counts_only_after_a_reveal_or_a_flag(codes, chords):
    presses = tuple(button_events((0, code, A1, 0) for code in codes.split()))
    assert Replay(layout=LAYOUT, events=presses).record().play().snapshot.clicks.chord == chords


def test_the_clock_starts_at_the_first_opening_release_and_never_runs_backwards():
    lines = (
        "-0.5 rc (8 8)\n-0.4 rr (8 8)\n0.1 lc (24 24)\n0.2 lr (24 24)\n1.205 lc (24 8)\n1.2049 lr (24 8)\n"
    )
    assert events(lines + "1.1 rc (56 40)") == [
        (0, Flag(A1)),
        (0, Reveal(B2)),
        (1005, Reveal(B1)),
        (1005, Flag(D3)),
    ]


def test_other_lines_and_clicks_after_the_end_are_skipped():
    lines = "0.000 start\n0.000 lr 1 1 (8 8) (l)\nblast 1 1\n0.000 Solved 3BV: 0 of 2\n1.0 rc (24 8)\nlost"
    assert events(lines) == [(0, Reveal(A1))]


@pytest.mark.parametrize(
    ("header", "press", "move"),
    [("", "lc", Reveal(B2)), ("SuperClick: On\n", "lc", Chord(B2)), ("", "sc", Chord(B2))],
)
def test_left_on_a_number_chords_only_by_the_programs_rules(header, press, move):
    assert events(f"{OPEN_AND_FLAG}2 {press} (24 24)\n2 lr (24 24)", header)[-1].action == move


@pytest.mark.parametrize(
    ("header", "switch", "shown"),
    [("", "", "#"), ("Marks: on\n", "", "?"), ("QuestionMarks: on\n", "", "?"), ("", "2 mt (0 0)\n", "?")],
)
def test_question_marks(header, switch, shown):
    document = read(f"{header}{RAWVF_HEAD}{OPEN_AND_FLAG}{switch}3 rc (8 8)")
    assert document.last_view()[A1] == shown


@pytest.mark.parametrize(
    ("header", "place"),
    [
        ("", "2 1"),
        ("", "(31 0)"),
        ("SquareSize: 64\n", "1 0 (100 30)"),  # columns from 0, as LlamaSweeper writes them
        ("SquareSize: 24\n", "2 1 (20 8)"),  # pixels rescaled to 16 by a converter
    ],
)
def test_each_way_to_say_where(header, place):
    assert events(f"0 lc {place}\n0 lr {place}", header) == [(0, Reveal(B1))]


def test_a_release_off_the_board_is_no_click():
    assert events("0 lc 1 1 (0 8)\n0 lr 1 1 (-1 8)\n1 mc (8 8)\n1 mr (64 8)") == []


def test_the_mine_count_and_the_events_line_may_be_missing():
    assert read("Width: 3\nHeight: 1\nBoard:\n0*0\n0 lc (8 8)\n0 lr (8 8)").last_view().rows == ("1##",)


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("王嘉宁".encode("gbk"), "王嘉宁"),
        ("Jörg".encode("cp1252"), "Jörg"),
        (b"\x1b]0;title\x07[red]A\x1b[2J\x08\tB\xe2\x80\xae", "[red]A B"),
    ],
)
def test_names_are_decoded_and_made_plain(name, shown):
    assert read(b"Player: " + name + b"\n" + RAWVF_HEAD.encode()).record.player == shown


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("RawVF_Version: Rev5\nWidth: 4", "has no board"),
        (RAWVF_HEAD.replace("Height: 3\n", ""), "no 'Height:' line"),
        (RAWVF_HEAD.replace("4", "4000"), "line 1: Width must be from 1 to 1000"),
        (RAWVF_HEAD.replace("2", "3"), "line 3: the mine count is 3, but the board has 2"),
        (RAWVF_HEAD.replace("0000", "000"), "line 6: the row has 3 cells, but the width is 4"),
        (RAWVF_HEAD.replace("0000", "00x0"), "line 6: 'x' is not a cell"),
        (RAWVF_HEAD.replace("0000\n", ""), "line 2: the height is 3, but the board is cut off after 2"),
        (RAWVF_HEAD.replace("0000\n", "0000\n" * 2), "line 8: the board has more rows"),
        (RAWVF_HEAD.removesuffix("Events:\n"), "cut off before its events"),
        (RAWVF_HEAD + "0.00 lc (24", "line 9: '0.00 lc (24' is cut off"),
        (RAWVF_HEAD + OPEN_AND_FLAG + "1.2", "line 13: the replay is cut off"),
        ("Status: Won\n" + RAWVF_HEAD + OPEN_AND_FLAG, "line 1: it says that the game ended"),
        ("Time: 9.5\n" + RAWVF_HEAD + OPEN_AND_FLAG, "cut off at 1.100 s"),
        ("SuperFlag: On\n" + RAWVF_HEAD, "a rule that Sapper does not have"),
    ],
)
def test_a_refusal_names_the_cause(text, cause):
    assert cause in refusal(text)


def test_the_codes_of_binary_replays_become_presses_and_releases():
    codes = ["pf", "l", "cc", "r", "lr", "unknown"]
    left, right = MouseButton.LEFT, MouseButton.RIGHT
    assert [(event.kind, event.button) for event in button_events((0, code, A1, 0) for code in codes)] == [
        *[("press", right), ("release", right), ("press", left), ("press", right)],
        *[("release", right), ("release", left)],
    ]


cells = st.builds(Cell, st.integers(0, 4), st.integers(0, 5))
moves = st.one_of(
    *(st.builds(kind, cells) for kind in (Reveal, Flag, Chord)),
    st.sampled_from([Miss("left"), Miss("chord"), ToggleMarks()]),
)


@given(
    st.integers(0, 99), st.none() | cells, st.booleans(), st.lists(st.tuples(st.integers(0, 10**6), moves))
)
def test_a_game_reads_back_as_the_same_moves_and_times(seed, start, marks, steps):
    settings = Settings(5, 6, 6, seed, start=start, question_marks=marks)
    game, played = Game(settings), []
    for wait_ms, move in [*steps, (1, Reveal(B2))]:
        if not game.snapshot.over:
            played.append(Event(game.snapshot.time_ms + wait_ms * game.clock_started, move))
            game.apply(move, played[-1].at_ms)
    if game.layout is not None:
        back = read(
            rawvf_writer.write(Record(settings=settings, layout=game.layout, events=tuple(played)))
        ).record
        assert (list(back.events), back.settings.start, back.play().snapshot) == (
            played,
            start,
            game.snapshot,
        )


def test_the_far_corner_of_the_largest_board_reads_back():
    layout = Layout(["*" * 999 + "."] * 1000)
    record = Record(settings=settings_for(layout), layout=layout, events=(Event(0, Reveal(Cell(999, 999))),))
    assert read(rawvf_writer.write(record)).record.events == record.events


def test_notes_are_left_out():
    record = record_of(Reveal(B2), Note.PAUSE, Note.RESUME, Flag(A1), win="flags")
    assert read(rawvf_writer.write(record)).record.events == ((0, Reveal(B2)), (300, Flag(A1)))


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        (record_of(Reveal(B2), Flag(A1), Undo()), "an undo"),
        (record_of(Reveal(B2), Flag(A1), Flag(D3), win="flags"), "a win by flags"),
        (record_of(Reveal(B2), Miss("right")), "a right click off the board"),
        (Record(settings=Settings(seed=1)), "no mines yet"),
    ],
)
def test_what_rawvf_cannot_express_is_refused(record, cause):
    with pytest.raises(SapperError, match=cause):
        rawvf_writer.write(record)


@pytest.mark.parametrize("version", ["RawVF_Version: Rev6\n", ""])
def test_the_board_may_follow_the_header_with_no_line_of_its_own(version):
    text = "Width: 3\nHeight: 1\nRAW_Time: 1.000\n0*0\nEvents:\n0 lc 1 1 (8 8)\n0 lr 1 1 (8 8)\n"
    document = read(f"{version}{text}Cell opened (Number 1) 1 1\n0.9 lc 3 1 (40 8)\n1 lr 3 1 (40 8)\n")
    end = document.record.play().snapshot
    assert (end.state, end.time_ms, document.notes) == ("won", 1000, ())


@pytest.mark.parametrize("line", ["1.10 lx (8 8)", "1.10 left 1 1", "lr (8 8)", "l.10 lr (8 8)"])
def test_an_event_that_is_not_understood_is_named_by_its_line(line):
    text = f"{RAWVF_HEAD}0.00 start\n{OPEN_AND_FLAG}number1 2 2\n{line}\n"
    number = text.splitlines().index(line) + 1
    assert read(text).notes == (f"line {number}: '{line}' is not understood and was skipped",)


def test_a_click_off_the_board_is_written_where_no_rounding_brings_it_onto_a_cell():
    assert "lr -1 -1 (-24 -24)" in rawvf_writer.write(record_of(Reveal(B2), Miss("left")))
