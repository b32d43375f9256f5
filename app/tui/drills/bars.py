"""What the two bars of the drill screen hold."""

from app.play.drills.round import Round
from app.play.drills.training import Training
from app.store.config.keys import Keymap
from app.tui.drills.courses import pips
from app.tui.widgets.bar import Item, item
from app.tui.widgets.key_items import key_item, labelled_key
from app.wording.drills import grade_name
from app.wording.numbers import counted

_SOURCES = {"mistake": "A mistake from your game", "slow spot": "A slow spot from your game"}


def status_items(
    training: Training, current: Round, *, flag_mode: bool
) -> tuple[list[Item], list[Item], list[Item]]:
    drill, score = current.drill, training.score
    left = [item("Drills", "strong", rank=4)]
    if current.over or current.hinted or training.teaches(current) or training.course is drill.grade:
        left.append(item(grade_name(drill.grade), "key", action="drills"))
        left.append(item(pips(training.progress.steps_to_pass(drill.grade)), "good", rank=2))
    else:  # the grade's name would give the answer away
        left.append(item(_SOURCES.get(drill.source, "Once more" if current.again else "Revision"), "key"))
    count = f"{counted(current.snapshot.mines_left, 'mine')} left"
    middle = [item(count, "lit" if flag_mode else "strong", action="flag_mode")]
    right = [item("flag mode", "key", action="flag_mode", rank=1)] if flag_mode else []
    if score:
        right.append(item(f"{sum(score)} of {len(score)} right", "muted", rank=3))
    return left, middle, right


def offered_keys(keymap: Keymap, current: Round | None) -> list[Item]:
    items = []
    if current and current.over:
        items = [labelled_key(keymap.first("reveal"), "Next", "next")]
    elif current:
        items = [
            key_item(keymap, "reveal", rank=4),
            key_item(keymap, "flag", rank=4),
            key_item(keymap, "flag_mode", rank=6),
            key_item(keymap, "hint", "Show me" if current.hinted else "Hint"),
        ]
    leaving = [key_item(keymap, "drills", "Grades", rank=1), key_item(keymap, "close", rank=2)]
    return [*items, *leaving, key_item(keymap, "help", rank=5)]
