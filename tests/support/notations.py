"""Writes real boards in other people's notations, to be read back."""

import json

from core import Cell, Flag, Game, Reveal, Settings
from core.grid import column_name

_KEYCAPS = {str(digit): f"{digit}\ufe0f\u20e3" for digit in range(9)}
_NAMES = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight")
_SHORTCODES = {str(digit): f":{name}:" for digit, name in enumerate(_NAMES)}

# What stands for each of Sapper's signs. The rest stand for themselves.
POSITION_SIGNS = [
    {},
    {"#": "?", "F": "!"},
    {"#": "x"},
    {"#": "-"},
    {"#": "H"},
    {"0": "."},
    {"0": "-", "#": "?"},
    {"0": ".", "#": "X"},
    {"0": " "},
    {"0": " ", "#": "■", "F": "⚑"},
    {"0": "·", "#": "▒", "F": "P"},
    {"#": "-1"},
    _KEYCAPS | {"#": "🟦", "F": "🚩", "0": "⬜"},
]
LAYOUT_SIGNS = [
    {"*": "*"},
    *({"*": sign} for sign in ("X", "M", "b", "Z", "9", "@", "-1", "-10")),
    {"*": "*", "0": " "},
    {"*": "X", "0": "."},
    {"*": "*", "0": "-"},
    _KEYCAPS | {"*": "💣"},
    _SHORTCODES | {"*": ":bomb:"},
]


def _lines(rows, between, left="", right=""):
    return [left + between.join(row) + right for row in rows]


def _boxed(rows, wall, rule, corners):
    line = corners[0] + corners[1].join([rule * 3] * len(rows[0])) + corners[2]
    return [
        line,
        *(each for row in _lines(rows, f" {wall} ", f"{wall} ", f" {wall}") for each in (row, line)),
    ]


def _labelled(rows, name):
    header = [" ", *map(name, range(len(rows[0])))]
    return [header, *([str(number), *row] for number, row in enumerate(rows, 1))]


def _markdown(rows):
    first, *rest = _lines(rows, " | ", "| ", " |")
    return [first, "|" + "---|" * len(rows[0]), *rest]


def _values(rows):
    return [[int(cell) if cell.lstrip("-").isdigit() else cell for cell in row] for row in rows]


SHAPES = {
    "packed": lambda rows: _lines(rows, ""),
    "packed in brackets": lambda rows: _lines(rows, "", "[", "]"),
    "packed in a box": lambda rows: [rule := f"+{'-' * len(rows[0])}+", *_lines(rows, "", "|", "|"), rule],
    "spaced": lambda rows: _lines(rows, " "),
    "spaced in a quote": lambda rows: _lines(rows, " ", "> "),
    "spaced in a fence": lambda rows: ["```text", *_lines(rows, " "), "```"],
    "spaced with names": lambda rows: _lines(_labelled(rows, column_name), " "),
    "spaced with numbers": lambda rows: _lines(_labelled(rows, lambda column: str(column + 1)), " "),
    "spoilers": lambda rows: _lines(rows, "||||", "||", "||"),
    "commas": lambda rows: _lines([[cell.strip() for cell in row] for row in rows], ","),
    "semicolons with names": lambda rows: _lines(_labelled(rows, column_name), ";"),
    "tabs": lambda rows: _lines([[cell.strip() for cell in row] for row in rows], "\t"),
    "a box": lambda rows: _boxed(rows, "|", "-", "+++"),
    "a drawn box": lambda rows: _boxed(rows, "│", "─", "├┼┤"),
    "markdown": _markdown,
    "markdown with names": lambda rows: _markdown(_labelled(rows, column_name)),
    "python": lambda rows: [repr(_values(rows))],
    "python by rows": lambda rows: [repr(row) for row in _values(rows)],
    "json": lambda rows: [json.dumps(_values(rows), indent=2, ensure_ascii=False)],
}


def written(rows, signs, shape):
    """Return the board as text, or None where that shape cannot hold those signs."""
    is_bare = shape in ("packed", "spoilers") or shape.startswith("spaced")
    has_negatives = any(len(sign) > 1 and sign.startswith("-") for sign in signs.values())
    if (is_bare and " " in signs.values()) or (shape.startswith("packed") and has_negatives):
        return None
    return "\n".join(SHAPES[shape]([[signs.get(cell, cell) for cell in row] for row in rows]))


def played_position(chance):
    """Return a layout, and a game on it after its first opening and perhaps a flag."""
    while True:
        rows, columns = chance.randint(4, 9), chance.randint(4, 9)
        game = Game(Settings(rows, columns, rows * columns // 5, seed=chance.randrange(10**6)))
        seen = game.apply(Reveal(Cell(chance.randrange(rows), chance.randrange(columns))))
        mines = [cell for cell in seen.cells_showing("#") if game.layout.is_mine(cell)]
        if not seen.over and str(seen).count("#") > 2 * seen.mines:
            return game.layout, game.apply(Flag(mines[0])) if chance.random() < 0.5 else seen
