"""What the analysis board's three bars show."""

from app.play.position_draft import PositionDraft
from app.store.config.keys import Keymap
from app.tui.analysis.answer import Answer
from app.tui.theme.glyphs import Glyphs
from app.tui.widgets.bar import BarGroups, BarItem, bar_item, key_item, key_items
from app.wording.fragments import edges_in_words
from app.wording.numbers import counted
from core.symbols import COVERED, DIGITS, FLAG, MINE


def status_items(draft: PositionDraft, answer: Answer | None) -> BarGroups:
    """Return the status bar's items: the title, the answer in brief, and the size, total and edges."""
    grid = draft.grid
    is_total_wrong = bool(answer and answer.fault and not answer.fault.numbers)
    shape = [bar_item(f"{grid.rows}×{grid.columns}", action="shape", rank=3)]
    if not draft.open_edges:
        total = "total unknown" if draft.known_total is None else f"total {draft.known_total}"
        shape.append(bar_item(total, "bad" if is_total_wrong else "text", action="shape", rank=1))
    edges = edges_in_words(draft.open_edges)
    shape.append(bar_item(edges, "warn" if draft.open_edges else "text", action="shape", rank=2))
    middle = [] if draft.is_blank else _answer_items(answer)
    return [bar_item("Analysis", "strong", rank=4)], middle, shape


def _answer_items(answer: Answer | None) -> list[BarItem]:
    """Return the answer in a few words, or nothing while it is being found."""
    if answer is None:
        return []
    if answer.fault:
        return [bar_item("Impossible", "bad")]
    if not answer.safe and not answer.mined:
        return [bar_item("Nothing certain", "muted")]
    counts = {f"{answer.safe} safe": answer.safe, counted(answer.mined, "mine"): answer.mined}
    summary = ", ".join(text for text in counts if counts[text])
    if answer.by_walls:
        return [bar_item(f"{summary} with these walls", "warn")]
    return [bar_item(summary, "good" if answer.safe else "text")]


def brush_items(chosen: str, glyphs: Glyphs) -> list[BarItem]:
    """Return an item for each symbol that a click can paint, with the chosen one highlighted."""
    labels = {"": "+1", **{digit: digit for digit in DIGITS}}
    labels |= {COVERED: "Covered", FLAG: f"{glyphs.flag} Flag", MINE: f"{glyphs.mine} Mine"}
    brushes = [
        bar_item(label, "lit" if symbol == chosen else "text", action="brush", arguments=(symbol,))
        for symbol, label in labels.items()
    ]
    return [bar_item("A click puts:", "muted", rank=1), *brushes]


def offered_keys(keymap: Keymap, *, shows_proof: bool, has_picture: bool) -> list[BarItem]:
    """Return the key bar's items. The first switches between the proof and the odds."""
    other_view = "odds" if shows_proof else "hint"
    check = ["check"] if has_picture else []
    keys = key_items(keymap, *check, "shape", "undo", "play_out", "save", "copy", "blank", "trust_flags")
    first = key_item(keymap, other_view, "" if shows_proof else "Proof")
    return [
        first,
        *keys,
        key_item(keymap, "close"),
        key_item(keymap, "menu"),
        key_item(keymap, "help"),
    ]
