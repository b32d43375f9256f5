import errno
import os
import shutil
from dataclasses import replace

import pytest

from app.store.disk import data_folder
from app.store.games.saves import Saves
from app.store.history.history import History
from core.errors import SapperError
from core.formats import sapper
from core.settings import Settings
from tests.support.needs import needs_links
from tests.support.saved_games import BEGUN, LOSS, WIN, Player, file_of, never, record, store

SEEDED = record(layout=None, settings=Settings(2, 6, 3, seed=3, first_click="safe"))


@pytest.fixture
def warnings():
    return []


@pytest.fixture
def saves(warnings):
    return Saves(data_folder(), warnings.append)


class Disk:
    """Has room for so many more bytes."""

    def __init__(self, monkeypatch):
        self.room, self.writes, self._write = 10**9, 0, os.write
        monkeypatch.setattr(os, "write", self.write)

    def write(self, descriptor, data):
        if not self.room:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        written = self._write(descriptor, data[: self.room])
        self.room, self.writes = self.room - written, self.writes + 1
        return written


@pytest.fixture
def disk(monkeypatch):
    return Disk(monkeypatch)


def left(moves, start=None):
    player = Player.begin(Saves(data_folder(), never), start).play(moves)
    player.journal.leave()
    return player


def test_a_game_with_no_event_touches_no_disk(saves, home):
    saves.begin(record()).leave()
    assert saves.resume() is None
    assert not home.exists()


def test_each_event_is_one_write_and_is_on_disk_at_once(saves, disk):
    player = Player.begin(saves, SEEDED)
    for count, move in enumerate(["-2F", "1A", "pause"], 1):
        player.play(move)
        saved = saves.read(player.journal.game_id)
        assert saved == replace(SEEDED, layout=player.game.layout, events=tuple(player.events))
        assert disk.writes == count


def test_a_game_may_begin_with_moves_already_made(saves):
    player = Player.begin(saves, record(BEGUN)).play("1E")
    assert saves.read(player.journal.game_id) == record(WIN)


def test_a_game_that_was_left_is_resumed_again_and_again(saves):
    game_id = left("1A").journal.game_id
    saves.resume()[1].leave()
    Player(*saves.resume()).play("1C").journal.leave()
    resumed, journal, _ = saves.resume()
    assert (resumed, journal.game_id) == (record(BEGUN), game_id)


@pytest.mark.parametrize("moves", [WIN, LOSS])
def test_a_finished_game_is_not_resumed_nor_is_an_older_one(saves, moves):
    older = left(BEGUN).journal.game_id
    left(moves)
    assert saves.resume() is None
    assert saves.resume() is None
    assert saves.reopen(older)[0] == record(BEGUN)


def test_a_loss_that_was_undone_is_resumed(saves):
    Player(*saves.reopen(store(LOSS))).play("undo").journal.leave()
    assert saves.resume()[0] == record("1A 1B undo")


def test_a_replaced_game_stays_in_the_history_only(saves):
    game_id = store(BEGUN)
    assert saves.resume() is None
    Player(*saves.reopen(game_id)).play("1E").journal.close()
    assert saves.read(game_id) == record(WIN)


def test_only_the_first_way_of_ending_counts(saves):
    player = left("1A")
    player.journal.close()
    player.play("1C").journal.leave()
    assert saves.resume()[0] == record("1A")


def test_a_game_is_never_shared(saves):
    game_id = left(BEGUN).journal.game_id
    _, journal, _ = saves.resume()
    other = Saves(data_folder(), never)
    assert other.resume() is None
    with pytest.raises(SapperError, match="another Sapper"):
        other.reopen(game_id)
    journal.leave()
    assert other.resume()[1].game_id == game_id


def test_another_sappers_new_game_does_not_unlock_this_one(saves):
    player = Player.begin(saves).play("1A")
    store(WIN)
    player.play("1C").journal.leave()
    assert saves.resume()[0] == record(BEGUN)


def test_of_two_games_left_the_one_played_last_is_resumed(saves, home):
    first, second = Player.begin(saves).play("1A"), Player.begin(saves).play("1C")
    first.journal.leave()
    second.journal.leave()
    os.utime(file_of(home, second.journal.game_id), (1, 1))
    assert saves.resume()[1].game_id == first.journal.game_id


def test_what_start_up_looks_through_does_not_grow(home):
    for _ in range(10):
        left(BEGUN)
    assert len(list((home / "playing").iterdir())) == 1


