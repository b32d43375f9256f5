"""A game from another program counts as what it was."""

import json
import struct
from dataclasses import replace
from pathlib import Path

import pytest

from core.coach.race.ghost import Ghost
from core.formats import rawvf_writer
from core.formats import sapper as sapper_format
from core.formats.modes import numbered_mode
from core.formats.replay import Replay, button_events
from core.grid import Cell
from core.layout import Layout

BOARD = ("*000", "0000", "000*")
COMPLETED, FAIR = 0x80, 0x20


def steps(clicks):
    """Turn clicks such as "1D f3B" into the presses and releases of a replay: a time, a code and a cell."""
    for number, click in enumerate(clicks.split()):
        for code in ("rc", "rr") if click.startswith("f") else ("lc", "lr"):
            yield number, code, Cell.parse(click.lstrip("f"))


def rawvf(name, *header, clicks="1D 3A", pace=1, board=BOARD):
    events = [f"{pace * at}.000 {code} {cell.column + 1} {cell.row + 1}" for at, code, cell in steps(clicks)]
    size = [f"Width: {len(board[0])}", f"Height: {len(board)}"]
    Path(name).write_text(
        "\n".join(["RawVF_Version: Rev7", *size, *header, "Board:", *board, "Events:", *events]),
        encoding="utf-8",
    )
    return name


def evf(name, *, mode=0, summary=COMPLETED | FAIR, checksum=True, clicks="1D 3A", pace=1):
    pytest.importorskip("ms_toollib")
    time_ms = 1000 * pace * (len(clicks.split()) - 1)
    data = struct.pack(">5BHBHH", 3, summary, 0, 3, 4, 2, 16, mode, 2) + time_ms.to_bytes(3)
    data += b"\0".join(
        [b"Example", b"Ann", b"", b"", b"1772367000000000", b"1772367009000000", b"XX", b"0", b""]
    )
    data += bytes([0b1000_0000, 0b0001_0000])
    for at, code, cell in steps(clicks):
        data += bytes([2 + ("lc", "lr", "rc", "rr").index(code)]) + (1000 * pace * at).to_bytes(3)
        data += struct.pack(">HH", 16 * cell.column + 8, 16 * cell.row + 8)
    Path(name).write_bytes(data + (b"\0" + b"\7" * 32 if checksum else b"\xff"))
    return name


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    (tmp_path / "replays").mkdir()
    monkeypatch.chdir(tmp_path / "replays")


def answer(sapper, *words):
    outcome = sapper(*words, "--json")
    assert outcome.status == 0, outcome.err
    return json.loads(outcome.out)


def rules_of(facts):
    return {key for key in ("no_guess", "fair", "strict", "helped", "known_board") if facts[key]}, facts[
        "mode"
    ]


@pytest.mark.parametrize(
    ("header", "rules", "mode"),
    [
        ("Mode: Classic", "", None),
        ("Mode: UPK", "known_board", None),
        ("Mode: cheat", "known_board helped", None),
        ("Mode: Cheat (hinted)", "helped", None),
        ("Mode: No Guess", "no_guess", None),
        ("Mode: Classic NG", "no_guess", None),
        ("Mode: lucky", "fair", None),
        ("Mode: Density", "", "density"),
        ("Mode: Density\nLevel: Custom", "", None),
        ("Level: Marathon", "", "marathon"),
        ("Mode: Eff Boards", "", "eff boards"),
        ("Mode: [bold]fair mode: 'x' 无猜", "", "bold fair mode x 无猜"),
        ("Mode: ???", "", "unknown mode"),
    ],
)
def test_a_rawvf_keeps_its_mode_through_conversion_and_import(sapper, header, rules, mode):
    rawvf("a.rawvf", header)
    sapper("convert", "a.rawvf", "b.sapper")
    sapper("convert", "b.sapper", "c.rawvf")
    sapper("import", "--as-me", "c.rawvf")
    [game] = answer(sapper, "games")["games"]
    for facts in (answer(sapper, "info", "a.rawvf"), {**game, "known_board": game["practice"]}):
        assert rules_of(facts) == (set(rules.split()), mode)


