"""`sapper import` with no path, and importing a folder again."""

import json
import os
import shutil
from time import time

import pytest

from app.store.imports import readers
from app.store.imports.batches import BatchWriter
from tests.support.formats import evf, evfs
from tests.support.needs import needs_arrival_times
from tests.support.replays import as_release_1_1_left_it, imported_files, replay_folder


@pytest.fixture
def folder(tmp_path):
    return replay_folder(tmp_path / "replays", 2)


@pytest.fixture
def run_import(sapper):
    return lambda *arguments: json.loads(sapper("import", *arguments, "--json").out)


@pytest.fixture
def files_read(monkeypatch):
    names = []
    read_bytes = readers.read_bytes
    monkeypatch.setattr(
        readers, "read_bytes", lambda path: names.append(os.path.split(path)[1]) or read_bytes(path)
    )
    return names


def own_games(sapper):
    return len(json.loads(sapper("games", "--json").out)["games"])


def test_new_games_come_from_each_folder_as_whose_they_were_and_go_back_together(sapper, folder):
    sapper("import", replay_folder(folder / "friend", 1, first=10))
    sapper("import", folder, "--as-me")
    replay_folder(folder, 2, first=2)
    replay_folder(folder / "friend", 1, first=11)
    assert sapper("import").out == (
        "Imported 3 games, 2 of them as your own.\nTo take this back: sapper import --undo 3\n"
    )
    assert (own_games(sapper), len(imported_files())) == (4, 6)
    sapper("import", "--undo")
    assert sapper("import")[:2] == (0, f"No new games in {folder} and {folder / 'friend'}\n")
    replay_folder(folder, 1, first=4)
    sapper("import")
    assert (own_games(sapper), len(imported_files())) == (3, 4)


def test_only_new_and_changed_files_are_read(run_import, folder, files_read):
    run_import(folder)
    replay_folder(folder, 1, first=2)
    os.utime(folder / "000.rawvf", (1, 1))
    files_read.clear()
    assert run_import()["imported"] == 1
    assert run_import(folder)["duplicates"] == run_import()["duplicates"] == 3
    assert files_read == ["000.rawvf", "002.rawvf"]


def test_a_deleted_game_stays_out_under_any_name_until_its_folder_is_named(sapper, run_import, folder):
    run_import(folder)
    imported_files()[0].unlink()
    assert run_import()["imported"] == 0
    shutil.copytree(folder, folder / "backup")
    assert "Left out 1 game that you deleted" in sapper("import").out
    assert run_import(folder)["imported"] == 1


def test_games_that_were_deleted_with_their_imports_folder_stay_out(run_import, folder, home):
    run_import(folder)
    shutil.rmtree(home / "games/imported/1")
    replay_folder(folder, 1, first=2)
    assert run_import()["imported"] == 1


def test_a_folder_whose_import_was_taken_back_is_left_alone(sapper, run_import, folder):
    run_import(folder)
    run_import(folder)
    replay_folder(folder, 1, first=2)
    run_import()
    run_import("--undo", 1)
    replay_folder(folder, 1, first=3)
    outcome = sapper("import")
    assert (outcome.status, len(imported_files())) == (2, 1)
    assert "no folder has been imported yet" in outcome.err


def test_a_folder_that_gave_nothing_at_first_is_looked_in_but_that_of_a_single_file_is_not(
    sapper, folder, tmp_path
):
    (tmp_path / "empty").mkdir()
    sapper("import", folder / "000.rawvf")
    sapper("import", tmp_path / "empty", "--as-me")
    replay_folder(tmp_path / "empty", 1, first=5)
    assert sapper("import").out.startswith("Imported 1 game, as your own.")


def test_a_run_that_adds_nothing_does_not_change_whose_a_folder_is(sapper, folder):
    sapper("import", folder, "--as-me")
    sapper("import", folder)
    replay_folder(folder, 1, first=2)
    sapper("import")
    assert own_games(sapper) == 3
    assert sapper("import", "--as-me").status == 2


