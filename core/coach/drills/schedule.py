"""Which drill comes next. Time is counted in answers, so a week away builds up no backlog."""

from functools import partial
from typing import Literal

from core.coach.drills.drill import Drill, Grade
from core.coach.drills.generated import generate_drill
from core.coach.drills.guesses import generate_guess
from core.coach.drills.lessons import LESSONS
from core.coach.drills.progress import Progress
from core.dealing.rng import Rng
from core.solver.budget import Budget

Course = Grade | Literal["coach", "own"]  # one grade, the coach's choice, or the player's own games

_TEXTBOOK_ANSWERS = 3  # right ones, before a pattern is also shown with known mines to take off
_REVISE_ONE_IN = 4
_DRAWS = 10  # for a drill that is new: the plainest patterns have few pictures


def current_grade(progress: Progress, *, has_won: bool) -> Grade | None:
    """Return the easiest grade that is not passed. Whoever has won a game knows the rules."""
    grades = list(Grade)[1:] if has_won else list(Grade)
    return next((grade for grade in grades if not progress.grades[grade].passed), None)


def next_drill(
    progress: Progress, course: Course, rng: Rng, budget: Budget, *, has_won: bool, last: Drill | None = None
) -> Drill:
    """With nothing left from the player's own games, that course is the coach's choice."""
    current = current_grade(progress, has_won=has_won)
    if course == "own" and (own := [drill for drill in progress.cards if drill.is_own]):
        return min(reversed(own), key=lambda drill: (drill == last, progress.cards[drill].due))
    if isinstance(course, Grade):
        grade, allowed = course, [course]
    else:
        grade = _grade_to_practise(progress, current, rng)
        allowed = [Grade.ONE_NUMBER] if current is Grade.RULES else list(Grade)
    if card := _due_card(progress, allowed, last):
        return card
    if grade is Grade.RULES:
        return LESSONS[progress.grades[grade].right % len(LESSONS)]
    return _new_drill(progress, grade, rng, budget, last)


def next_timed_drill(
    progress: Progress, grade: Grade | None, rng: Rng, budget: Budget, *, last: Drill | None = None
) -> Drill:
    """Against the clock every drill is new, since one that is remembered says nothing of a player's pace.

    With no `grade`, it is drawn evenly from the patterns that are passed and the one that is being learnt.
    """
    if grade is None:
        learning = current_grade(progress, has_won=True)
        patterns = [each for each in Grade if each.pattern]
        grades = [each for each in patterns if progress.grades[each].passed or each is learning]
        grade = grades[rng.below(len(grades))]
    return _new_drill(progress, grade, rng, budget, last)


def _new_drill(progress: Progress, grade: Grade, rng: Rng, budget: Budget, last: Drill | None) -> Drill:
    textbook = progress.grades[grade].right < _TEXTBOOK_ANSWERS
    generate = generate_guess if grade is Grade.GUESS else partial(generate_drill, grade)
    for _ in range(_DRAWS):
        drill = generate(rng, budget, textbook=textbook)
        if drill != last and drill not in progress.cards:
            break
    return drill


def _due_card(progress: Progress, allowed: list[Grade], last: Drill | None) -> Drill | None:
    """A missed drill goes first. Other due ones alternate with new drills, and the newest opens a sitting."""
    cards = progress.cards
    due = [drill for drill in reversed(list(cards)) if cards[drill].due <= progress.answers]
    due = [drill for drill in due if drill.grade in allowed and drill != last]
    if missed := [drill for drill in due if cards[drill].step == 0]:
        return missed[-1]
    return due[0] if due and (last is None or progress.answers % 2 == 0) else None


def _grade_to_practise(progress: Progress, current: Grade | None, rng: Rng) -> Grade:
    """Now and then a passed grade is revised: the more recent misses it has, the likelier."""
    grades = progress.grades
    passed = [grade for grade in list(Grade)[1:] if grades[grade].passed]
    if current and (current is Grade.RULES or not passed or rng.below(_REVISE_ONE_IN)):
        return current
    lots = [grade for grade in passed for _ in range(1 + 2 * grades[grade].recent_misses)]
    return lots[rng.below(len(lots))]
