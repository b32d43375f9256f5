"""Games for the tests of records, saving and the history."""

from datetime import UTC, datetime, timedelta

from app.store.disk import data_folder
from app.store.games.saves import Saves
from core.game import Game, settings_for
from core.grid import Cell
from core.layout import Layout
from core.moves import Chord, Flag, Reveal, Undo
from core.records.record import Event, Note, Record

NOON = datetime(2026, 3, 14, 12, tzinfo=UTC)
LAYOUT = Layout([".*.*."])  # 3BV 3: each of 1A, 1C and 1E takes a click
WIN, LOSS, BEGUN = "1A 1C 1E", "1A 1B", "1A 1C"


def action(word):
    """`1C` reveals, `-1C` flags, `+1C` chords; or `undo`, or a note."""
    if word == "undo":
        return Undo()
    if word.isalpha():
        return Note(word)
    return {"-": Flag, "+": Chord}.get(word[0], Reveal)(Cell.parse(word.lstrip("+-")))


def record(moves="", *, pace=1000, minute=0, origin="fresh", layout=LAYOUT, settings=None):
    """An event every `pace` ms, in a game that was set up `minute` minutes after noon."""
    return Record(
        settings=settings or settings_for(layout),
        layout=layout,
        events=tuple(Event(pace * at, action(word)) for at, word in enumerate(moves.split())),
        origin=origin,
        date=NOON + timedelta(minutes=minute),
    )


class Player:
    """Plays one game and saves it, as a session does."""

    def __init__(self, record, journal, game=None):
        self.journal, self.game, self.events = journal, game or record.play(), list(record.events)

    @classmethod
    def begin(cls, saves, start=None):
        start = start or record()
        return cls(start, saves.begin(start))

    def play(self, moves, pace=1000):
        for word in moves.split():
            self.make(Event(self.events[-1].at_ms + pace if self.events else 0, action(word)))
        return self

    def make(self, event):
        if not isinstance(event.action, Note):
            self.game.apply(event.action, event.at_ms)
        self.events.append(event)
        self.journal.append(event, self.game.layout)


def store(moves, *, pace=1000, **details):
    """Play a game into the history, and return its id."""
    player = Player.begin(Saves(data_folder(), never), record(**details)).play(moves, pace)
    player.journal.close()
    return player.journal.game_id


def never(warning):
    raise AssertionError(f"unexpected warning: {warning}")


def file_of(home, game_id):
    return home / "games" / f"{game_id}.sapper"


def swept(settings, rng, *, slip):
    """The game of a player who knows the layout, but steps on a mine with chance `slip` at each move."""
    game, events = Game(settings), []
    cells = [Cell(row, column) for row in range(settings.rows) for column in range(settings.columns)]
    rng.shuffle(cells)
    for cell in cells:
        if game.snapshot[cell] == "#" and not game.snapshot.over:
            flags = game.layout and game.layout.is_mine(cell) and rng.random() >= slip
            at_ms = events[-1].at_ms + rng.randrange(100, 900) if events else 0
            events.append(Event(at_ms, Flag(cell) if flags else Reveal(cell)))
            game.apply(events[-1].action, at_ms)
    return Record(settings=settings, layout=game.layout, events=tuple(events), origin="fresh", date=NOON)
