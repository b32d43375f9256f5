"""Which drill comes next. A day's practice has a fixed length, so a week away builds up no backlog."""

from datetime import date
from functools import partial
from typing import Literal

from core.budget import Budget
from core.coach.drills.drill import Drill, Grade
from core.coach.drills.generated import generate_drill
from core.coach.drills.guesses import generate_guess
from core.coach.drills.lessons import LESSONS
from core.coach.drills.progress import DrillProgress
from core.dealing.rng import Rng

Course = Grade | Literal["coach", "own"]  # one chapter, today's practice, or the player's own games

_TEXTBOOK_ANSWERS = 3  # right ones, before a pattern is also shown with known mines to take off
_REVISE_ONE_IN = 2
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
    today: date,
    has_won: bool,
    last: Drill | None = None,
) -> Drill | None:
    """Return the next drill of a course: one that is due to be repeated, or else a new one.

    Returns None once today's practice is done, or no drill from the player's own games is due.
    `last` is the drill just shown, which a new one avoids.
    """
    due = progress.due_on(today)
    if course == "own":
        return next((drill for drill in due if drill.is_own), None)
    if isinstance(course, Grade):
        grade = course
        due = [drill for drill in due if drill.grade is course]
    elif progress.practice_on(today).is_done:
        return None
    else:
        grade = _grade_to_practise(progress, current_grade(progress, has_won=has_won), rng)
        if grade is Grade.RULES:
            due = [drill for drill in due if drill.grade is Grade.ONE_NUMBER]
    if due:
        return due[0]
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


def _grade_to_practise(progress: DrillProgress, current: Grade | None, rng: Rng) -> Grade:
    """Return the current grade, or a passed one: the more recent misses it has, the likelier.

    A chapter is begun here only if there is nothing to revise.
    """
    grades = progress.grades
    passed = [grade for grade in list(Grade)[1:] if grades[grade].passed]
    if current and (current is Grade.RULES or not passed):
        return current
    if current and progress.has_begun(current) and rng.below(_REVISE_ONE_IN):
        return current
    weighted = [grade for grade in passed for _ in range(1 + 2 * grades[grade].recent_misses)]
    return weighted[rng.below(len(weighted))]
