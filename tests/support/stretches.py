"""A small win with a missed chord, for the tests of stretches.

After 3D the board is as below, and a flag on 2A and a chord on 2B would open 1A, 1B and 1C.

    ######
    #1113#
    11001#
    00001#
    00001#
"""

from core.budget import Budget
from core.coach.stretches.cutting import cut_stretches
from core.coach.stretches.kind import StretchKind
from core.records.record import Note
from tests.support.coached_games import scripted

LAYOUT = "...*.*/*....*/....../....../.....*"


def won(*moves):
    """Return the win that has these moves after its opening. They must open 1A, 1B and 1C."""
    return scripted(LAYOUT, "3D", *moves, Note.PAUSE, "1E", "3F", "4F", origin="fresh")


def missed_chord():
    """Return the win in which the three cells took 1.5 s and three clicks."""
    return won(400, "1C", 400, "1B", 400, "1A")


def chord_stretch():
    [stretch] = cut_stretches(missed_chord(), StretchKind.CHORDS, Budget())
    return stretch
