"""A data folder is synced, copied and merged while Sapper runs."""

import os
import shutil
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from app.play.games_in_play import GamesInPlay
from app.play.share import text_to_share
from app.store.games.journal import KEPT_BOTH, Journal
from app.store.games.saves import Saves
from app.store.history.history import History
from core.errors import SapperError
from core.formats import sapper as sapper_format
from core.layout import Layout
from tests.support.saved_games import BEGUN, LOSS, WIN, Player, action, file_of, never, record, store
from tests.support.syncing import WAYS, kill, moves_of

LONG_NAMES = [
    "120000-9f3a61c2 (Конфликтующая копия с компьютера Александр 2026-12-25)",
    "扫雷" * 20,
    "x" * (248 if os.name == "posix" else 130),
]


def text(moves, **details):
    return sapper_format.write(record(moves, **details)).encode()


def games(home):
    """Each game's moves. Any record that cannot be read fails the test."""
    return sorted(moves_of(path.read_bytes()) for path in home.rglob("*.sapper"))


def expected(*moves):
    return sorted(moves_of(text(each)) for each in moves)


@pytest.fixture
def warnings():
    return []


@pytest.fixture
def saves(home, warnings):
    return Saves(home, warnings.append)


@pytest.mark.parametrize("put", WAYS)
@pytest.mark.parametrize("end", [Journal.leave, Journal.close, kill], ids=["quit", "new game", "kill -9"])
@pytest.mark.parametrize(
    ("copy", "then", "kept"),
    [
        pytest.param("1A -1B", "1C", ["1A -1B 1C"], id="identical, then a move"),
        pytest.param("1A -1B", "pause", ["1A -1B"], id="identical"),
        pytest.param("1A", "1C", ["1A -1B 1C"], id="shorter, then a move"),
        pytest.param("1A", "pause", ["1A -1B"], id="shorter"),
        pytest.param("1A recover pause", "1C", ["1A -1B 1C"], id="only opened elsewhere, then a move"),
        pytest.param("1A -1B 1C 1E", "pause", ["1A -1B 1C 1E"], id="longer"),
        pytest.param("1A -1B 1C 1E", "-1D", ["1A -1B 1C 1E", "1A -1B -1D"], id="longer, then a move"),
        pytest.param("1A -1B 1C", "1C 1E", ["1A -1B 1C 1E"], id="longer, then overtaken"),
        pytest.param("1A -1D", "1C", ["1A -1D", "1A -1B 1C"], id="diverged and as long, then a move"),
        pytest.param("1A 1C 1E", "pause", ["1A 1C 1E", "1A -1B"], id="diverged"),
    ],
)
def test_a_record_is_replaced_in_play(saves, warnings, home, put, end, copy, then, kept):
    player = Player.begin(saves).play("1A -1B")
    path = file_of(home, player.journal.game_id)
    put(path, text(copy))
    player.play(then)
    end(player.journal)
    assert games(home) == expected(*kept)
    assert len(History(home, never).find().games) == len(kept)
    assert warnings == [KEPT_BOTH] * (len(kept) - 1)
    if len(kept) == 2:
        assert path.read_bytes() == text(copy)


@pytest.mark.parametrize("put", WAYS)
@pytest.mark.parametrize("is_resumed", [False, True])
@pytest.mark.parametrize(
    ("copy", "kept"), [(BEGUN, [BEGUN]), ("1A", [BEGUN]), (WIN, [WIN]), (LOSS, [BEGUN, LOSS])]
)
def test_a_record_is_replaced_just_before_quitting(saves, home, put, is_resumed, copy, kept):
    journal = Player.begin(saves).play(BEGUN).journal
    if is_resumed:
        journal.leave()
        journal = saves.resume()[1]
    put(file_of(home, journal.game_id), text(copy))
    journal.leave()
    assert games(home) == expected(*kept)


@pytest.mark.parametrize("put", WAYS)
def test_a_win_from_another_folder_stays(home, tmp_path, put):
    here = GamesInPlay(home)
    here.begin(record()).play(action("1A"))
    game_id = here.current.journal.game_id
    shutil.copytree(home / "games", tmp_path / "laptop" / "games")
    there = GamesInPlay(tmp_path / "laptop")
    there.reopen(game_id).resume()
    there.current.play(action("1C"))
    there.current.play(action("1E"))
    there.leave()
    win = file_of(there.folder, game_id).read_bytes()
    put(file_of(home, game_id), win)
    here.leave()
    assert [path.read_bytes() for path in home.rglob("*.sapper")] == [win]
    assert [game.result for game in here.history.find().games] == ["won"]
    assert here.warnings == []


