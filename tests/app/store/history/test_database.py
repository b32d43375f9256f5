import sqlite3
import tempfile
from functools import partial

import pytest

from app.store.history.database import CachedDatabase
from tests.support.saved_games import WIN, store

TABLES = "CREATE TABLE games (name)"


class OldConnection(sqlite3.Connection):
    def __getattribute__(self, name):
        if name in ("serialize", "deserialize"):
            raise AttributeError(name)
        return super().__getattribute__(name)


@pytest.fixture
def old_sqlite(monkeypatch):
    monkeypatch.setattr(sqlite3, "connect", partial(sqlite3.connect, factory=OldConnection))


def add(path, name):
    database = CachedDatabase(path, TABLES)
    with database.open() as connection:
        connection.execute("INSERT INTO games VALUES (?)", (name,))
    database.save()


def test_a_cache_passes_between_sqlites_with_and_without_serialize(tmp_path, old_sqlite, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sqlite3, "connect", sqlite3.connect.func)
        add(tmp_path / "cache", "first")
    add(tmp_path / "cache", "second")
    monkeypatch.setattr(sqlite3, "connect", sqlite3.connect.func)
    rows = CachedDatabase(tmp_path / "cache", TABLES).open().execute("SELECT name FROM games")
    assert [row["name"] for row in rows] == ["first", "second"]


def test_the_history_works_without_serialize_even_with_no_temporary_folder(sapper, old_sqlite, monkeypatch):
    store(WIN)
    assert len(sapper("games", "--csv").out.splitlines()) == 2
    store(WIN)
    monkeypatch.setattr(tempfile, "tempdir", "no such folder")
    assert len(sapper("games", "--csv").out.splitlines()) == 3


def test_a_closed_database_opens_again_from_its_file(tmp_path):
    database = CachedDatabase(tmp_path / "cache", TABLES)
    first = database.open()
    with first:
        first.execute("INSERT INTO games VALUES ('saved')")
    database.save()
    database.close()
    assert database.open() is not first
    assert [row["name"] for row in database.open().execute("SELECT name FROM games")] == ["saved"]