@pytest.mark.parametrize("tail", [b"", b"\0" * 64], ids=["cut", "power cut"])
def test_a_game_cut_at_any_byte_goes_on_from_its_last_whole_move(saves, warnings, home, tail, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: None)
    player = left("-2F 1A -2F", SEEDED)
    path = file_of(home, player.journal.game_id)
    whole = path.read_bytes()
    for cut in range(whole.index(b"events:") + 7, len(whole) + 1):
        path.write_bytes(whole[:cut] + tail)
        resumed = Player(*saves.resume())
        assert len(resumed.events) == whole[:cut].count(b"2F flag") + whole[:cut].count(b"1A reveal")
        for event in player.events[len(resumed.events) :]:
            resumed.make(event)
        resumed.play("pause").journal.leave()
        saved = saves.read(player.journal.game_id)
        assert (saved.layout, saved.events[:-1]) == (player.game.layout, tuple(player.events))
    assert warnings == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_game_that_an_editor_saved_goes_on(saves, home, encoding, newline):
    game_id = left(BEGUN).journal.game_id
    path = file_of(home, game_id)
    path.write_text(path.read_text(), encoding, newline=newline)
    Player(*saves.resume()).play("1E").journal.leave()
    assert saves.read(game_id) == record(WIN)
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda data: data.replace(b"1A reveal", b"1A rev#al"), "line 14"),
        (lambda data: data.replace(b"sapper 3", b"sapper 99"), "newer Sapper"),
        (lambda data: data[:20], "cut off"),
        (lambda data: bytes(range(256)), "not text"),
    ],
)
def test_a_damaged_or_newer_file_is_named_once_and_left_untouched(saves, warnings, home, spoil, reason):
    game_id = left(BEGUN).journal.game_id
    path = file_of(home, game_id)
    path.write_bytes(spoilt := spoil(path.read_bytes()))
    assert saves.resume() is None
    with pytest.raises(SapperError, match=reason):
        saves.reopen(game_id)
    assert saves.resume() is None
    [warning] = warnings
    assert path.name in warning and reason in warning
    left("1A")
    assert saves.resume()[0] == record("1A")
    assert path.read_bytes() == spoilt


@pytest.mark.parametrize("lose", [os.unlink, lambda path: os.truncate(path, 0)])
def test_a_deleted_or_empty_file_is_passed_over_in_silence(home, lose):
    lose(file_of(home, left(BEGUN).journal.game_id))
    assert Saves(data_folder(), never).resume() is None
    assert History(data_folder(), never).find(limit=5).games == []


def test_a_disk_that_fills_at_any_byte_warns_once_and_saving_catches_up(disk, home):
    for room in range(len(sapper.write(record(BEGUN)))):
        warnings, disk.room = [], room
        saves = Saves(data_folder(), warnings.append)
        player = Player.begin(saves).play(BEGUN)
        assert sapper.write(record(BEGUN))[:room] == file_of(home, player.journal.game_id).read_text()
        disk.room = 10**9
        player.play("1E")
        assert saves.read(player.journal.game_id) == record(WIN)
        assert len(warnings) == 1 and "no space left" in warnings[0]
        player.journal.close()


def test_leaving_tries_once_more_to_save(saves, disk):
    disk.room = 0
    player = Player.begin(saves).play(BEGUN)
    disk.room = 10**9
    player.journal.leave()
    assert saves.resume()[0] == record(BEGUN)


def test_many_games_on_a_full_disk_give_one_warning_and_leave_no_stumps(saves, warnings, disk, home):
    for _ in range(3):
        disk.room = 20
        Player.begin(saves).play(WIN).journal.close()
    assert len(warnings) == 1
    assert list(home.rglob("*.sapper")) == []


def test_a_full_disk_does_not_harm_a_cut_record_that_is_being_mended(saves, warnings, home, monkeypatch):
    def fail(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    path = file_of(home, left(BEGUN).journal.game_id)
    path.write_bytes(cut := path.read_bytes()[:-3] + b"\0")
    monkeypatch.setattr(os, "replace", fail)
    Player(*saves.resume()).play("1C 1E").journal.leave()
    assert path.read_bytes() == cut
    assert list(path.parent.iterdir()) == [path]
    assert len(warnings) == 1


@pytest.mark.parametrize("name", ["", "games", "playing"])
def test_a_folder_that_cannot_be_made_warns_once_and_saving_catches_up(saves, warnings, home, name):
    obstacle = home / name
    obstacle.parent.mkdir(exist_ok=True)
    obstacle.touch()
    assert saves.resume() is None
    Player.begin(saves).play(LOSS).journal.close()
    player = Player.begin(saves).play(BEGUN)
    assert History(data_folder(), never).boards() == []
    obstacle.unlink()
    assert saves.read(player.play("1E").journal.game_id) == record(WIN)
    assert len(warnings) == 1 and str(home) in warnings[0]


def test_two_who_reopened_one_game_without_a_lock_both_keep_their_moves(saves, home):
    game_id = store("1A")
    (home / "playing").rmdir()
    (home / "playing").touch()
    first, second = Player(*saves.reopen(game_id)), Player(*saves.reopen(game_id))
    (home / "playing").unlink()
    first.play("1C 1E").journal.close()
    second.play("1B").journal.close()
    assert (saves.read(game_id), saves.read(second.journal.game_id)) == (record(WIN), record(LOSS))


@pytest.mark.skipif(os.name != "posix", reason="Windows does not delete a file that is open")
def test_a_game_whose_folder_is_deleted_in_play_is_saved_again(saves, home):
    player = Player.begin(saves).play("1A")
    shutil.rmtree(home)
    player.play("1C").journal.leave()
    assert saves.read(player.journal.game_id) == record(BEGUN)


@needs_links
def test_a_file_of_the_store_is_known_by_any_path(saves, home, tmp_path, monkeypatch):
    game_id = store(WIN)
    path = file_of(home, game_id)
    (tmp_path / "link").symlink_to(path)
    monkeypatch.chdir(path.parent)
    assert saves.id_of(tmp_path / "link") == saves.id_of(path.relative_to(path.parent)) == game_id
    assert saves.id_of(shutil.copy(path, tmp_path / "copy.sapper")) is None


@pytest.mark.parametrize("game_id", ["../elsewhere", "/elsewhere", "%2E%2E/elsewhere", "a%00", "missing"])
def test_a_wrong_id_is_refused(saves, game_id):
    for attempt in (saves.read, saves.reopen):
        with pytest.raises(SapperError):
            attempt(game_id)