@pytest.mark.parametrize("put", WAYS)
@pytest.mark.parametrize(
    "other",
    [b"", b"my notes\n", b"sapper 99\n", text("1A", minute=1), text("1A", layout=Layout([".**.."]))],
    ids=["empty", "no record", "newer", "another date", "another layout"],
)
def test_any_other_file_in_a_records_place_is_left_alone(saves, home, put, other):
    player = Player.begin(saves).play("1A")
    path = file_of(home, player.journal.game_id)
    put(path, other)
    player.play("1C").journal.leave()
    assert path.read_bytes() == other
    resumed, journal, _ = saves.resume()
    journal.leave()
    assert resumed == record(BEGUN)


@pytest.mark.parametrize("put", WAYS)
def test_a_record_that_is_replaced_before_the_first_move_of_a_sitting_stays(saves, home, put):
    game_id = store("1A")
    player = Player(*saves.reopen(game_id))
    put(file_of(home, game_id), text(WIN))
    player.play("1B").journal.leave()
    assert games(home) == expected(WIN, LOSS)


def test_a_copy_that_arrives_while_a_cut_record_is_mended_stays(saves, home, monkeypatch):
    game_id = store(BEGUN)
    path = file_of(home, game_id)
    path.write_bytes(text(BEGUN)[:-3])
    player = Player(*saves.reopen(game_id))
    monkeypatch.setattr(os, "fsync", lambda _: path.write_bytes(text(WIN)))
    player.play("1B").journal.leave()
    assert games(home) == expected(WIN, LOSS)


def test_a_copy_over_the_stump_of_a_full_disk_is_not_deleted(saves, home, monkeypatch):
    def disk_full(*_):
        raise OSError("No space left on device")

    monkeypatch.setattr(os, "write", disk_full)
    player = Player.begin(saves).play("1A")
    file_of(home, player.journal.game_id).write_bytes(text(WIN))
    player.journal.close()
    assert games(home) == expected(WIN)


@pytest.mark.skipif(os.name != "posix", reason="Windows does not delete a file that is open")
def test_a_deleted_record_is_back_after_the_next_move(saves, home):
    player = Player.begin(saves).play("1A")
    file_of(home, player.journal.game_id).unlink()
    kill(player.play("1C").journal)
    assert games(home) == expected(BEGUN)


@pytest.mark.skipif(os.name != "posix", reason="Windows does not delete a file that is open")
def test_a_game_whose_claim_is_deleted_is_still_resumed(saves, home):
    player = Player.begin(saves).play(BEGUN)
    shutil.rmtree(home / "playing")
    player.journal.leave()
    assert saves.resume()[0] == record(BEGUN)


@pytest.mark.skipif(os.name != "posix", reason="Windows does not replace a file that is open")
def test_two_sappers_let_into_one_game_by_a_synced_claim_both_keep_their_moves(saves, home):
    first = Player.begin(saves).play("1A")
    [claim] = (home / "playing").iterdir()
    claim.unlink()
    claim.touch()
    second = Player(*saves.resume())
    second.play("1C")
    first.play("1B").journal.close()
    assert claim.exists()
    second.play("1E").journal.close()
    assert games(home) == expected(WIN, LOSS)


def test_a_file_among_the_claims_that_is_no_claim_stays(home):
    (home / "playing").mkdir(parents=True)
    (home / "playing" / "sync.lock").write_text("1234")
    store(WIN)
    assert (home / "playing" / "sync.lock").read_text() == "1234"


@pytest.mark.parametrize("name", LONG_NAMES, ids=["Russian", "Chinese", "the longest"])
@pytest.mark.parametrize("tail", [b"", b"20"], ids=["whole", "cut"])
def test_a_record_with_a_long_name_is_continued_locked_and_resumed(sapper, home, name, tail):
    path = home / "games" / f"{name}.sapper"
    path.parent.mkdir(parents=True)
    path.write_bytes(text("1A") + tail)
    assert sapper("open", path, "--text", stdin="1C\n").err == ""
    in_play = GamesInPlay(home)
    assert in_play.resume().snapshot.rows == record(BEGUN).play().snapshot.rows
    assert GamesInPlay(home).resume() is None
    in_play.leave()
    assert sapper("--resume", "--text", stdin="1E\n").out.endswith("CLEAR\n")
    assert list(path.parent.iterdir()) == [path]
    assert sapper_format.read(path.read_text()).play().snapshot.state == "won"