@pytest.mark.parametrize(
    ("number", "rules", "mode"),
    [
        (0, "", ""),
        (1, "known_board", ""),
        (2, "known_board helped", ""),
        (3, "", "density"),
        (4, "", ""),
        (5, "no_guess", ""),
        (6, "no_guess strict", ""),
        (7, "fair strict", ""),
        (8, "fair", ""),
        (9, "no_guess", "guesses forgiven"),
        (10, "", "guesses forgiven"),
        (11, "", "recursive chords"),
        (12, "", "recursive flags"),
        (13, "", "recursive chords and flags"),
        (16, "no_guess", "recursive chords and flags"),
        (65535, "", "mode 65535"),
    ],
)
def test_each_numbered_mode_outlasts_both_formats_and_leaves_the_mines_alone(sapper, number, rules, mode):
    layout = Layout(["*.*", "..."])
    clicks = button_events((1000 * at, code, cell, 0) for at, code, cell in steps("2A 1B 1C"))
    record = Replay(layout=layout, events=tuple(clicks), mode=numbered_mode(number, helped=False)).record()
    assert sapper_format.read(sapper_format.write(record)) == record
    Path("a.rawvf").write_text(rawvf_writer.write(record))
    facts = answer(sapper, "info", "a.rawvf")
    assert rules_of(facts) == (set(rules.split()), mode or None)
    assert (facts["result"], facts["clicks"]["total"], facts["layout"]) == ("lost", 3, ["*.*", "..."])


def test_only_an_ordinary_game_sets_the_ordinary_best(sapper):
    rawvf("ordinary.rawvf", "Mode: Classic", pace=9)
    rawvf("hinted.rawvf", "Mode: Cheat (hinted)", pace=1)
    rawvf("no-guess.rawvf", "Mode: No Guess", pace=2)
    rawvf("unknown.rawvf", "Mode: Eff Boards", pace=3)
    evf("forgiven.evf", mode=10, pace=4)
    evf("unfair.evf", summary=COMPLETED, pace=5)
    sapper("import", "--as-me", ".")
    boards = answer(sapper, "stats")["boards"]
    assert [(board["no_guess"], board["mode"], board["best_time_ms"]) for board in boards] == [
        (False, None, 9000),
        (False, "eff boards", 3000),
        (False, "guesses forgiven", 4000),
        (True, None, 2000),
    ]
    assert "3x4/2, guesses forgiven" in sapper("stats").out
    assert "Mode        guesses forgiven" in sapper("info", "forgiven.evf").out


@pytest.mark.parametrize(
    ("options", "helped"),
    [
        ({}, False),
        ({"summary": COMPLETED}, True),
        ({"summary": COMPLETED, "checksum": False}, False),
        ({"summary": 0, "clicks": "1D 1A"}, False),
    ],
)
def test_an_evf_had_help_if_its_own_program_calls_the_win_unfair(sapper, options, helped):
    assert answer(sapper, "info", evf("a.evf", **options))["helped"] is helped


@pytest.mark.parametrize("header", ["DestructiveOpenings: On", "Program: LlamaSweeper"])
@pytest.mark.parametrize("flag", ["f3B", "f2A"], ids=["on a zero", "on the rim"])
def test_an_opening_lifts_a_wrong_flag_where_that_was_the_rule(sapper, header, flag):
    rawvf("a.rawvf", header, "Status: won", clicks=f"1D {flag} 3A")
    sapper("convert", "a.rawvf", "b.sapper")
    sapper("convert", "b.sapper", "c.rawvf")
    for name in ("a.rawvf", "b.sapper", "c.rawvf"):
        facts = answer(sapper, "info", name)
        assert (facts["result"], facts["time_ms"], facts["clicks"]["total"]) == ("won", 2000, 3)


@pytest.mark.parametrize("header", ["Program: Other", "Program: LlamaSweeper\nDestructiveOpenings: Off"])
def test_elsewhere_an_opening_stops_at_a_flag(sapper, header):
    sapper("convert", rawvf("a.rawvf", header, clicks="1D f3B 3A"), "b.rawvf")
    assert answer(sapper, "info", "b.rawvf")["result"] == "unfinished"


