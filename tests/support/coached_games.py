"""Records of games for the coach's tests and benchmark."""

from dataclasses import replace
from datetime import UTC, datetime
from random import Random

from app.store.disk import data_folder
from app.store.games.saves import Saves
from core.game import Game, settings_for
from core.grid import Cell
from core.layout import Layout
from core.moves import Chord, Flag, Reveal, Undo
from core.records.record import Event, Note, Record
from core.solver.probability import analyse


def scripted(layout, *moves, start=None, **fields):
    """`2B` reveals, `-2B` flags and `+2B` chords. Each takes 100 ms, and a number waits that much longer."""
    layout = Layout(layout.split("/"))
    events, at_ms = [], 0
    for move in moves:
        if isinstance(move, int):
            at_ms += move
            continue
        events.append(Event(at_ms, move if isinstance(move, Note) else _parsed(move)))
        at_ms += 100
    settings = fields.pop("settings", None) or settings_for(layout, start and Cell.parse(start))
    return Record(settings=settings, layout=layout, events=tuple(events), **fields)


def _parsed(text):
    if text == "undo":
        return Undo()
    return {"-": Flag, "+": Chord}.get(text[0], Reveal)(Cell.parse(text.lstrip("+-")))


def flailing(settings, clicks):
    """Reveals, flags and chords at random, and takes back every loss."""
    random, game, events = Random(settings.seed), Game(settings), []
    for at_ms in range(0, 100 * clicks, 100):
        cell = Cell(random.randrange(settings.rows), random.randrange(settings.columns))
        move = Chord(cell) if game.snapshot[cell].isdigit() else random.choice([Reveal, Flag])(cell)
        events.append(Event(at_ms, Undo() if game.snapshot.state == "lost" else move))
        game.apply(events[-1].action, at_ms)
    return Record(settings=settings, layout=game.layout, events=tuple(events), origin="fresh")


def lucky(settings, most=10**9):
    """Reveals what is proven, a cell a move. Where it must guess it peeks, so that it wins."""
    game, events = Game(settings), []
    cells = [settings.grid.middle]
    while not game.snapshot.over and len(events) < most:
        for cell in cells:
            if game.snapshot[cell] == "#":
                events.append(Event(300 * len(events), Reveal(cell)))
                game.apply(events[-1].action, events[-1].at_ms)
        analysis = analyse(game.snapshot.position)
        clear = (cell for cell in game.snapshot.cells_showing("#") if not game.layout.is_mine(cell))
        cells = analysis.safe or [min(clear, key=analysis.chance, default=None)]
    return Record(settings=settings, layout=game.layout, events=tuple(events[:most]), origin="fresh")


def saved(record):
    """Puts the game in the history, and returns its id."""
    journal = Saves(data_folder(), print).begin(replace(record, events=(), date=datetime.now(UTC)))
    for event in record.events:
        journal.append(event, record.layout)
    journal.close()
    return journal.game_id
