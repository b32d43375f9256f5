"""The themes' colours. A foreground needs only the right hue, as it is made readable when it is drawn."""

from typing import NamedTuple


class GroupColour(NamedTuple):
    """The colour of one group of cells in a proof, and the word that the proof calls it by."""

    name: str
    shade: str


_BLUE = GroupColour("blue", "#2468f2")
_ORANGE = GroupColour("orange", "#ff9a24")
_PINK = GroupColour("pink", "#ff9be0")
_PURPLE = GroupColour("purple", "#9430d0")
_YELLOW = GroupColour("yellow", "#f5f02a")
_CYAN = GroupColour("cyan", "#55ffff")
_WHITE = GroupColour("white", "#ffffff")
_BLACK = GroupColour("black", "#000000")


class Palette(NamedTuple):
    """The colours of one theme, each written `#rrggbb`."""

    dark: bool
    page: str  # the background of the whole screen
    bar: str  # the background of bars and dialogs
    text: str
    muted: str
    accent: str
    good: str
    warn: str
    bad: str
    covered: tuple[str, str]  # neighbouring cells take turns, so that each can be seen without a border
    opened: tuple[str, str]
    flagged: str  # the background of a flag
    flag: str
    cloth: str  # of a flag in pixels, which stands on a covered tile
    wrong_flag: tuple[str, str]  # the foreground and the background of a flag that a hint shows to be wrong
    mine: str
    cursor: str
    open_cursor: str  # the cursor on an open cell
    lit: str  # a number to look at
    groups: tuple[GroupColour, ...]  # none is like the colour of a safe cell or of a mine
    guess: str
    digits: tuple[str, ...]  # for 1 to 8
    odds_cursor: str = "#e08cff"  # a hue that the heat map lacks, as yellow would pass there for a risk
    field: str = ""  # the background of a dialog's fields and buttons, where a shade of the bar will not do
    bevelled: str = ""  # the face of a covered tile, in a theme whose tiles are square buttons


_DARK = Palette(
    dark=True,
    page="#101319",
    bar="#1c212b",
    text="#dde3ee",
    muted="#8b96a9",
    accent="#6cb6ff",
    good="#56d48a",
    warn="#ffcb52",
    bad="#ff5d5d",
    covered=("#54668a", "#4b5b7c"),
    opened=("#222835", "#272e3c"),
    flagged="#9c4049",
    flag="#ffe9d6",
    cloth="#ff6b63",
    wrong_flag=("#c00000", "#ffffff"),
    mine="#58262b",
    cursor="#ffd866",
    open_cursor="#5c4d12",
    lit="#4a2a78",
    groups=(_BLUE, _ORANGE, _PINK, _WHITE),
    guess="#ff9a3d",
    digits=("#6cb6ff", "#6fdd8b", "#ff7b72", "#c7a0ff", "#ffb454", "#4fd6d6", "#ff9bd2", "#c9d1d9"),
)

PALETTES = {
    "dark": _DARK,
    "light": Palette(
        dark=False,
        page="#ffffff",
        bar="#e9edf3",
        text="#1f2733",
        muted="#5d6878",
        accent="#0b62c9",
        good="#1f9d55",
        warn="#f2b21b",
        bad="#e03131",
        covered=("#9dbbe3", "#90b0dc"),
        opened=("#eeebe2", "#e6e2d7"),
        flagged="#f5a08c",
        flag="#b3130b",
        cloth="#dc2020",
        wrong_flag=("#ffe066", "#1f2733"),
        mine="#f5c0bc",
        cursor="#ffd43b",
        open_cursor="#ffe066",
        lit="#e6ccff",
        groups=(_BLUE, _ORANGE, _PURPLE, _BLACK),
        guess="#ff9a3d",
        digits=("#1558d6", "#187a33", "#cf222e", "#6f34c9", "#9a5200", "#00737d", "#b81e80", "#4a525e"),
    ),
    "classic": Palette(
        dark=False,
        page="#005f5f",
        bar="#c0c0c0",
        text="#000000",
        muted="#303030",
        accent="#000080",
        good="#00a000",
        warn="#ffff00",
        bad="#ff0000",
        covered=("#9c9c9c", "#909090"),
        opened=("#d8d8d8", "#d0d0d0"),
        flagged="#ffffff",
        flag="#ff0000",
        cloth="#ff0000",
        bevelled="#c0c0c0",
        wrong_flag=("#ffff00", "#000000"),
        mine="#f0b0b0",
        cursor="#ffff66",
        open_cursor="#ffff80",
        lit="#e6ccff",
        groups=(_BLUE, _ORANGE, _PURPLE, _BLACK),
        guess="#ff9a3d",
        digits=("#0000ff", "#008000", "#ff0000", "#000080", "#800000", "#008080", "#000000", "#808080"),
    ),
    # Hues from Okabe and Ito's set: nothing rests on telling red from green.
    "colorblind": _DARK._replace(
        page="#111111",
        bar="#212121",
        accent="#56b4e9",
        good="#56b4e9",
        warn="#f0e442",
        bad="#e66a00",
        covered=("#5e5e5e", "#535353"),
        opened=("#262626", "#2e2e2e"),
        flagged="#e69f00",
        flag="#000000",
        cloth="#ffb000",
        mine="#5f2a00",
        cursor="#e08cff",
        open_cursor="#5f2a6f",
        lit="#00456b",
        groups=(_BLUE, _YELLOW, _WHITE, _PINK),
        guess="#f0e442",
        digits=("#56b4e9", "#f0e442", "#f5791f", "#ffffff", "#cc79a7", "#00b386", "#8f8fff", "#a6a6a6"),
    ),
}

# A 256-colour terminal has fine steps only among its greys, so pairs of shades are chosen by hand.
PALETTES_256 = {
    "classic": PALETTES["classic"]._replace(covered=("#9e9e9e", "#949494"), opened=("#d0d0d0", "#c6c6c6")),
    "dark": _DARK._replace(covered=("#585858", "#4e4e4e"), flagged="#af0000", muted="#949494"),
    "colorblind": PALETTES["colorblind"]._replace(muted="#949494"),
    "light": PALETTES["light"]._replace(covered=("#87afd7", "#87afff"), opened=("#eeeeee", "#e4e4e4")),
}

# With sixteen colours there are four greys, and covered cells, open cells and fields each need their own.
# None of the sixteen is orange.
PALETTES_16 = {
    "dark": _DARK._replace(
        covered=("#555555", "#555555"),
        muted="#aaaaaa",
        field="#555555",
        warn="#ffff55",
        groups=(_BLUE, _PINK, _CYAN, _WHITE),
    ),
    "colorblind": PALETTES["colorblind"]._replace(
        muted="#aaaaaa", field="#555555", flagged="#aaaa00", lit="#0000aa"
    ),
    "light": PALETTES["light"]._replace(
        covered=("#aaaaaa", "#aaaaaa"),
        flagged="#aaaaaa",
        bar="#ffffff",
        field="#aaaaaa",
        groups=(_BLUE, _PINK, _CYAN, _BLACK),
    ),
    "classic": PALETTES["classic"]._replace(
        page="#0000aa", covered=("#808080", "#808080"), field="#ffffff", groups=(_BLUE, _PINK, _CYAN, _BLACK)
    ),
}
