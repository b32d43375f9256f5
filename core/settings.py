"""The size and rules of a game, and the table of board options that the rest of Sapper reads."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Any, Literal, NamedTuple, get_args

from core.errors import InvalidSetting, Malformed
from core.grid import MAX_SIDE, Cell, Grid

MAX_SEED = 2**63 - 1
_LARGEST_3BV = 999_999_999  # far more than any board has, so that a generous upper end is no error

FirstClick = Literal["opening", "safe", "any"]
Win = Literal["clear", "flags"]
LogicGrade = Literal["basic", "patterns", "hard"]
LOGIC_GRADES: tuple[LogicGrade, ...] = get_args(LogicGrade)


class Level(NamedTuple):
    """The size and mine count of a standard board, such as Expert."""

    rows: int
    columns: int
    mines: int


class Range3BV(NamedTuple):
    """A range of 3BV that includes both ends. An end of None is open."""

    low: int | None
    high: int | None

    def __str__(self) -> str:
        ends = ["" if end is None else str(end) for end in self]
        return ends[0] if self.low == self.high else "-".join(ends)


LEVELS = {
    "beginner": Level(9, 9, 10),
    "intermediate": Level(16, 16, 40),
    "expert": Level(16, 30, 99),
    "ranked-beginner": Level(8, 8, 10),
    "evil": Level(20, 30, 130),
}

_OFF_ON = {False: "Off", True: "On"}


class BoardOption(NamedTuple):
    """A field of `Settings` that is a switch, or a choice among a few words."""

    name: str  # of the field, and of the key in JSON and CSV
    label: str  # in the new-game dialog
    help: str
    values: dict[Any, str] = _OFF_ON  # each value with its label, the default first
    tags: Mapping[Any, str] = {}  # what a value adds to a board's name; none if all values share their bests
    affects_deal: bool = False  # if so, the option does not apply to a layout from a file
    prominent: bool = False  # the dialog shows the option, with its help, above the fold

    @property
    def key(self) -> str:
        """The name as the command line and a record spell it, such as `first-click`."""
        return self.name.replace("_", "-")

    @property
    def default(self) -> Any:
        return next(iter(self.values))

    @property
    def is_switch(self) -> bool:
        return self.default is False

    @property
    def choices(self) -> list[str]:
        """The words that can be typed as the value. A switch has none."""
        return [value for value in self.values if isinstance(value, str)]

    def spell(self, value: object) -> str:
        """Return the words that set this value, such as `fair` or `win flags`."""
        return self.key if self.is_switch else f"{self.key} {value}"


# See "Adding a board option" in docs/architecture.md. A new option goes last.
_OPTIONS = (
    BoardOption(
        "no_guess",
        "No guessing",
        "a board that logic alone can clear",
        tags={True: "no-guess"},
        affects_deal=True,
        prominent=True,
    ),
    BoardOption(
        "logic",
        "Logic needed",
        "a no-guess board that needs just this logic",
        {None: "Any", "basic": "Basic", "patterns": "Patterns", "hard": "Hard"},
        tags={"basic": "basic logic", "patterns": "patterns", "hard": "hard logic"},
        affects_deal=True,
    ),
    BoardOption("fair", "Fair play", "a forced guess never loses", tags={True: "fair"}, prominent=True),
    BoardOption(
        "strict", "Strict play", "a needless guess always loses", tags={True: "strict"}, prominent=True
    ),
    BoardOption(
        "first_click",
        "First click",
        "what the first reveal is sure to be; default: opening",
        {"opening": "An opening", "safe": "Safe", "any": "Can be a mine"},
        tags={"safe": "safe start", "any": "any start"},
        affects_deal=True,
    ),
    BoardOption(
        "win",
        "Win by",
        "with flags, flagging just the mines wins too; default: clear",
        {"clear": "Clearing", "flags": "Clearing, or flagging every mine"},
        tags={"flags": "flags win"},
    ),
    BoardOption("question_marks", "Question marks", "removing a flag leaves a ?"),
)
BOARD_OPTIONS = {option.name: option for option in _OPTIONS}
PLAY_OPTIONS = [option for option in _OPTIONS if not option.affects_deal]
RANKED_OPTIONS = [option for option in _OPTIONS if option.tags]  # each value has bests of its own
VARIANTS = [option for option in PLAY_OPTIONS if option.is_switch and option.tags]  # such as fair play


@dataclass(frozen=True)
class Settings:
    """Everything that decides a game before its first move. A game draws a seed if there is none."""

    rows: int = 9
    columns: int = 9
    mines: int = 10
    seed: int | None = None
    _: KW_ONLY
    first_click: FirstClick = "opening"
    win: Win = "clear"
    no_guess: bool = False
    question_marks: bool = False
    start: Cell | None = None
    fair: bool = False
    strict: bool = False
    logic: LogicGrade | None = None
    three_bv: tuple[int | None, int | None] | None = None  # the lowest and highest 3BV to deal

    def __post_init__(self) -> None:
        check_mines(self.mines, check_grid(self.rows, self.columns))
        if self.seed is not None:
            check_range("seed", self.seed, 0, MAX_SEED)
        self._check_options()
        if self.start is not None:
            check_start(self.start, self.grid)
        if self.three_bv is not None:
            object.__setattr__(self, "three_bv", _checked_3bv_range(self.three_bv))
        if self.logic:
            object.__setattr__(self, "no_guess", True)
        if self.no_guess:
            # A no-guess board always starts from an opening, so equal games get equal settings.
            object.__setattr__(self, "first_click", "opening")

    def _check_options(self) -> None:
        for option in _OPTIONS:
            value = getattr(self, option.name)
            if not option.is_switch and value not in tuple(option.values):
                *others, last = option.choices
                raise InvalidSetting(option.key, value, f"{', '.join(others)} or {last}")
        for option in VARIANTS:
            value = getattr(self, option.name)
            if type(value) is not bool:
                raise InvalidSetting(option.key, value, "True or False")

    @property
    def grid(self) -> Grid:
        return Grid(self.rows, self.columns)

    @property
    def safe_cells(self) -> int:
        return self.grid.area - self.mines

    @property
    def variants(self) -> list[str]:
        """The names of the variants of play that are on, such as `fair`."""
        return [option.name for option in VARIANTS if getattr(self, option.name)]

    @property
    def level(self) -> str | None:
        """The name of the level with this size and mine count, if there is one."""
        board = (self.rows, self.columns, self.mines)
        return next((name for name, level in LEVELS.items() if level == board), None)


def _checked_3bv_range(ends: object) -> Range3BV:
    """Return a pair as a range of 3BV. Raise `InvalidSetting` unless it has an end, and is in order."""
    match ends:
        case [int() | None as low, int() | None as high]:
            given = [end for end in (low, high) if end is not None]
            for end in given:
                check_range("3bv", end, 0, _LARGEST_3BV)
            if given and given == sorted(given):
                return Range3BV(low, high)
    raise InvalidSetting("3bv", ends, "a pair from low to high, such as (150, 180)")


def check_grid(rows: int, columns: int) -> Grid:
    """Return the grid of this size, or raise `InvalidSetting` if no game can be played on it."""
    check_range("rows", rows, 1, MAX_SIDE)
    check_range("columns", columns, 1, MAX_SIDE)
    if rows == columns == 1:
        raise InvalidSetting("columns", columns, f"from 2 to {MAX_SIDE} when there is one row")
    return Grid(rows, columns)


def check_rows(kind: str, rows: tuple[str, ...], symbols: str, *, expected: str) -> None:
    """Raise unless the rows make a playable grid of these symbols. `kind` and `expected` word the error."""
    width = len(rows[0]) if rows else 0
    allowed = symbols.encode()
    check_grid(len(rows), width)
    for number, row in enumerate(rows, 1):
        if len(row) != width or not row.isascii() or row.encode().translate(None, allowed):
            raise Malformed(f"row {number} of the {kind} must be {width} cells, each {expected}")


def mines_at_density(level: Level, grid: Grid) -> int:
    """Return the mine count that makes `grid` as dense as `level`, within what the grid can hold."""
    mines = rounded_share(grid.area, level.mines, level.rows * level.columns)
    return min(max(mines, 1), grid.area - 1)


def rounded_share(total: int, numerator: int, denominator: int) -> int:
    """Return this fraction of `total`, with halves rounded up."""
    return (2 * total * numerator + denominator) // (2 * denominator)


def describe_size(grid: Grid, mines: int) -> str:
    """Return a size and mine count for an error message, such as "9 x 9 with 10 mines"."""
    return f"{grid} with {mines} {'mine' if mines == 1 else 'mines'}"


def mine_range(grid: Grid) -> str:
    """Return the valid mine counts, in words for an error message."""
    return f"from 1 to {grid.area - 1} on a {grid} board"


def check_mines(mines: int, grid: Grid) -> int:
    """Return the mine count, or raise `InvalidSetting` unless it gives both a mine and a safe cell."""
    if type(mines) is not int or not 1 <= mines < grid.area:
        raise InvalidSetting("mines", mines, mine_range(grid))
    return mines


def check_start(start: Cell, grid: Grid) -> None:
    """Raise `InvalidSetting` if the starting cell is off the board."""
    if not grid.contains(start):
        raise InvalidSetting("start", start, f"a cell from {grid.extent}")


def check_range(field: str, value: int, low: int, high: int) -> int:
    """Return the value, or raise `InvalidSetting` unless it is an integer from `low` to `high`."""
    if type(value) is not int:
        raise InvalidSetting(field, value, f"a whole number from {low} to {high}")
    if not low <= value <= high:
        raise InvalidSetting(field, value, f"from {low} to {high}")
    return value
