"""What the two bars of the replay screen hold."""

from app.store.config.keys import Keymap
from app.tui.board.progress import mines_to_find
from app.tui.replay.playback import Playback
from app.tui.theme.glyphs import Glyphs
from app.tui.theme.look import Span
from app.tui.widgets.bar import Groups, Item, item
from app.tui.widgets.key_items import key_item
from app.wording.numbers import exact_clock


def status_items(playback: Playback, glyphs: Glyphs, title: str = "") -> Groups:
    """`title` is for moves that nobody played, and such moves get no clock."""
    timeline = playback.timeline
    left = [item(title or ("Replay" if playback.playing else "Review"), "strong", rank=1 if title else 3)]
    if timeline.record.player:
        left.append(item(timeline.record.player[:20], "muted", rank=4))
    middle = [
        item(f"{glyphs.flag} {mines_to_find(timeline.snapshot)}".rjust(6), "strong", rank=3),
        item("||" if playback.playing else "▶ ", "button", action="watch"),
    ]
    moves = f"{timeline.move_number}/{len(timeline.changes)}"
    if not title:
        moves = f"{timeline.reveal_number}/{timeline.reveal_count}"  # as `sapper review` numbers them
        middle.append(item(f"{exact_clock(playback.time_ms):7}", "strong"))
    right = [
        item("-", "key", action="slower", rank=2),
        Item((Span(f"{playback.speed:g}×"),), rank=2),
        item("+", "key", action="faster", rank=2),
        item(f"move {moves}".rjust(12), "muted", rank=3),
    ]
    return left, middle, right


def stepping_keys(keymap: Keymap, *, playing: bool) -> list[Item]:
    return [
        key_item(keymap, "watch", "Stop", rank=1) if playing else key_item(keymap, "watch", "Play", rank=2),
        Item((Span(" ←", "key"),), "step_back", 1),
        Item((Span("→", "key"), Span(" Step ")), "step_forward", 1),
    ]


def offered_keys(keymap: Keymap, playback: Playback) -> list[Item]:
    """A narrow bar keeps the keys about a position where one is studied, and else those about the game."""
    timeline = playback.timeline
    is_studying = not playback.playing and 0 < timeline.move_number < timeline.deciding_place
    about_position, about_game = (4, 6) if is_studying else (6, 4)
    return [
        *stepping_keys(keymap, playing=playback.playing),
        Item((Span(" [", "key"),), "previous_mistake", 3),
        Item((Span("]", "key"), Span(" Mistakes ")), "next_mistake", 3),
        Item((Span(" {", "key"),), "previous_extra_click", 8),
        Item((Span("}", "key"), Span(" Clicks ")), "next_extra_click", 8),
        key_item(keymap, "fewest", rank=9),
        key_item(keymap, "odds", rank=about_position + 1),
        key_item(keymap, "race", rank=about_game + 1),
        key_item(keymap, "summary", rank=about_game),
        key_item(keymap, "take_over", rank=about_position),
        key_item(keymap, "close"),
        key_item(keymap, "help"),
    ]
