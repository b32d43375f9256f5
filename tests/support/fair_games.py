"""Games under fair and strict play, and the rules of docs/solver.md by brute force."""

from itertools import product

from core import Cell, Chord, Flag, Game, Layout, Reveal, Settings, analyse, best_move
from core.records.record import Event, Record
from tests.support import oracle
from tests.support.positions import every_layout

#   ###201###    This is what 4A opens. 1A and 1B are a 50/50 that nothing can resolve, with the mine on 1A.
#   13#202###    1C is a proven mine, and 2G is proven safe.
#   011101###    So 1H is a needless guess. It has no mine.
#   000001###
FIFTY_FIFTY = ("*.*...*..", "..*......", "......*..", "........*")


def game_on(rows, *opened, seed=0, **switches):
    """A game on this layout, with these cells revealed."""
    layout = Layout(rows)
    game = Game(Settings(*layout.grid, layout.mines, seed, first_click="any", **switches), layout)
    for name in opened:
        game.apply(Reveal(Cell.parse(name)))
    return game


def mines_of(layout):
    return frozenset(Cell(*cell) for cell in oracle.cells(layout.rows) if layout.is_mine(Cell(*cell)))


def fits(layout, position):
    numbers = [cell for cell in oracle.cells(position.rows) if position[Cell(*cell)].isdigit()]
    return len(mines_of(layout)) == position.mines and all(
        not layout.is_mine(Cell(*cell)) and oracle.number(layout.rows, cell) == int(position[Cell(*cell)])
        for cell in numbers
    )


def plain_kind(position, cells):
    """The kind of move, and whether a sealed region decided it, from a list of every layout."""
    layouts, grid = every_layout(position), position.grid
    covered = {Cell(*cell) for cell in oracle.cells(position.rows) if position[Cell(*cell)] == "#"}
    mined, safe = frozenset.intersection(*layouts), covered.difference(*layouts)
    guessed = set(cells) - safe
    if guessed & mined or not guessed:
        return "MINE" if guessed else "SAFE", False
    if len(guessed) > 1 or not safe:
        return "NEEDLESS" if len(guessed) > 1 else "FORCED", False
    region = list(guessed)
    for cell in region:
        numbers = [other for other in grid.around(cell) if position[other].isdigit()]
        joined = {other for middle in (cell, *numbers) for other in grid.around(middle)}
        region += joined & covered - mined - set(region)
    sealed = not safe.intersection(region) and len({len(each.intersection(region)) for each in layouts}) == 1
    return "FORCED" if sealed else "NEEDLESS", sealed


def careless_move(seen, chance):
    """Any reveal or flag, or now and then a chord."""
    cells = [Cell(*place) for place in product(*map(range, seen.grid))]
    chords = [cell for cell in cells if seen.chord_targets(cell)]
    if chords and chance.random() < 0.4:
        return Chord(chance.choice(chords))
    return chance.choice([Reveal, Reveal, Flag])(chance.choice([c for c in cells if not seen[c].isdigit()]))


def solver_moves(game):
    """Yield the solver's moves, for the caller to apply."""
    yield Reveal(game.settings.grid.middle)
    while not game.snapshot.over:
        analysis = analyse(game.snapshot.position)
        for cell in analysis.safe or [best_move(analysis).cell]:
            if game.snapshot[cell] == "#":
                yield Reveal(cell)


def recorded(game, moves, **details):
    """Play the moves a second apart, and return the record with its new deals."""
    events = []
    for number, move in enumerate(moves):
        ruling = game.rule_on(move)
        game.apply(move, 1000 * number, ruling=ruling)
        events += [Event(1000 * number, action) for action in (ruling.deal, move) if action]
    return Record(settings=game.settings, layout=game.first_layout, events=tuple(events), **details)