def test_a_folder_that_is_gone_is_named_and_is_looked_in_when_it_is_back(
    sapper, run_import, folder, tmp_path
):
    run_import(folder)
    folder.rename(tmp_path / "unplugged")
    assert sapper("import")[:2] == (1, f"Not on this computer now: {folder}\n")
    other = replay_folder(tmp_path / "other", 1, first=5)
    run_import(other)
    answer = run_import()
    assert (answer["folders"], answer["missing_folders"]) == ([str(other)], [str(folder)])
    replay_folder((tmp_path / "unplugged").rename(folder), 1, first=2)
    assert run_import()["imported"] == 1


def test_a_refused_file_is_named_once_and_imported_when_it_is_whole(sapper, run_import, folder):
    whole = (folder / "001.rawvf").read_text()
    (folder / "001.rawvf").write_text(whole.partition("Events:")[0])
    assert len(run_import(folder)["refused"]) == 1
    outcome = sapper("import")
    assert outcome.err == "" and "Still cannot read 1 file" in outcome.out
    assert len(run_import(folder)["refused"]) == 1
    (folder / "001.rawvf").write_text(whole)
    assert run_import()["imported"] == 1


def test_a_game_with_no_ending_waits_while_its_file_may_be_growing(sapper, run_import, folder, tmp_path):
    run_import(folder)
    sapper("convert", replay_folder(tmp_path / "new", 1, first=2) / "002.rawvf", tmp_path / "whole.sapper")
    lines = (tmp_path / "whole.sapper").read_text().splitlines(keepends=True)
    (folder / "new.sapper").write_text("".join(lines[:-1]))
    answer = run_import()
    assert (answer["imported"], answer["unfinished_files"]) == (0, 1)
    os.utime(folder / "new.sapper", (time() - 100, time() - 100))
    assert run_import()["imported"] == 1


def test_an_update_that_stopped_within_a_set_goes_on_as_the_same_import(
    sapper, run_import, folder, monkeypatch
):
    pytest.importorskip("ms_toollib")
    run_import(folder)
    slower = evf().replace((1540).to_bytes(3), (1900).to_bytes(3))
    (folder / "set.evfs").write_bytes(evfs(evf(), slower))
    add = BatchWriter.add

    def add_and_stop(*arguments):
        add(*arguments)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(BatchWriter, "add", add_and_stop)
        assert sapper("import").status == 130
    assert run_import()["imported"] == 1
    assert [(each["games"], each["finished"]) for each in run_import("--list")["imports"]] == [(2, True)] * 2


@pytest.fixture
def imported_by_1_1(sapper, folder, home):
    sapper("import", folder, "--as-me")
    as_release_1_1_left_it(home / "games/imported/1")
    imported_files()[0].unlink()


@needs_arrival_times
def test_an_import_of_1_1_goes_on_without_its_deleted_game(imported_by_1_1, sapper, folder, home):
    os.utime(home / "games/imported/1/import.json", ns=(0, (folder / "001.rawvf").stat().st_ctime_ns))
    replay_folder(folder, 2, first=2)
    os.utime(folder / "003.rawvf", (1, 1))  # an old replay that was copied in
    assert sapper("import").out.splitlines()[:2] == [
        "Imported 2 games, as your own.",
        "Left out 1 game that you deleted or took back.",
    ]


def test_a_game_deleted_from_an_import_of_1_1_stays_out_after_a_restore(imported_by_1_1, run_import, folder):
    backup = folder.rename(folder.with_name("backup"))
    shutil.copytree(backup, folder)
    assert run_import()["imported"] == 0


def test_an_import_of_1_1_that_was_taken_back_stays_out(imported_by_1_1, sapper):
    sapper("import", "--undo")
    assert sapper("import").status == 2


def test_damaged_lines_in_what_was_seen_are_passed_over(run_import, folder, home):
    run_import(folder)
    (log,) = home.glob("games/imported/seen/*.jsonl")
    log.write_text('{"games": 1}\n{"folders": [1]}\n{"size": [], "path": 1}\n' + log.read_text() + '{"pa')
    assert run_import()["duplicates"] == 2
