"""A player who knows only what has been said. It imports nothing of Sapper."""

import re
from itertools import permutations

CELL = r"\d+(?: [A-Z][a-z-]+)+"


def clues_in(said):
    """Return how many mines lie in each set of cells, from sentences on unfinished numbers."""
    clues = {}
    for need, rest in re.findall(rf"(?m)^{CELL} is an? \d and needs (no|\d) (.*)", said):
        clues[frozenset(re.findall(CELL, rest))] = 0 if need == "no" else int(need)
    return clues


def deduce(clues):
    """Return the safe cells and the mines that one number shows, or else two."""
    safe = {cell for cells, need in clues.items() if need == 0 for cell in cells}
    mines = {cell for cells, need in clues.items() if need == len(cells) for cell in cells}
    for (heavy, more), (light, fewer) in permutations(clues.items(), 2):
        if not (safe or mines) and heavy & light and more - fewer == len(heavy - light):
            safe, mines = light - heavy, heavy - light
    return sorted(safe), sorted(mines)


def hear_out(command):
    said = page = yield command
    while page.endswith("Enter for more."):
        page = yield ""
        said += "\n" + page
    return said


def play_out():
    """Play a game that has begun to its end, and return what was said last."""
    while True:
        safe, mines = deduce(clues_in((yield from hear_out("tight"))))
        assert safe or mines, "the words left no move"
        if mines:
            yield "flag " + ", ".join(mines)
        if safe and (said := (yield ", ".join(safe))).startswith("You "):
            return said