def test_a_long_claim_that_an_earlier_release_left_is_resumed(saves, home):
    for path in (home / "games" / f"{'x' * 130}.sapper", home / "playing" / f"{'x' * 130}.lock"):
        path.parent.mkdir(parents=True)
        path.write_bytes(text(BEGUN) if path.suffix == ".sapper" else b"")
    assert saves.resume()[0] == record(BEGUN)


@pytest.mark.parametrize("version", range(1, sapper_format.VERSION))
@pytest.mark.parametrize("newline", [b"\n", b"\r\n"])
def test_an_earlier_version_is_rewritten_only_if_play_goes_on(sapper, home, version, newline):
    old = b"sapper %d\n" % version + text(BEGUN).partition(b"\n")[2]
    old = old.replace(b"\n", newline)
    path = home / "games" / "old.sapper"
    path.parent.mkdir(parents=True)
    path.write_bytes(old)
    assert "counts as help" in sapper("review", path).err
    assert path.read_bytes().startswith(old)
    assert sapper_format.read(path.read_text()).helped
    sapper("open", path, "--text")
    assert path.read_bytes().startswith(old)
    sapper("open", path, "--text", stdin="1E\n")
    won = sapper_format.read(path.read_text())
    assert (won.play().snapshot.state, won.helped) == ("won", True)
    assert path.read_text().startswith(sapper_format.header_lines(won))
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize("is_noted", [True, False])
def test_a_game_dated_in_the_future_is_not_the_one_just_finished(sapper, home, is_noted):
    ahead = replace(record(LOSS), date=datetime.now(UTC) + timedelta(hours=2))
    (home / "games").mkdir(parents=True)
    (home / "games" / "ahead.sapper").write_text(sapper_format.write(ahead))
    assert History(home, never).last_finished() == "ahead"
    in_play = GamesInPlay(home)
    session = in_play.begin(replace(record(), date=datetime.now(UTC)))
    for move in WIN.split():
        session.play(action(move))
    in_play.leave()
    if not is_noted:
        (home / "last-ending.txt").unlink()
    assert (
        sapper("review").out == sapper("review", session.journal.game_id).out != sapper("review", "ahead").out
    )


def test_a_shared_board_that_was_edited_is_not_overwritten(home):
    large = record(layout=Layout(["*" + "." * 199] * 200))
    for _ in range(2):
        text_to_share(large, History(home, never), home, with_result=False)
    [path] = (home / "boards").iterdir()
    board = path.read_text()
    path.write_text("my notes")
    command = text_to_share(large, History(home, never), home, with_result=False)
    [other] = set(path.parent.iterdir()) - {path}
    assert (path.read_text(), other.read_text()) == ("my notes", board)
    assert other.name in command


@pytest.mark.parametrize("put", WAYS)
@pytest.mark.parametrize(
    ("copy", "shown", "kept"),
    [
        pytest.param("1A -1B 1C pause", "1A -1B 1C", ["1A -1B 1C"], id="longer"),
        pytest.param("1A", "1A -1B", ["1A -1B"], id="shorter"),
        pytest.param("1A -1D pause", "1A -1D", ["1A -1D", "1A -1B"], id="diverged"),
    ],
)
def test_reopening_the_current_game_goes_on_from_a_copy_that_has_arrived(home, put, copy, shown, kept):
    game_id = store("1A -1B pause")
    in_play = GamesInPlay(home)
    in_play.reopen(game_id)
    put(file_of(home, game_id), text(copy))
    session = in_play.reopen(game_id)
    assert session is in_play.current
    assert session.snapshot.rows == record(shown).play().snapshot.rows
    in_play.leave()
    assert games(home) == expected(*kept)


def test_a_game_is_still_saved_if_its_copy_goes_away_while_it_is_being_reopened(home):
    game_id = store("1A -1B pause")
    in_play = GamesInPlay(home)
    session = in_play.reopen(game_id)
    fetched = in_play.fetch(game_id)
    file_of(home, game_id).unlink()
    with pytest.raises(SapperError):
        in_play.make_current(fetched)
    session.resume()
    session.play(action("1C"))
    in_play.leave()
    assert [len(moves) for moves in games(home)] == [3]
