"""What the two bars of the drill screen hold."""

from app.play import calendar
from app.play.drills.course_text import title
from app.play.drills.round import DrillRound
from app.play.drills.training import ExampleWalk, Sprint, TrainingSession
from app.store.config.keys import Keymap
from app.tui.drills.prompts import sprint_name
from app.tui.widgets.bar import BarGroups, BarItem, bar_item, flag_mode_items, key_item, labelled_key
from app.wording.grades import grade_name
from app.wording.numbers import clock, counted
from core.coach.drills.drill import Grade
from core.coach.drills.progress import PRACTICE_DRILLS, STREAK

_SOURCES = {"mistake": "From your game", "slow spot": "A slow spot from your game"}
_HURRY_MS = 10_000


def streak_dots(steps: int) -> str:
    """Return a streak of right answers as dots, filled up to `steps`."""
    return "●" * steps + "·" * (STREAK - steps)


def status_items(training: TrainingSession, *, flag_mode: bool) -> BarGroups:
    """Return the left, middle and right items of the status bar."""
    if training.example:
        return _example_status(training.example)
    if training.sprint:
        return _sprint_status(training, training.sprint, flag_mode)
    if training.round:
        return _untimed_status(training, training.round, flag_mode)
    return [bar_item(_title(training), "strong")], [], []


def _title(training: TrainingSession) -> str:
    """Return what the course calls these drills."""
    if training.round and training.round.drill.grade is Grade.RULES:
        return "Lessons"
    return "Drills" if isinstance(training.course, Grade) else title(training.course)


def _example_status(example: ExampleWalk) -> BarGroups:
    left = [
        bar_item("Example", "strong", rank=2),
        bar_item(grade_name(example.chapter), "key", action="drills"),
    ]
    mines = f"{counted(example.step.snapshot.mines_left, 'mine')} left"
    step = f"Step {example.index + 1} of {len(example.steps)}"
    return left, [bar_item(mines, "strong", rank=1)], [bar_item(step, "muted")]


def _untimed_status(training: TrainingSession, current: DrillRound, flag_mode: bool) -> BarGroups:
    drill = current.drill
    score = training.score
    is_daily = training.course == "coach" and drill.grade is not Grade.RULES
    left = [bar_item(_title(training), "strong", rank=4)]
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
            bar_item(_SOURCES.get(drill.source, "Once more" if current.is_repeat else "Mixed"), "key")
        )
    right = flag_mode_items(flag_mode, rank=1)
    if is_daily:
        number = training.progress.practice_on(calendar.today()).answers + (not current.over)
        right.append(bar_item(f"{number} of {PRACTICE_DRILLS}", "muted", rank=3))
    elif score:
        right.append(bar_item(f"{sum(score)} of {len(score)} right", "muted", rank=3))
    return left, [_mines_left(current, flag_mode)], right


def _sprint_status(training: TrainingSession, sprint: Sprint, flag_mode: bool) -> BarGroups:
    left_ms = training.left_ms
    left = [
        bar_item(title("timed"), "strong", rank=4),
        bar_item(sprint_name(sprint), "key", action="drills", rank=2),
    ]
    rounded_up = clock(left_ms + 999)
    middle = [bar_item(rounded_up, "bad" if left_ms <= _HURRY_MS else "strong")]
    if training.round:
        middle.append(_mines_left(training.round, flag_mode))
    right = flag_mode_items(flag_mode, rank=3)
    return left, middle, [*right, bar_item(f"{sprint.right} right", "good", rank=1)]


def _mines_left(current: DrillRound, flag_mode: bool) -> BarItem:
    count = f"{counted(current.snapshot.mines_left, 'mine')} left"
    return bar_item(count, "lit" if flag_mode else "strong", action="flag_mode")


def example_keys(keymap: Keymap, example: ExampleWalk) -> list[BarItem]:
    """Return the key bar's items for a worked example."""
    return [
        labelled_key(keymap.key_label("reveal"), "Try it" if example.is_at_end else "Next", "next"),
        key_item(keymap, "previous_step", rank=4),
        key_item(keymap, "next_frontier", "Skip", rank=5),
        *_leaving_keys(keymap),
    ]


def offered_keys(keymap: Keymap, training: TrainingSession) -> list[BarItem]:
    """Return the key bar's items for this stage of a drill or a sprint."""
    current = training.round
    sprint = training.sprint
    items = []
    if training.has_run_out or training.has_finished_chapter:
        items = [labelled_key(keymap.key_label("reveal"), "Go on", "next")]
    elif sprint and not sprint.running:
        items = [labelled_key(keymap.key_label("reveal"), "Again" if sprint.over else "Start", "next")]
    elif current and current.over:
        items = [labelled_key(keymap.key_label("reveal"), "Next", "next")]
        if current.counterexample:
            items.insert(0, key_item(keymap, "hint", "Answer"))
    elif current:
        items = [
            key_item(keymap, "reveal", rank=4),
            key_item(keymap, "flag", rank=4),
            key_item(keymap, "flag_mode", rank=7),
            key_item(keymap, "hint", "Show me" if current.hinted else "Hint"),
        ]
    if sprint or (current and current.drill.grade is not Grade.RULES):  # a lesson is no time to hurry
        items.append(key_item(keymap, "timed", "No clock" if sprint else "", rank=6))
    return [*items, *_leaving_keys(keymap)]


def _leaving_keys(keymap: Keymap) -> list[BarItem]:
    return [
        key_item(keymap, "drills", "Course", rank=1),
        key_item(keymap, "close", rank=2),
        key_item(keymap, "menu", rank=3),
        key_item(keymap, "help"),
    ]
