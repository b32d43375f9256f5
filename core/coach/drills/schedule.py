"""Which drill comes next. Time is counted in answers, so a week away builds up no backlog."""

from functools import partial
from typing import Literal

from core.budget import Budget
from core.coach.drills.drill import Drill, Grade
from core.coach.drills.generated import generate_drill
from core.coach.drills.guesses import generate_guess
from core.coach.drills.lessons import LESSONS
from core.coach.drills.progress import DrillProgress
from core.dealing.rng import Rng

Course = Grade | Literal["coach", "own"]  # one grade, the coach's choice, or the player's own games

_TEXTBOOK_ANSWERS = 3  # right ones, before a pattern is also shown with known mines to take off
_REVISE_ONE_IN = 4
_MAX_ATTEMPTS = 10  # for a drill that is new: the plainest patterns have few pictures


def current_grade(progress: DrillProgress, *, has_won: bool) -> Grade | None:
    """Return the easiest grade not yet passed, or None if all are. A player who has won skips the rules."""
    grades = list(Grade)[1:] if has_won else list(Grade)
    return next((grade for grade in grades if not progress.grades[grade].passed), None)


def next_drill(
    progress: DrillProgress,
    course: Course,
    rng: Rng,
    budget: Budget,
    *,
    has_won: bool,
    last: Drill | None = None,
) -> Drill:
    """Return the next drill of a course: one that is due to be repeated, or else a new one.

    `last` is the drill just shown, which is avoided. When the course "own" has no drills left, it acts as
    "coach".
    """
    current = current_grade(progress, has_won=has_won)
    if course == "own":
        own = [drill for drill in progress.cards if drill.is_own]
        if own:
            return min(reversed(own), key=lambda drill: (drill == last, progress.cards[drill].due))
    if isinstance(course, Grade):
        grade = course
        allowed = [course]
    else:
        grade = _grade_to_practise(progress, current, rng)
        allowed = [Grade.ONE_NUMBER] if current is Grade.RULES else list(Grade)
    if due_drill := _due_drill(progress, allowed, last):
        return due_drill
    if grade is Grade.RULES:
        return LESSONS[progress.grades[grade].right % len(LESSONS)]
    return _new_drill(progress, grade, rng, budget, last)


def next_timed_drill(
    progress: DrillProgress, grade: Grade | None, rng: Rng, budget: Budget, *, last: Drill | None = None
) -> Drill:
    """Return a new drill for a sprint. None is repeated, since a remembered drill says nothing of speed.

    With no `grade`, one is drawn evenly from the patterns that are passed and the one that is being learnt.
    """
    if grade is None:
        learning = current_grade(progress, has_won=True)
        patterns = [each for each in Grade if each.pattern]
        grades = [each for each in patterns if progress.grades[each].passed or each is learning]
        grade = grades[rng.below(len(grades))]
    return _new_drill(progress, grade, rng, budget, last)


def _new_drill(progress: DrillProgress, grade: Grade, rng: Rng, budget: Budget, last: Drill | None) -> Drill:
    """Return a generated drill. A few tries are made to avoid `last` and those that are to be repeated."""
    textbook = progress.grades[grade].right < _TEXTBOOK_ANSWERS
    generate = generate_guess if grade is Grade.GUESS else partial(generate_drill, grade)
    for _ in range(_MAX_ATTEMPTS):
        drill = generate(rng, budget, textbook=textbook)
        if drill != last and drill not in progress.cards:
            break
    return drill


def _due_drill(progress: DrillProgress, allowed: list[Grade], last: Drill | None) -> Drill | None:
    """Return the drill to repeat now, or None if a new one should come next.

    A missed drill goes first. Other due drills alternate with new ones, and the newest starts a session.
    """
    cards = progress.cards
    due = [drill for drill in reversed(list(cards)) if cards[drill].due <= progress.answers]
    due = [drill for drill in due if drill.grade in allowed and drill != last]
    if missed := [drill for drill in due if cards[drill].step == 0]:
        return missed[-1]
    if due and (last is None or progress.answers % 2 == 0):
        return due[0]
    return None


def _grade_to_practise(progress: DrillProgress, current: Grade | None, rng: Rng) -> Grade:
    """Return the current grade, or now and then a passed one: the more recent misses it has, the likelier."""
    grades = progress.grades
    passed = [grade for grade in list(Grade)[1:] if grades[grade].passed]
    if current and (current is Grade.RULES or not passed or rng.below(_REVISE_ONE_IN)):
        return current
    weighted = [grade for grade in passed for _ in range(1 + 2 * grades[grade].recent_misses)]
    return weighted[rng.below(len(weighted))]
