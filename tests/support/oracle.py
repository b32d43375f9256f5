"""A plain, exact judge of Minesweeper boards, in whole numbers and fractions.

A position is a list of rows: digits are open, anything else is covered.
A layout is a list of rows: `*` is a mine. Cells are (row, column) from 0.

    oracle.py '3 01##/01##/12##/####'
"""

import sys
from collections import Counter
from fractions import Fraction
from itertools import product
from math import comb

IDEAS = ["one number", "1-1", "1-2", "1-2-1", "1-2-2-1", "two numbers", "chain", "mine count"]


def cells(grid):
    return [(r, c) for r in range(len(grid)) for c in range(len(grid[0]))]


def around(grid, cell):
    row, column = cell
    return [
        (r, c)
        for r in range(max(row - 1, 0), min(row + 2, len(grid)))
        for c in range(max(column - 1, 0), min(column + 2, len(grid[0])))
        if (r, c) != cell
    ]


def number(layout, cell):
    return sum(layout[r][c] == "*" for r, c in around(layout, cell))


def reveal(layout, view, cell):
    """Open a safe cell of `view` (a list of lists) in place, flooding from zeros."""
    pending = [cell]
    while pending:
        r, c = pending.pop()
        if not view[r][c].isdigit():
            view[r][c] = str(number(layout, (r, c)))
            if view[r][c] == "0":
                pending += around(layout, (r, c))


def _clues(position):
    """Each number with its covered neighbours."""
    return [
        (int(position[r][c]), [(y, x) for y, x in around(position, (r, c)) if not position[y][x].isdigit()])
        for r, c in cells(position)
        if position[r][c].isdigit()
    ]


def _settle(clues):
    """Apply the one-number rules. Returns the cells decided (1 is a mine) and the clues left."""
    known = {}
    while True:
        before, left = len(known), []
        for need, group in clues:
            need -= sum(known.get(cell, 0) for cell in group)
            group = [cell for cell in group if cell not in known]
            if not 0 <= need <= len(group):
                raise ValueError("no layout fits")
            if need in (0, len(group)):
                known.update(dict.fromkeys(group, int(need > 0)))
            else:
                left.append((need, group))
        clues = left
        if len(known) == before:
            return known, clues


def _sweep_order(clues):
    """Order cells so that few clues are half finished at any point."""
    order, seen, left = [], set(), [set(group) for _, group in clues]
    while left:
        group = min(left, key=lambda g: (not g & seen, len(g - seen)))
        left.remove(group)
        order += sorted(group - seen)
        seen |= group
    return order


def probabilities(position, mines):
    """The chance of a mine in each covered cell. Raises ValueError if no layout fits."""
    known, clues = _settle(_clues(position))
    mines -= sum(known.values())
    order = _sweep_order(clues)
    place = {cell: i for i, cell in enumerate(order)}
    inner = [
        (r, c)
        for r, c in cells(position)
        if not position[r][c].isdigit() and (r, c) not in known and (r, c) not in place
    ]
    touching = [[] for _ in order]
    for index, (_, group) in enumerate(clues):
        for cell in group:
            touching[place[cell]].append((index, sum(place[other] > place[cell] for other in group)))

    def step(i, state, mine):
        needs, used = list(state[0]), state[1] + mine
        for index, later in touching[i]:
            needs[index] -= mine
            if not 0 <= needs[index] <= later:
                return None
        return bytes(needs), used

    layers = [Counter({(bytes(need for need, _ in clues), 0): 1})]
    for i in range(len(order)):
        layer = Counter()
        for state, ways in layers[i].items():
            for mine in (0, 1):
                if after := step(i, state, mine):
                    layer[after] += ways
        layers.append(layer)

    ahead = {state: comb(len(inner), mines - state[1]) if state[1] <= mines else 0 for state in layers[-1]}
    total = sum(layers[-1][state] * ways for state, ways in ahead.items())
    if not total:
        raise ValueError("no layout fits")
    result = {cell: Fraction(mine) for cell, mine in known.items()}
    if inner:
        expected = sum(layers[-1][state] * ways * (mines - state[1]) for state, ways in ahead.items())
        result.update(dict.fromkeys(inner, Fraction(expected, total * len(inner))))
    for i in reversed(range(len(order))):
        mined = {state: ahead.get(step(i, state, 1), 0) for state in layers[i]}
        result[order[i]] = Fraction(sum(layers[i][state] * ways for state, ways in mined.items()), total)
        ahead = {state: ways + ahead.get(step(i, state, 0), 0) for state, ways in mined.items()}
    return result


def is_no_guess(layout, start):
    """Whether logic alone, with the mine count, clears the layout from `start`."""
    if layout[start[0]][start[1]] == "*":
        return False
    mines = sum(row.count("*") for row in layout)
    view = [["#"] * len(row) for row in layout]
    safe = [start]
    while safe:
        for cell in safe:
            reveal(layout, view, cell)
        safe = [cell for cell, mine in _settle(_clues(view))[0].items() if not mine]
        safe = safe or [cell for cell, chance in probabilities(view, mines).items() if chance == 0]
    return sum(row.count("#") for row in view) == mines


def _compare(clues):
    """The cells that two numbers decide: where one needs more than the other by all its own cells."""
    known = {}
    for need, group in clues:
        for other_need, other in clues:
            own, theirs = set(group) - set(other), set(other) - set(group)
            if len(own) < len(group) and need - other_need == len(own):
                known |= dict.fromkeys(own, 1) | dict.fromkeys(theirs, 0)
    return known


