import pytest

from core import Layout, Malformed
from core.formats import detect, limits, sapper, sapper_track
from core.game import settings_for
from core.records.record import Record

RAWVF = "RawVF_Version: Rev6\nWidth: 3\nHeight: 1\nBoard:\n0*0\nEvents:\n"


def header(rows, columns):
    layout = Layout(["*" + "." * (columns - 1), *["." * columns] * (rows - 1)])
    return sapper.write(Record(settings=settings_for(layout), layout=layout))


def read(text, **choices):
    return detect.read(text.encode(), "", read_binary=None, decode=bytes.decode, **choices)


@pytest.mark.parametrize(
    ("make", "limit"),
    [
        (lambda: header(2, 2) + "0 1A flag\n" * 1_000_000, "1,000,000 lines"),
        (lambda: header(2, 2) + "0" + " 1A" * 1_000_001 + " deal\n", "1,000,000 cells in its new deals"),
        (lambda: RAWVF + "0.0 mv (1 1)\n" * 2_000_000, "2,000,000 lines"),
        (lambda: "\ufdfa" * 1_000_000 + "\n*..\n...\n", "16,000,000 characters"),
        (lambda: "x " * 8_000_001, "16,000,000 characters"),
        (lambda: "A title\n" * 200_001 + "*..", "200,000 lines"),
        (lambda: "[" + "[1]," * 200_001 + "]", "200,000 rows"),
    ],
)
def test_what_is_past_a_limit_is_refused_by_that_limit(make, limit):
    with pytest.raises(Malformed, match=f"more than {limit}, which is the limit"):
        read(make())


def test_a_file_may_hold_thousands_of_titled_boards():
    text = "".join(f"Board {number}\n*..\n\n" for number in range(10_000)) + "The last\n..*\n"
    assert read(text, board=10_001).layout == Layout(["..*"])


def test_a_spreadsheet_may_hold_over_ten_thousand_rows():
    text = ("*" + ",." * 8 + "\n") * 9 + "\n"
    assert read(text * 1200, board=2).layout == Layout(["*........"] * 9)


@pytest.mark.parametrize(
    "make",
    [
        lambda: header(2, 2) + "\n" * 500_000 + "0 1A flag\n",
        lambda: header(2, 2) + "0 1A flag" + " " * 17_000_000 + "\n0 pause\n",
        lambda: header(1000, 1000) + "0 2B reveal\n0 undo\n" * 500 + "0 1A flag\n",
        lambda: RAWVF + "\n" * 500_000 + "0.0 rc (1 1)\n",
        lambda: RAWVF + "0.0 rc (1 1)" + " " * 17_000_000,
    ],
    ids=["a record's lines", "a record's characters", "undos", "a replay's lines", "a replay's characters"],
)
def test_what_release_1_0_read_quickly_is_read(make):
    assert read(make()).game.snapshot.flags == 1


def test_a_replay_may_have_just_so_many_presses_whether_or_not_they_are_released(monkeypatch):
    monkeypatch.setattr(limits, "_MAX_PRESSES", 10)
    assert len(read(RAWVF + "0.0 rc (1 1)\n" * 10).record.events) == 10
    with pytest.raises(Malformed, match="more than 10 presses"):
        read(RAWVF + "0.0 rc (1 1)\n" * 11)


@pytest.mark.parametrize(
    ("move", "steps"),
    [("5A flag", 3), ("1A reveal", 5), ("5D reveal", 5 * (3 + 4))],
    ids=["one row", "a loss", "five rows with a run of zeros each"],
)
def test_undos_may_take_back_just_so_much(monkeypatch, move, steps):
    start = header(5, 4).replace("mines: 1", "mines: 2").removesuffix("....\n") + "*...\n0 3A flag\n"
    text, needed = start + f"0 {move}\n0 undo\n" * 3, 3 * steps
    monkeypatch.setattr(limits, "_MAX_STEPS", needed)
    assert len(read(text).record.events) == 7
    monkeypatch.setattr(limits, "_MAX_STEPS", needed - 1)
    with pytest.raises(Malformed, match=f"more than {needed - 1} steps"):
        read(text)


def test_a_game_with_new_deals_counts_each_step_three_times_unless_it_is_the_players_own(monkeypatch):
    text, needed = header(2, 2) + "0 2B reveal\n0 1A 1B deal\n0 1A reveal\n", 2 * 30
    monkeypatch.setattr(limits, "_MAX_STEPS", 3 * needed)
    assert read(text).layout == Layout([".*", ".."])
    monkeypatch.setattr(limits, "_MAX_STEPS", 3 * needed - 1)
    with pytest.raises(Malformed, match=f"more than {3 * needed - 1} steps"):
        sapper.read(text)
    assert sapper.read(text, own=True).dealt_again


def test_a_track_may_have_just_so_many_samples(monkeypatch):
    monkeypatch.setattr(sapper_track, "MAX_SAMPLES", 600)
    start = header(2, 2) + "0 2B reveal\n9000 1A flag\n"
    assert (
        len(sapper.read(start + sapper_track.write([(at, 1, at % 9) for at in range(600)])).track.samples)
        == 600
    )
    with pytest.raises(Malformed, match="more than 600 samples"):
        sapper.read(start + sapper_track.write([(at, 1, at % 9) for at in range(601)]))
