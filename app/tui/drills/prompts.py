"""The text under a drill's board: the task, the proof after an answer, and a sprint's start and score."""

from typing import NamedTuple

from textual.geometry import Size

from app.play.drills.round import DrillRound
from app.play.drills.training import LENGTH_MS, PENALTY_MS, Sprint, TrainingSession
from app.store.config.keys import Keymap
from app.tui.theme.look import Role, Span
from app.tui.widgets.panel import WASTED_BY_WRAPPING, Paragraph, labelled_figures
from app.wording import drills as words
from app.wording.counterexample import explain_counterexample
from app.wording.drills import sprint_standing, sprint_task
from app.wording.explanation import Explanation
from app.wording.grades import grade_name
from app.wording.numbers import rounded_seconds
from app.wording.proofs.telling import PANEL
from core.coach.drills.lessons import CHORD_LESSON, LESSONS
from core.coach.drills.progress import DrillProgress
from core.coach.drills.question import ProofQuestion
from core.grid import Cell

ROOMY_HEIGHT = 20

_LINES_IN_A_LOW_WINDOW = 4
_ROLES: dict[str, Role] = {"right": "good", "wrong": "bad", "unproven": "warn"}


class Prompt(NamedTuple):
    """A heading, and an explanation whose cells are highlighted on the board."""

    heading: list[Span]
    explanation: Explanation

    def paragraphs(self, words: list[Span], *, roomy: bool) -> list[Paragraph]:
        """Return the heading and `words`, the explanation as shown. A low window joins the two."""
        if roomy or not (self.heading and words):
            return [self.heading, words]
        return [[*self.heading, Span(" "), *words]]


class PromptBuilder(NamedTuple):
    """Chooses the prompt for a round, to suit the window's size."""

    training: TrainingSession
    round: DrillRound
    keymap: Keymap
    window: Size

    @property
    def roomy(self) -> bool:
        return self.window.height >= ROOMY_HEIGHT

    def current(self, misplaced: Cell | None) -> Prompt:
        """Return the task or, after the answer, the feedback. `misplaced` is where a move was no answer."""
        if self.round.over:
            return self._feedback()
        task = self._task()
        snapshot = self.round.snapshot
        found = tuple(answer.cell for answer in self.round.side_answers if not answer.flagged)
        if misplaced and self.round.side_answer_at(misplaced):
            request = words.now_find(self.round.question)
            return Prompt([Span("True.", "good")], Explanation(request, safe=found))
        task = task._replace(explanation=task.explanation._replace(safe=found))
        # A low window gives up the task only for a remark that teaches: what a number touches.
        if misplaced and (
            self.roomy or (snapshot[misplaced].isdigit() and snapshot.unopened_around(misplaced))
        ):
            remark = words.no_answer(misplaced, snapshot, wants_chord=self.round.drill == CHORD_LESSON)
            kept = task.explanation.text if self.roomy else ""
            return Prompt([Span(remark.text, "warn")], remark._replace(text=kept))
        return task

    def _task(self) -> Prompt:
        """Return the prompt before an answer: a hint, a lesson, praise for the last answer, or the task."""
        drill = self.round.drill
        question = self.round.question
        is_lesson = drill in LESSONS
        title = f"Lesson {words.lesson_number(drill)} of {len(LESSONS)}" if is_lesson else words.task(drill)
        heading = [Span(title, "strong")]
        sprint = self.training.sprint
        if self.round.hinted:
            text = words.hint(drill, question, self._controls())
            if self.roomy and text.numbers and not is_lesson:  # the rest may have been on show already
                text = text._replace(text=f"Look where the board is lit. {text.text}")
        elif is_lesson and isinstance(question, ProofQuestion):
            text = words.lesson(drill, question, self._controls())
        elif sprint and sprint.attempts and sprint.attempts[-1].right:
            praise = [Span(f"Right, in {rounded_seconds(sprint.attempts[-1].ms)}. ", "good")]
            return Prompt([*praise, Span("Next one.", "strong")], Explanation(""))
        else:
            teaches = self.roomy and self.training.names_the_pattern(self.round)
            return Prompt(heading, Explanation(words.rule_of_thumb(question) if teaches else ""))
        return Prompt(heading if self.roomy else [], text)

    def _controls(self) -> words.Controls:
        """Return how to flag, reveal and chord, in words that name the player's own keys."""
        flag = f"or move there and press {self.keymap.key_label('flag')}"
        reveal = f"or move there and press {self.keymap.key_label('reveal')}"
        return words.Controls(
            f"right-click, {flag}", f"click, {reveal}", f"Click the number itself, {reveal}"
        )

    def _feedback(self) -> Prompt:
        """Return the verdict on the answer, and as much of its proof as fits."""
        answer = self.round.answer
        role = _ROLES[answer.outcome] if answer else "warn"
        heading = [Span(words.headline(self.round.drill, answer, hinted=self.round.hinted), role)]
        if self.training.passed:
            heading.append(Span(f" {words.passed(self.training.passed)}", "key"))
        elif self.training.sprint:
            heading.append(Span(f" That costs {PENALTY_MS // 1000} s.", "muted"))
        elif self.roomy and not self.round.is_right_unaided and self.round.drill not in LESSONS:
            heading.append(Span(f" {words.COMES_AGAIN}", "muted"))
        if self.round.counterexample:
            return Prompt(heading, explain_counterexample(self.round.counterexample))
        width = self.window.width - WASTED_BY_WRAPPING
        room = _LINES_IN_A_LOW_WINDOW * width - sum(len(span.text) for span in heading)
        max_characters = PANEL if self.roomy else min(room, PANEL)
        return Prompt(heading, words.reply(self.round.question, answer, max_characters))


def sprint_name(sprint: Sprint) -> str:
    """Return the name of the grade that a sprint practises."""
    return grade_name(sprint.grade) if sprint.grade else "Mixed"


def curtain_text(sprint: Sprint | None) -> str:
    """Return the word that hides the board while there is no drill on it."""
    if sprint is None or sprint.running:
        return " "
    return "Time" if sprint.over else "Ready"


def sprint_introduction(sprint: Sprint, progress: DrillProgress, *, roomy: bool) -> list[Paragraph]:
    """Return the task and the rules that are shown before a sprint starts."""
    task = sprint_task(LENGTH_MS, progress.best_sprints.get(sprint.grade))
    rules = f"A miss costs {PENALTY_MS // 1000} seconds."
    if roomy:
        rules += " The clock waits while you read its proof."
    return [[Span(task, "strong")], [Span(rules, "muted")]]


def sprint_result(sprint: Sprint) -> list[Paragraph]:
    """Return the score, and the pace for each pattern beside what it was before."""
    before = sprint.before
    best = before.best_sprints.get(sprint.grade, 0)
    misses = len(sprint.attempts) - sprint.right
    score = [Span(f"{sprint.right} right, {misses} missed. ", "strong")]
    if standing := sprint_standing(sprint.right, best):
        score.append(Span(standing, "good" if sprint.right > best else "muted"))
    paces = {}
    for grade, pace_ms in sprint.paces_ms.items():
        earlier_ms = before.grades[grade].pace_ms
        was = "" if earlier_ms is None else f" (was {rounded_seconds(earlier_ms)})"
        paces[f"{grade_name(grade)}:".replace(" ", "\xa0")] = rounded_seconds(pace_ms) + was
    return [score, labelled_figures(paces)]