def _named_pair(numbers, heavy, light):
    """The name of what two numbers decide, and the cells. `numbers` maps each to its need and its cells."""
    (need, group), (other_need, other) = numbers[heavy], numbers[light]
    decided = dict.fromkeys(group - other, 1) | dict.fromkeys(other - group, 0)
    down, across = heavy[0] - light[0], heavy[1] - light[1]
    if abs(down) + abs(across) != 1 or other_need != 1 or need > 2:
        return "two numbers", decided
    for needs in ([1, 2, 1], [1, 2, 2, 1]):
        line = [numbers.get((light[0] + i * down, light[1] + i * across), (0, 0)) for i in range(len(needs))]
        if [each for each, _ in line] == needs and len(line[-2][1] - line[-1][1]) == 1:
            mined = (group - other) | (line[-2][1] - line[-1][1])
            if len(mined) == 2 and len(mined & other) == len(mined & line[-1][1]) == 1:
                return "-".join(map(str, needs)), {cell: int(cell in mined) for cell in other | line[-1][1]}
    return f"1-{need}", decided


def _by_pairs(view, known):
    """What each pair of numbers decides, with its name."""
    places = [(r, c) for r, c in cells(view) if view[r][c].isdigit()]
    numbers = {
        place: (need - sum(known.get(cell, 0) for cell in group), set(group) - set(known))
        for place, (need, group) in zip(places, _clues(view), strict=True)
        if set(group) - set(known)
    }
    return [
        _named_pair(numbers, heavy, light)
        for heavy, (need, group) in numbers.items()
        for light, (other_need, other) in numbers.items()
        if group & other and group != other and need - other_need == len(group - other)
    ]


def _by_all_numbers(clues):
    """The cells that the numbers decide together, whatever the mine count."""
    order = _sweep_order(clues)
    layers = [{tuple(need for need, _ in clues)}]
    moves = []
    for i, cell in enumerate(order):
        later = set(order[i + 1 :])
        touching = [(at, len(later & set(group))) for at, (_, group) in enumerate(clues) if cell in group]
        moves.append([])
        for needs, mine in product(layers[i], (0, 1)):
            if all(0 <= needs[at] - mine <= room for at, room in touching):
                after = list(needs)
                for at, _ in touching:
                    after[at] -= mine
                moves[i].append((needs, mine, tuple(after)))
        layers.append({after for _, _, after in moves[i]})
    known, alive = {}, layers[-1]
    for cell, options in zip(reversed(order), reversed(moves), strict=True):
        options = [option for option in options if option[2] in alive]
        alive = {needs for needs, _, _ in options}
        if len({mine for _, mine, _ in options}) == 1:
            known[cell] = options[0][1]
    return known


def ideas_needed(position, layout):
    """How often each of `IDEAS` is the easiest that decides anything, on the way to a win. None for a guess.

    A pair of numbers is one use. All that the numbers decide together is one use of a chain.
    """
    mines = sum(row.count("*") for row in layout)
    view = [list(row) for row in position]
    known, used = {}, Counter()
    while sum(row.count("#") for row in view) > mines:
        known, clues = _settle(_clues(view) + [(mine, [cell]) for cell, mine in known.items()])
        if all(known.values()):
            pairs = _by_pairs(view, known)
            idea, found = min(pairs, key=lambda pair: IDEAS.index(pair[0]), default=("chain", None))
            found = found or _by_all_numbers(clues)
            if not found:
                idea = "mine count"
                chances = probabilities(view, mines)
                found = {cell: int(p) for cell, p in chances.items() if p in (0, 1) and cell not in known}
            if not found:
                return None
            known |= found
            used[idea] += 1
        else:
            used["one number"] += 1
        for cell in [cell for cell, mine in known.items() if not mine]:
            assert layout[cell[0]][cell[1]] != "*"
            reveal(layout, view, cell)
        known = {cell: 1 for cell, mine in known.items() if mine}
    return used


def logic_needed(layout, start):
    """How often one number is not enough, and two are; and how often two are not. None for a guess.

    Each time, all that the simplest sufficient logic proves safe is opened, and the mines that it proves are
    remembered. Seeing that no mine is left is free.
    """
    mines = sum(row.count("*") for row in layout)
    view = [["#"] * len(row) for row in layout]
    safe, known, pairs, hard = [start], {}, 0, 0
    while safe:
        for cell in safe:
            reveal(layout, view, cell)
        known, clues = _settle(_clues(view) + [(1, [cell]) for cell, mine in known.items() if mine])
        if mines in (sum(known.values()), sum(row.count("#") for row in view)):
            return pairs, hard
        compared = False
        while all(known.values()) and (found := _compare(clues)):
            compared = True
            more, clues = _settle(clues + [(mine, [cell]) for cell, mine in found.items()])
            known |= more
        if sum(known.values()) == mines:
            return pairs + 1, hard
        if all(known.values()):
            known = {
                cell: int(chance) for cell, chance in probabilities(view, mines).items() if chance in (0, 1)
            }
            hard += 1
        else:
            pairs += compared
        safe = [cell for cell, mine in known.items() if not mine]
    return None


def three_bv(layout):
    """The fewest left clicks that clear the layout."""
    view = [["#"] * len(row) for row in layout]
    clicks = 0
    for r, c in sorted(cells(layout), key=lambda cell: number(layout, cell)):
        if layout[r][c] != "*" and view[r][c] == "#":
            reveal(layout, view, (r, c))
            clicks += 1
    return clicks


if __name__ == "__main__":
    count, rows = sys.argv[1].split()
    grid = rows.split("/")
    chances = probabilities(grid, int(count))
    for y, line in enumerate(grid):
        print(
            " ".join(
                f"{float(chances[y, x]):.3f}" if (y, x) in chances else f"  {seen}  "
                for x, seen in enumerate(line)
            )
        )