def test_an_opening_that_lifted_a_flag_counts_as_solved_in_a_loss(sapper):
    board = ("*00000*", "000000*", "000**00")
    facts = answer(
        sapper, "info", rawvf("a.rawvf", "DestructiveOpenings: On", clicks="1D f3B 3A 3D", board=board)
    )
    assert (facts["result"], facts["solved_3bv"], facts["3bv"]) == ("lost", 2, 4)


@pytest.mark.parametrize(
    ("before", "right_clicks"),
    [("f1A f1A", 0), ("f1A f1A f1A", 1), ("f1A f2A f2A", 3), ("f1A f2A f1A f2A f3D", 1)],
)
def test_flags_that_were_all_lifted_before_the_start_are_no_clicks(sapper, before, right_clicks):
    facts = answer(sapper, "info", evf("a.evf", clicks=f"{before} 1D 3A"))
    assert (facts["result"], facts["clicks"]["right"]) == ("won", right_clicks)


@pytest.mark.parametrize(
    ("mode", "verdict", "has_risk"),
    [(0, "needless guess", True), (9, "forgiven guess", False), (10, "forgiven guess", False)],
)
def test_a_forgiven_guess_had_no_risk(sapper, mode, verdict, has_risk):
    review = answer(sapper, "review", evf("a.evf", mode=mode, clicks="1D 2A 3A"))
    assert review["counts"][verdict] == 1
    assert (review["survival"] < 1, "forgiven guess" in review["counts"]) == (has_risk, not has_risk)
    assert ("in this mode a guess like 2A rarely loses" in sapper("review", "a.evf").out) is not has_risk


def test_forgiven_guesses_share_one_line_of_the_review(sapper):
    game = evf("a.evf", mode=10, clicks="1B 2A 2C")
    review = " ".join(sapper("review", game).out.split())
    assert review.count("A forgiven guess") == 1
    assert "You made 1 more like it." in review


@pytest.mark.parametrize(("mode", "clicks"), [(6, "1D 2A 3A"), (8, "1B 1A"), (10, "1D 1A")])
def test_a_guess_that_the_other_program_did_not_rule_on_keeps_its_plain_risk(sapper, mode, clicks):
    plain = answer(sapper, "review", evf("plain.evf", clicks=clicks))
    ruled = answer(sapper, "review", evf("ruled.evf", mode=mode, clicks=clicks))
    assert 0 < ruled["survival"] == plain["survival"] < 1


def test_a_race_against_forgiven_guesses_is_fair_play():
    clicks = button_events((1000 * at, code, cell, 0) for at, code, cell in steps("1D 3A"))
    layout = Layout([row.replace("0", ".") for row in BOARD])
    replay = Replay(layout=layout, events=tuple(clicks))
    assert not Ghost(replay.record()).settings.fair
    assert Ghost(replace(replay, mode=numbered_mode(10, helped=False)).record()).settings.fair


@pytest.mark.parametrize("mode", range(11, 17))
def test_a_recursive_game_is_read_if_it_ends_as_its_file_says(sapper, mode):
    assert answer(sapper, "info", evf("won.evf", mode=mode))["result"] == "won"
    assert answer(sapper, "info", evf("lost.evf", mode=mode, summary=0, clicks="1D 1A"))["result"] == "lost"


@pytest.mark.parametrize(
    ("summary", "clicks"),
    [(COMPLETED | FAIR, "1D f1A"), (COMPLETED | FAIR, "1D 1A"), (0, "1D f1A"), (0, "1D 3A")],
    ids=["won as unfinished", "won as lost", "lost as unfinished", "lost as won"],
)
def test_a_recursive_game_that_would_end_otherwise_is_refused(sapper, summary, clicks):
    evf("a.evf", mode=11, summary=summary, clicks=clicks)
    for outcome in (sapper("info", "a.evf"), sapper("import", "a.evf")):
        assert outcome.status == 1
        assert "played with recursive chords, which Sapper cannot replay" in outcome.err
