"""Taking an import back, in a data folder that has been merged with another or filed by hand."""

import json
import shutil
from pathlib import Path

import pytest

from tests.support.replays import as_release_1_1_left_it, imported_files, replay_folder
from tests.support.saved_games import WIN, file_of, store


@pytest.fixture
def import_into(sapper, tmp_path, monkeypatch):
    """Imports so many games into a data folder, and returns the names of their records."""

    def run(data_folder, games, first=0):
        replays = replay_folder(tmp_path / f"{games} from {first}", games, first=first)
        with monkeypatch.context() as patch:
            patch.setenv("SAPPER_HOME", str(data_folder))
            number = json.loads(sapper("import", replays, "--json").out)["import"]
        return names_in(data_folder / f"games/imported/{number}")

    return run


@pytest.fixture
def undo(sapper):
    return lambda *number: json.loads(sapper("import", "--undo", *number, "--json").out)


def names_in(folder):
    return {path.name for path in folder.rglob("*.sapper")}


def merge(source, target):
    shutil.copytree(source, target, dirs_exist_ok=True)


@pytest.mark.parametrize("part", ["games", "."])
@pytest.mark.parametrize("number", [[1], []])
def test_each_of_two_merged_imports_is_taken_back_alone(
    sapper, import_into, undo, home, tmp_path, part, number
):
    theirs = import_into(tmp_path / "laptop", 4, first=3)
    import_into(home, 3)
    merge(tmp_path / "laptop" / part, home / part)
    assert undo(*number)["games"] == 3
    assert names_in(home) == theirs
    assert "there is no import 1" in sapper("import", "--undo", 1).err
    assert undo(2)["games"] == 4
    assert [path.name for path in (home / "games/imported").iterdir()] == ["seen"]


def test_a_game_that_both_imports_added_stays_until_both_are_taken_back(import_into, undo, home, tmp_path):
    import_into(home, 2)
    theirs = import_into(tmp_path / "laptop", 2, first=1)
    merge(tmp_path / "laptop/games", home / "games")
    answer = undo(1)
    assert (answer["games"], answer["kept"], names_in(home)) == (1, 1, theirs)
    assert (undo(2)["games"], names_in(home)) == (2, set())


def test_a_record_that_has_changed_since_stays(sapper, import_into, home):
    import_into(home, 3)
    edited = imported_files()[0]
    edited.write_text(edited.read_text().replace("Ann", "Anne"))
    assert sapper("import", "--undo").out.splitlines() == [
        "Took back import 1: 2 games.",
        "Kept 1 game that changed since, or that another import added too.",
    ]
    assert imported_files() == [edited]


@pytest.mark.parametrize("is_old", [False, True])
def test_the_players_own_files_among_the_imports_stay(sapper, import_into, undo, home, is_old):
    import_into(home, 2)
    imports = home / "games/imported"
    if is_old:
        as_release_1_1_left_it(imports / "1")
    (imports / "2021").mkdir()
    own = [
        imported_files()[0].rename(imports / "2021" / imported_files()[0].name),
        file_of(home, store(WIN)).rename(imports / "2021/best.sapper"),
        file_of(home, store(WIN)).rename(imports / "1/mine.sapper"),
        shutil.copy(imports / "1/mine.sapper", imports / "1/.notes.draft"),
    ]
    assert (undo()["import"], [path.exists() for path in own]) == (1, [True] * 4)
    assert "no import to take back" in sapper("import", "--undo", 2021).err
    assert len(import_into(home, 1, first=5)) == 1
    assert undo()["import"] == 2


def test_an_import_with_no_log_is_moved_aside_and_never_over_another(sapper, import_into, undo, home):
    for first, place in ((0, "import-1"), (3, "import-1-2")):
        names = import_into(home, 3, first)
        as_release_1_1_left_it(home / "games/imported/1")
        assert sapper("import", "--undo").out.endswith(f"now in {home / 'set-aside' / place}\n")
        assert (names_in(home / "set-aside" / place), imported_files()) == (names, [])


def test_an_import_with_no_log_leaves_a_merged_one_alone(import_into, undo, home, tmp_path):
    mine = import_into(home, 3)
    as_release_1_1_left_it(home / "games/imported/1")
    theirs = import_into(tmp_path / "laptop", 4, first=3)
    merge(tmp_path / "laptop/games", home / "games")
    assert names_in(Path(undo(1)["moved_to"])) == mine
    assert names_in(home / "games") == theirs


def test_an_import_with_a_damaged_label_can_be_taken_back(sapper, import_into, home):
    import_into(home, 3)
    as_release_1_1_left_it(home / "games/imported/1")
    (home / "games/imported/1/import.json").write_text("[")
    assert sapper("import", "--list").out == " 1  3 games\n"
    assert (sapper("import", "--undo").status, imported_files()) == (0, [])


def test_a_damaged_log_deletes_only_what_it_still_names(import_into, undo, home):
    import_into(home, 3)
    (log,) = home.glob("games/imported/1/*.jsonl")
    _, first, second, third, _ = log.read_text().splitlines()
    log.write_text("\n".join(["[]", first, second, third[:-9]]))
    assert undo()["games"] == 2
    assert names_in(home) == {json.loads(third)["name"]}
