"""The line above the board: state, mines left, the face, the clock, size and seed."""

from app.play.session import Session
from app.tui.board.progress import mines_to_find
from app.tui.theme.look import Look, Role, Span
from app.tui.widgets.bar import Bar, BarItem, bar_item, flag_mode_items
from app.wording.game import level_name, logic_name, switches_name
from app.wording.numbers import clock, exact_clock, percent
from core.settings import Settings
from core.symbols import HIT

_STATES: dict[str, tuple[str, Role, str]] = {
    "ready": ("Ready", "strong", "^_^"),
    "playing": ("Playing", "strong", "^_^"),
    "paused": ("Paused", "warn", "-_-"),
    "won": ("Won", "good", "\\o/"),
    "lost": ("Lost", "bad", "x_x"),
}


class StatusBar(Bar):
    """The game's status bar."""

    def __init__(self, look: Look) -> None:
        super().__init__(look, id="status")

    def show_session(
        self, session: Session, *, pressed: bool, flag_mode: bool, cleared: float | None
    ) -> None:
        """Show a game's state. `cleared` is given only for a board that scrolls."""
        snapshot = session.snapshot
        settings = session.game.settings
        state, role, face = _STATES["paused" if session.paused else snapshot.state]
        progress = ""
        if cleared and snapshot.state == "playing" and not session.paused:
            progress = percent(cleared)
        if snapshot.state == "lost":
            state += f" at {next(snapshot.cells_showing(HIT))}"
        elif progress:
            state = f"{progress} cleared"  # beside the word Playing, it would push the face along
        time = exact_clock(session.elapsed_ms) if snapshot.over else clock(session.elapsed_ms)
        # Both sides of the face keep one width, so that it never moves under the pointer.
        count = f" {self.look.glyphs.flag} {mines_to_find(snapshot)} "
        counter = (Span(" " * (8 - len(count))), Span(count, "lit" if flag_mode else "strong"), Span(" "))
        left = [bar_item(state, role), *_mode_tags(session, flag_mode)]
        middle = [
            BarItem(counter, "flag_mode"),
            bar_item("o_o" if pressed else face, "button", action="pause" if session.paused else "restart"),
            BarItem((Span(f"  {time:7}", "strong"),), "pause"),
        ]
        right = _board_items(settings, daily=session.origin == "daily")
        rule = _rule_name(settings)
        if rule and not snapshot.over and _rule_tag(rule) not in self.items_that_fit(left, middle, right):
            # What a guess will do matters more than the state, which the face shows too.
            left[0] = bar_item(f"{rule.capitalize()} {progress}".rstrip(), role)
            left = [item for item in left if item != _rule_tag(rule)]
        self.show(left, middle, right)


def _rule_name(settings: Settings) -> str:
    """Return "fair", "strict" or both, or nothing under the usual rules."""
    return switches_name(settings).replace(" and ", "+")


def _rule_tag(rule: str) -> BarItem:
    return bar_item(rule, "muted", rank=5)


def _mode_tags(session: Session, flag_mode: bool) -> list[BarItem]:
    """Return up to two tags that say how this game is special, the most important first."""
    tags = flag_mode_items(flag_mode, rank=2)
    if session.helped or session.origin == "practice":
        tags.append(bar_item("practice" if session.origin == "practice" else "helped", "muted", rank=4))
    settings = session.game.settings
    if rule := _rule_name(settings):
        tags.append(_rule_tag(rule))
    if settings.no_guess:
        tags.append(bar_item(logic_name(settings.logic), "muted", rank=5))
    if settings.three_bv:
        tags.append(bar_item(f"3BV {settings.three_bv}", "muted", rank=5))
    return tags[:2]


def _board_items(settings: Settings, *, daily: bool) -> list[BarItem]:
    """Return the items that name the board: its level, size, and seed or "daily"."""
    items = [bar_item(f"{settings.rows}×{settings.columns}", action="new_game", rank=1)]
    if settings.level:
        items.insert(0, bar_item(level_name(settings.level), "muted", action="new_game", rank=6))
    if daily:
        items.append(bar_item("daily", "muted", action="copy", rank=3))
    elif settings.seed is not None:
        items.append(bar_item(f"seed {settings.seed}", "muted", action="copy_command", rank=3))
    return items
