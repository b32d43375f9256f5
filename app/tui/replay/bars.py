"""The replay screen's status bar, key bar and line of running figures."""

from collections.abc import Mapping

from rich.segment import Segment

from app.store.config.keys import Keymap
from app.tui.board.progress import mines_to_find
from app.tui.replay.playback import Playback
from app.tui.theme.glyphs import Glyphs
from app.tui.theme.look import Look, Span
from app.tui.widgets.bar import BarGroups, BarItem, bar_item, key_item
from app.tui.widgets.canvas import Canvas
from app.wording.numbers import exact_clock

_GAP = "  "
_USUAL_WIDTH = 80


def status_items(playback: Playback, glyphs: Glyphs) -> BarGroups:
    """Return the status bar's items."""
    timeline = playback.timeline
    left = [bar_item("Replay" if playback.playing else "Review", "strong", rank=3)]
    if timeline.record.player:
        left.append(bar_item(timeline.record.player[:20], "muted", rank=4))
    middle = [
        bar_item(f"{glyphs.flag} {mines_to_find(timeline.snapshot)}".rjust(6), "strong", rank=3),
        bar_item("||" if playback.playing else "▶ ", "button", action="watch"),
        bar_item(f"{exact_clock(playback.time_ms):7}", "strong"),
    ]
    moves = f"{timeline.reveal_number}/{timeline.reveal_count}"  # as `sapper review` numbers them
    right = [
        bar_item("-", "key", action="slower", rank=2),
        BarItem((Span(f"{playback.speed:g}×"),), rank=2),
        bar_item("+", "key", action="faster", rank=2),
        bar_item(f"move {moves}".rjust(12), "muted", rank=3),
    ]
    return left, middle, right


def _stepping_keys(keymap: Keymap, *, playing: bool, label_rank: int) -> list[BarItem]:
    """Return the key bar's items for playing, stopping and stepping."""
    return [
        key_item(keymap, "watch", "Stop", rank=1) if playing else key_item(keymap, "watch", "Play", rank=2),
        BarItem((Span(" ←", "key"),), "step_back", 1),
        BarItem((Span("→", "key"), Span(" ")), "step_forward", 1),
        BarItem((Span("Step "),), "step_forward", label_rank),
    ]


def offered_keys(keymap: Keymap, playback: Playback, width: int, *, has_detours: bool) -> list[BarItem]:
    """Return the key bar's items. Keys about the position rank higher while one is being studied."""
    timeline = playback.timeline
    is_studying = not playback.playing and 0 < timeline.move_number < timeline.deciding_place
    position_rank = 4 if is_studying else 7
    game_rank = 7 if is_studying else 4
    path_keys = [key_item(keymap, "next_detour", rank=8)] if has_detours else []
    # The arrows' label gives way to the odds or the race, in a window that has room for those.
    label_rank = 6 if width >= _USUAL_WIDTH else 1
    return [
        *_stepping_keys(keymap, playing=playback.playing, label_rank=label_rank),
        BarItem((Span(" [", "key"),), "previous_mistake", 3),
        BarItem((Span("]", "key"), Span(" Mistakes ")), "next_mistake", 3),
        BarItem((Span(" {", "key"),), "previous_extra_click", 9),
        BarItem((Span("}", "key"), Span(" Clicks ")), "next_extra_click", 9),
        *path_keys,
        key_item(keymap, "odds", rank=position_rank + 1),
        key_item(keymap, "race", rank=game_rank + 1),
        key_item(keymap, "summary", rank=game_rank),
        key_item(keymap, "take_over", rank=position_rank),
        key_item(keymap, "close"),
        key_item(keymap, "menu", rank=3),
        key_item(keymap, "help"),
    ]


class FigureLine(Canvas):
    """Shows as many figures as fit, from the first. Values come padded, so that they stay still."""

    DEFAULT_CSS = "FigureLine { height: 1; }"

    def __init__(self, look: Look) -> None:
        super().__init__(look)
        self._figures: Mapping[str, str] = {}

    def show(self, figures: Mapping[str, str]) -> None:
        if figures != self._figures:
            self._figures = figures
            self.refresh()

    def draw_line(self, y: int) -> list[Segment]:
        segments: list[Segment] = []
        spare = self.outer_size.width + len(_GAP)
        for name, value in self._figures.items():
            label = f"{name} "
            figure = value + _GAP
            if len(label + figure) > spare:
                break
            segments += [self.segment(label, "muted"), self.segment(figure, "strong")]
            spare -= len(label + figure)
        return [self.segment(" " * (spare // 2)), *segments]
