"""What stands under the board before and after a minute against the clock."""

from app.play.drills.sprint import LENGTH_MS, PENALTY_MS, Sprint
from app.tui.theme.look import Span
from app.tui.widgets.panel import Paragraph, labelled_figures
from app.wording.drills import sprint_standing, sprint_task
from app.wording.grades import grade_name
from app.wording.timing import tenths
from core.coach.drills.progress import DrillProgress


def sprint_name(sprint: Sprint) -> str:
    return grade_name(sprint.grade) if sprint.grade else "Mixed"


def curtain(sprint: Sprint | None) -> str:
    """Return the word that hides the board while there is no drill on it."""
    if sprint is None or sprint.running:
        return " "
    return "Time" if sprint.over else "Ready"


def before_the_start(sprint: Sprint, progress: DrillProgress, *, roomy: bool) -> list[Paragraph]:
    task = sprint_task(LENGTH_MS, progress.best_sprints.get(sprint.grade))
    rules = f"A miss costs {PENALTY_MS // 1000} seconds."
    if roomy:
        rules += " The clock waits while you read its proof."
    return [[Span(task, "strong")], [Span(rules, "muted")]]


def result(sprint: Sprint) -> list[Paragraph]:
    """Give the score, and the pace for each pattern beside what it was before."""
    before = sprint.before
    best, misses = before.best_sprints.get(sprint.grade, 0), len(sprint.attempts) - sprint.right
    score = [Span(f"{sprint.right} right, {misses} missed. ", "strong")]
    if standing := sprint_standing(sprint.right, best):
        score.append(Span(standing, "good" if sprint.right > best else "muted"))
    paces = {}
    for grade, pace_ms in sprint.paces_ms.items():
        earlier_ms = before.grades[grade].pace_ms
        was = "" if earlier_ms is None else f" (was {tenths(earlier_ms)})"
        paces[f"{grade_name(grade)}:".replace(" ", "\xa0")] = tenths(pace_ms) + was
    return [score, labelled_figures(paces)]
