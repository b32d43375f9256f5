from app.wording.game import cause_of_loss
from core.grid import Cell
from core.moves import Chord
from core.records.record import Event, Record
from core.settings import Settings
from core.snapshot import Snapshot
from core.symbols import HIT, MINE, WRONG_FLAG


def test_three_wrong_flags_are_listed_as_a_sentence_would():
    end = Snapshot(rows=(WRONG_FLAG * 3, "#3#", HIT + MINE * 2), mines=3, state="lost")
    record = Record(settings=Settings(3, 3, 3, first_click="safe"), events=(Event(0, Chord(Cell(1, 1))),))
    assert cause_of_loss(record, end) == "The chord on 2B hit 3A: the flags on 1A, 1B and 1C were wrong."
