"""What the course's map says of each activity, on the screen and aloud."""

from datetime import timedelta

from app.play.drills.course import Activity, ChapterStep, CourseStatus
from app.store.puzzles import PUZZLES_TO_GO_ON, puzzles_in
from app.wording.drills import come_back
from app.wording.grades import STRETCH_TITLES, grade_name
from app.wording.numbers import counted, rounded_seconds
from core.coach.drills.drill import Grade
from core.coach.drills.progress import STREAK, DrillProgress
from core.coach.stretches.kind import StretchKind

_TITLES = {"coach": "Today's practice", "own": "Your mistakes", "timed": "Against the clock"}


def title(activity: Activity) -> str:
    """Return an activity's full name, such as "1-2, drills"."""
    if isinstance(activity, ChapterStep):
        return f"{grade_name(activity.chapter)}, {stage_name(activity).lower()}"
    if isinstance(activity, StretchKind):
        return STRETCH_TITLES[activity]
    return _TITLES[activity]


def stage_name(step: ChapterStep) -> str:
    return "Lessons" if step == (Grade.RULES, "drills") else step.stage.capitalize()


def practice_state(status: CourseStatus) -> str:
    """Return a few words on what is left of today's practice."""
    if status.progress.practice_on(status.today).is_done:
        return "done"
    reviews = status.progress.reviews_on(status.today)
    return f"{reviews} due" if reviews else "ready"


def description(activity: Activity, status: CourseStatus) -> str:
    """Return a sentence or two on what an activity is, and on how the player has done at it."""
    progress = status.progress
    if isinstance(activity, ChapterStep):
        return _describe_step(activity, status)
    if isinstance(activity, StretchKind):
        unbeaten = status.unbeaten_stretches[activity]
        waiting = f" You have {unbeaten} still to beat." if unbeaten else ""
        return f"Replay a few seconds of your own games until you do better.{waiting}"
    if activity == "own":
        return "Drills made from the mistakes in your recent games."
    if activity == "timed":
        best = progress.best_sprints.get(None)
        return "A minute of the patterns that you have learnt." + (f" Your best is {best}." if best else "")
    if progress.practice_on(status.today).is_done:
        return f"Done for today. {come_back(progress.reviews_on(status.today + timedelta(days=1)))}"
    return "About five minutes: first the drills that are due, then new ones."


def game_task(chapter: Grade) -> str:
    """Return what a chapter's game asks of the player."""
    if chapter is Grade.RULES:
        return "Win a small game, one number at a time."
    if chapter is Grade.GUESS:
        return "Win a game that takes one good guess, without hints. A needless guess loses."
    return "Win a game that needs this chapter's idea, without hints. A guess loses."


def _describe_step(step: ChapterStep, status: CourseStatus) -> str:
    chapter, stage = step
    if stage == "example":
        return "See the idea on the board, a step at a time."
    if stage == "game":
        return game_task(chapter)
    if stage == "puzzles":
        solved = f"{status.solved_in(chapter)} of {len(puzzles_in(chapter))} solved."
        return f"Boards that need no guessing. Solve {PUZZLES_TO_GO_ON} to go on. {solved}"
    task = f"Get {STREAK} right in a row to pass."
    if chapter is Grade.RULES:
        task = f"Flag, reveal and chord, in {counted(STREAK, 'short lesson')}."
    if status.is_done(step):
        task = "Passed."
    return f"{task} {drill_record(status.progress, chapter)}".rstrip()


def drill_record(progress: DrillProgress, chapter: Grade) -> str:
    """Return the player's figures in a chapter's drills, or "" if there are none."""
    score = progress.grades[chapter]
    if not score.tries:
        return ""
    text = f"{score.right} right of {score.tries}"
    if score.usual_ms is not None:
        text += f", usually in {rounded_seconds(score.usual_ms)}"
    if score.pace_ms is not None:
        text += f". Your pace against the clock is {rounded_seconds(score.pace_ms)}"
    if best := progress.best_sprints.get(chapter):
        text += f", and your best minute {best}"
    return f"{text}."
