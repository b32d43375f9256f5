"""What the two bars of the drill screen hold."""

from app.play.drills.round import DrillRound
from app.play.drills.training import Sprint, TrainingSession
from app.store.config.keys import Keymap
from app.tui.drills.courses import streak_dots
from app.tui.drills.prompts import sprint_name
from app.tui.widgets.bar import BarGroups, BarItem, bar_item, key_item, labelled_key
from app.wording.grades import grade_name
from app.wording.numbers import clock, counted
from core.coach.drills.drill import Grade

_SOURCES = {"mistake": "A mistake from your game", "slow spot": "A slow spot from your game"}
_HURRY_MS = 10_000


def status_items(training: TrainingSession, *, flag_mode: bool) -> BarGroups:
    """Return the left, middle and right items of the status bar."""
    if training.sprint:
        return _sprint_status(training, training.sprint, flag_mode)
    if training.round:
        return _untimed_status(training, training.round, flag_mode)
    return [bar_item("Drills", "strong")], [], []


def _untimed_status(training: TrainingSession, current: DrillRound, flag_mode: bool) -> BarGroups:
    drill = current.drill
    score = training.score
    left = [bar_item("Drills", "strong", rank=4)]
    if (
        current.over
        or current.hinted
        or training.names_the_pattern(current)
        or training.course is drill.grade
    ):
        left.append(bar_item(grade_name(drill.grade), "key", action="drills"))
        left.append(
            bar_item(streak_dots(training.progress.answers_towards_pass(drill.grade)), "good", rank=2)
        )
    else:  # the grade's name would give the answer away
        left.append(
            bar_item(_SOURCES.get(drill.source, "Once more" if current.is_repeat else "Revision"), "key")
        )
    right = [bar_item("flag mode", "key", action="flag_mode", rank=1)] if flag_mode else []
    if score:
        right.append(bar_item(f"{sum(score)} of {len(score)} right", "muted", rank=3))
    return left, [_mines_left(current, flag_mode)], right


def _sprint_status(training: TrainingSession, sprint: Sprint, flag_mode: bool) -> BarGroups:
    left_ms = training.left_ms
    left = [
        bar_item("Against the clock", "strong", rank=4),
        bar_item(sprint_name(sprint), "key", action="drills", rank=2),
    ]
    rounded_up = clock(left_ms + 999)
    middle = [bar_item(rounded_up, "bad" if left_ms <= _HURRY_MS else "strong")]
    if training.round:
        middle.append(_mines_left(training.round, flag_mode))
    right = [bar_item("flag mode", "key", action="flag_mode", rank=3)] if flag_mode else []
    return left, middle, [*right, bar_item(f"{sprint.right} right", "good", rank=1)]


def _mines_left(current: DrillRound, flag_mode: bool) -> BarItem:
    count = f"{counted(current.snapshot.mines_left, 'mine')} left"
    return bar_item(count, "lit" if flag_mode else "strong", action="flag_mode")


def offered_keys(keymap: Keymap, current: DrillRound | None, sprint: Sprint | None) -> list[BarItem]:
    """Return the key bar's items for this stage of a drill or a sprint."""
    items = []
    if sprint and not sprint.running:
        items = [labelled_key(keymap.first("reveal"), "Again" if sprint.over else "Start", "next")]
    elif current and current.over:
        items = [labelled_key(keymap.first("reveal"), "Next", "next")]
    elif current:
        items = [
            key_item(keymap, "reveal", rank=4),
            key_item(keymap, "flag", rank=4),
            key_item(keymap, "flag_mode", rank=7),
            key_item(keymap, "hint", "Show me" if current.hinted else "Hint"),
        ]
    if sprint or (current and current.drill.grade is not Grade.RULES):  # a lesson is no time to hurry
        items.append(key_item(keymap, "timed", "No clock" if sprint else "", rank=6))
    leaving = [key_item(keymap, "drills", "Grades", rank=1), key_item(keymap, "close", rank=2)]
    return [*items, *leaving, key_item(keymap, "menu", rank=3), key_item(keymap, "help")]
