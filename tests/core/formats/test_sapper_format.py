import json
from dataclasses import fields, replace
from datetime import UTC, datetime
from random import Random
from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import Malformed
from core.formats import sapper
from core.game import Game
from core.grid import Cell
from core.moves import Chord, Flag, Miss, Move, Reveal, ToggleMarks, Undo
from core.records.record import Event, Note, Origin, Record
from core.records.track import PointerTrack
from core.settings import BOARD_OPTIONS, MAX_SEED, Settings
from tests.support import DATA
from tests.support.saved_games import record

EXPECTED = {
    f"{folder}/{name}": expected
    for folder in ("records", "records-3")
    for name, expected in json.loads((DATA / folder / "expected.json").read_text()).items()
}
PLAIN_ACTIONS = [Undo(), ToggleMarks(), Miss("left"), Miss("right"), Miss("chord"), *Note]

TEXT = """\
sapper 1
rows: 2
columns: 3
mines: 1
seed: 7
first-click: safe
win: clear
no-guess: no
question-marks: no
origin: fresh
date: 2026-03-14T12:00:00Z
events:
0 2A flag
layout:
*..
...
0 1C reveal
1250 pause
1250 resume
2000 1A flag
"""


@st.composite
def games(draw):
    """A record, the text that a journal would have appended, and the snapshots that its player saw."""
    rows, columns = draw(st.integers(1, 4)), draw(st.sampled_from([2, 3, 5, 28]))
    cells = st.builds(Cell, st.integers(0, rows - 1), st.integers(0, columns - 1))
    settings = Settings(
        rows,
        columns,
        draw(st.integers(1, max(1, rows * columns // 3))),
        draw(st.integers(0, MAX_SEED)),
        first_click=draw(st.sampled_from(BOARD_OPTIONS["first_click"].choices)),
        win=draw(st.sampled_from(BOARD_OPTIONS["win"].choices)),
        question_marks=draw(st.booleans()),
        start=draw(st.none() | cells),
    )
    game = Game(settings)
    begun = Record(
        settings=settings,
        origin=draw(st.sampled_from(get_args(Origin))),
        date=draw(st.none() | st.datetimes(timezones=st.just(UTC))),
        player=draw(st.sampled_from(["", "Zoë: [b]", "扫雷", "events:"])),
    )
    text = sapper.header_lines(begun) + "".join(sapper.layout_lines(game.layout) if game.layout else ())
    moves = st.one_of(*(st.builds(kind, cells) for kind in (Reveal, Flag, Chord)))
    events, seen, at_ms = [], [], draw(st.integers(-50, 50))
    for action in draw(st.lists(moves | moves | st.sampled_from(PLAIN_ACTIONS), max_size=20)):
        at_ms += draw(st.integers(0, 1500))
        laid = game.layout
        seen.append(game.snapshot if isinstance(action, Note) else game.apply(action, at_ms))
        events.append(Event(at_ms, action))
        text += "".join(sapper.layout_lines(game.layout)) if game.layout and not laid else ""
        text += sapper.event_line(events[-1])
    return replace(begun, layout=game.layout, events=tuple(events)), text, seen


@given(games())
def test_replaying_gives_the_same_snapshots(game):
    played, appended, seen = game
    for text in (appended, sapper.write(played)):
        assert sapper.is_record(text)
        assert sapper.read(text) == played
        assert [step.after for step in sapper.read(text).steps()] == seen


def check_every_cut(text, endings=("",)):
    whole = sapper.read(text)
    lines = text.splitlines(keepends=True)
    ends = [len("".join(lines[: at + 1])) - 1 for at, line in enumerate(lines) if line[0] in "-0123456789"]
    for cut in range(len(text) + 1):
        kept = replace(whole.truncated(sum(end <= cut for end in ends)), track=PointerTrack())
        for ending in endings:
            try:
                opened = sapper.read(text[:cut] + ending)
            except sapper.TruncatedRecord:
                assert not kept.events
                assert cut < text.index("\nevents:\n") + 8 or whole.settings.start or not whole.settings.seed
            else:
                assert replace(opened, track=PointerTrack(), pencil=kept.pencil) in (
                    kept,
                    replace(kept, layout=None),
                )
                assert opened.track.points == whole.track.points[: len(opened.track.points)]
                assert opened.play().snapshot == kept.play().snapshot


@pytest.mark.parametrize("name", EXPECTED)
def test_a_released_file_cut_at_any_byte_opens_up_to_its_last_whole_move(name):
    check_every_cut((DATA / name).read_text(encoding="utf-8"))


def test_a_cut_is_still_a_cut_before_nuls_or_an_editors_newline():
    check_every_cut(TEXT, endings=("", "\0" * 300, "\n", " \r\n\r\n"))


def test_no_line_of_an_event_begins_another():
    actions = [*PLAIN_ACTIONS, Reveal(Cell(0, 0)), Flag(Cell(0, 0)), Chord(Cell(0, 0))]
    lines = [sapper.event_line(Event(5, action)).strip() for action in actions]
    assert [(one, other) for one in lines for other in lines if other.startswith(one)] == [
        (line, line) for line in lines
    ]


@pytest.mark.parametrize(
    "saved",
    [
        TEXT.replace("\n", "\r\n"),
        TEXT.replace("\n", "\r"),
        TEXT.replace("\n", "\r\r\n"),
        TEXT.replace("\n", " \t\n"),
        TEXT.replace("\n", "\n\n"),
        TEXT.replace("\n", "\n    "),
        TEXT.replace(" ", "\t"),
        TEXT.replace(": ", ":"),
        TEXT.upper(),
        TEXT.lower(),
        TEXT.strip(),
        "\ufeff" + TEXT,
        "\n\n" + TEXT,
        "My best game\n\n" + TEXT,
        TEXT.replace("12:00:00Z", "13:00:00+01:00"),
    ],
)
def test_a_record_as_people_save_it_reads_like_a_clean_one(saved):
    assert sapper.is_record(saved)
    assert sapper.read(saved) == sapper.read(TEXT)


@pytest.mark.parametrize(
    ("sound", "damaged", "complaint"),
    [
        ("sapper 1", "sapper one", "line 1: a record begins with 'sapper 3'"),
        ("sapper 1", "sapper 0", "line 1: .*versions begin at 1"),
        ("rows: 2", "rows: 5000", "line 2: rows must be from 1 to 1000, not 5000"),
        ("rows: 2\n", "", "line 11: .*'rows:'"),
        ("mines: 1", "mines: 6", "line 4: mines must be from 1 to 5"),
        ("seed: 7", "sead: 7", "line 5: 'sead: 7' is not a setting"),
        ("seed: 7", "seed: 7\nseed: 8", "line 6: 'seed:' is given twice"),
        ("seed: 7", "start: 9Z", "line 5: start must be a cell from 1A to 2C"),
        ("no-guess: no", "no-guess: maybe", "line 8: no-guess must be yes or no"),
        ("2026-03-14T12:00:00Z", "0001-01-01T00:00:00+05:00", "line 11: date must be like"),
        ("events:\n", "", "line 12: '0 2A flag' is not a setting"),
        ("*..", "**.", "line 14: the layout has 2 mines, not 1"),
        ("*..", "*.", "line 15: row 1 of the layout must be 3 cells"),
        ("*..\n", "", "line 16: row 2 of the layout must be 3 cells"),
        ("layout:\n*..\n...\n", "", "line 14: the layout is missing"),
        ("1250 pause", "layout:", "line 18: .*only one layout"),
        ("1C reveal", "3C reveal", "line 17: 3C is off the board"),
        ("1C reveal", "1C rev", "line 17: '0 1C rev' is not an event"),
        ("1250 pause", "\0" * 10, "line 18: .* is not an event"),
        ("1250 resume", "1249 resume", "line 19: an event at 1249 ms cannot follow one at 1250 ms"),
        ("1A flag", "1A flog", "line 20: '2000 1A flog' is not an event"),
        ("1A flag", "1A undo", "line 20: .* is not an event"),
        ("2000", "9" * 5000, "line 20: .* is not an event"),
    ],
    ids=lambda value: value[:20],
)
def test_damage_is_named_with_its_line(sound, damaged, complaint):
    with pytest.raises(Malformed, match=complaint):
        sapper.read(TEXT.replace(sound, damaged))


def test_a_newer_version_is_named_as_such():
    text = "sapper 4\nwhatever it may hold\n"
    assert sapper.is_record(text)
    with pytest.raises(sapper.NewerVersion, match=r"newer Sapper.*version 4"):
        sapper.read(text)


@pytest.mark.parametrize("text", ["", "*..\n...", "sapper", "Puzzle\nSapper 1\n*..\n...", "sapper 1 rules"])
def test_other_text_is_not_a_record(text):
    assert not sapper.is_record(text)


def test_a_reveal_on_a_flag_needs_no_layout():
    wasted = record("-1A 1A", layout=None, settings=Settings(seed=1))
    assert sapper.read(sapper.write(wasted)) == wasted


def test_writing_stores_the_layout_that_a_seed_gives():
    seeded = record("5E", layout=None, settings=Settings(seed=1))
    assert sapper.read(sapper.write(seeded)).layout == seeded.play().layout


def test_a_name_cannot_add_lines_or_escapes():
    named = replace(record("1A"), player="A\nseed: 5\u2028\x1b[31mB\ud800")
    assert sapper.read(sapper.write(named).encode().decode()) == replace(named, player="A seed: 5 B")


def test_a_date_without_a_zone_is_in_utc():
    assert sapper.read(TEXT.replace("00Z", "00")).date == datetime(2026, 3, 14, 12, tzinfo=UTC)


def mangled(text, rng):
    lines = text.split("\n")
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(lines))
        place = rng.randint(0, len(lines[at]))
        match rng.randrange(4):
            case 0:
                del lines[at]
            case 1:
                lines.insert(rng.randrange(len(lines)), lines[at])
            case _:
                junk = rng.choice(
                    [*"0123456789-*.: \n\r\0AzİK²", "", "", "9" * 30, chr(rng.randrange(0x3000))]
                )
                lines[at] = lines[at][:place] + junk + lines[at][place + rng.randint(0, 2) :]
    return "\n".join(lines)


def test_a_mangled_record_is_refused_in_one_line_or_plays(rounds=2000):
    rng, opened = Random(4), 0
    texts = [TEXT, *((DATA / name).read_text(encoding="utf-8") for name in EXPECTED)]
    for _ in range(rounds):
        try:
            found = sapper.read(mangled(rng.choice(texts), rng))
        except Malformed as error:
            assert str(error).isprintable()
        else:
            found.play()
            assert sapper.read(sapper.write(found)) == found
            opened += 1
    assert rounds / 20 < opened < rounds / 2


@pytest.mark.parametrize("name", EXPECTED)
def test_a_released_file_still_opens(name):
    opened = sapper.read((DATA / name).read_text(encoding="utf-8"))
    end = opened.play().snapshot
    assert {
        "origin": opened.origin,
        "helped": opened.helped,
        "state": end.state,
        "time_ms": end.time_ms,
        "clicks": list(end.clicks),
        "board": list(end.rows),
    } == EXPECTED[name]


PENCILLED = (DATA / "records-3/pencilled.sapper").read_text()


def test_pencil_lines_leave_the_last_marks_and_no_event():
    found = sapper.read(PENCILLED)
    assert found.pencil == ((Cell(0, 0), "m"), (Cell(0, 1), "s"))
    assert len(found.events) == 2
    assert sapper.read(sapper.write(found)) == found


def test_a_record_that_is_cut_in_a_pencil_line_opens_without_that_line():
    start = PENCILLED.index("pencil:")
    for end in range(start, len(PENCILLED)):
        whole_lines = PENCILLED[: PENCILLED.rindex("\n", 0, end + 1)]
        assert sapper.read(PENCILLED[:end]).pencil == sapper.read(whole_lines).pencil


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("events:", "had-help: yes\nevents:"),
        ("events:", "mode: density\nevents:"),
        ("1A flag\n", "1A flag\npencil: 2A mine\n"),
        ("1A flag\n", "1A flag\n2000 openings lift flags\n"),
    ],
)
def test_earlier_versions_refuse_what_version_3_added(version, old, new):
    text = TEXT.replace(old, new)
    assert sapper.read(text.replace("sapper 1", "sapper 3")) != sapper.read(TEXT)
    with pytest.raises(Malformed, match=r"is not an? (setting|event)"):
        sapper.read(text.replace("sapper 1", f"sapper {version}"))


@pytest.mark.parametrize(("line", "fault"), [("9A mine", "off the board"), ("1A maybe", "not an event")])
def test_a_damaged_pencil_line_is_named(line, fault):
    with pytest.raises(Malformed, match=f"line 25: .*{fault}"):
        sapper.read(f"{PENCILLED}pencil: {line}\n")


def test_the_released_files_hold_every_kind_of_event_and_setting():
    records = [sapper.read(path.read_text(encoding="utf-8")) for path in DATA.glob("records*/*.sapper")]
    actions = {action for found in records for _, action in found.events}
    assert len(records) == len(EXPECTED)
    assert actions >= set(PLAIN_ACTIONS)
    assert set(map(type, actions)) == {*get_args(Move), Note}
    assert {found.origin for found in records} == set(get_args(Origin))
    assert {found.settings.first_click for found in records} == set(BOARD_OPTIONS["first_click"].choices)
    for kind, values in ((Record, records), (Settings, [found.settings for found in records])):
        assert [
            field.name for field in fields(kind) if len({getattr(v, field.name) for v in values}) < 2
        ] == []
