"""What stands under a drill's board: its task before the answer, and the proof after it."""

from typing import NamedTuple

from textual.geometry import Size

from app.play.drills.round import Round
from app.play.drills.sprint import PENALTY_MS
from app.play.drills.training import Training
from app.store.config.keys import Keymap
from app.tui.theme.look import Role, Span
from app.tui.widgets.panel import Paragraph
from app.wording import drills as words
from app.wording.explanation import Explanation
from app.wording.proofs.telling import PANEL
from app.wording.timing import tenths
from core.coach.drills.lessons import CHORD_LESSON, LESSONS
from core.coach.drills.question import ProofQuestion
from core.grid import Cell

ROOMY_HEIGHT = 20

_LINES_IN_A_LOW_WINDOW, _WASTED_BY_WRAPPING = 4, 6
_ROLES: dict[str, Role] = {"right": "good", "wrong": "bad", "unproven": "warn"}


class Prompt(NamedTuple):
    heading: list[Span]
    explanation: Explanation

    def paragraphs(self, words: list[Span], *, roomy: bool) -> list[Paragraph]:
        """`words` are the explanation as it is shown. In a low window they share the heading's lines."""
        if roomy or not (self.heading and words):
            return [self.heading, words]
        return [[*self.heading, Span(" "), *words]]


class Prompts(NamedTuple):
    training: Training
    round: Round
    keymap: Keymap
    window: Size

    @property
    def roomy(self) -> bool:
        return self.window.height >= ROOMY_HEIGHT

    def current(self, misplaced: Cell | None) -> Prompt:
        """`misplaced` is the cell of a move that was no answer."""
        if self.round.over:
            return self._reply()
        task, seen = self._task(), self.round.snapshot
        # A low window gives up the task only for a remark that teaches: what a number touches.
        if misplaced and (self.roomy or (seen[misplaced].isdigit() and seen.unopened_around(misplaced))):
            remark = words.no_answer(misplaced, seen, wants_chord=self.round.drill == CHORD_LESSON)
            kept = task.explanation.text if self.roomy else ""
            return Prompt([Span(remark.text, "warn")], remark._replace(text=kept))
        return task

    def _task(self) -> Prompt:
        drill, question = self.round.drill, self.round.question
        is_lesson = drill in LESSONS
        title = f"Lesson {words.lesson_number(drill)} of {len(LESSONS)}" if is_lesson else words.task(drill)
        heading = [Span(title, "strong")]
        sprint = self.training.sprint
        if self.round.hinted:
            text = words.hint(question)
        elif is_lesson and isinstance(question, ProofQuestion):
            text = words.lesson(drill, question, self._controls())
        elif sprint and sprint.attempts and sprint.attempts[-1].right:
            praise = [Span(f"Right, in {tenths(sprint.attempts[-1].ms)}. ", "good")]
            return Prompt([*praise, Span("Next one.", "strong")], Explanation(""))
        else:
            teaches = self.roomy and self.training.teaches(self.round)
            return Prompt(heading, Explanation(words.rule_of_thumb(question) if teaches else ""))
        return Prompt(heading if self.roomy else [], text)

    def _controls(self) -> words.Controls:
        flag, reveal = (f"or move there and press {self.keymap.first(name)}" for name in ("flag", "reveal"))
        return words.Controls(
            f"right-click, {flag}", f"click, {reveal}", f"Click the number itself, {reveal}"
        )

    def _reply(self) -> Prompt:
        answer = self.round.answer
        role = _ROLES[answer.outcome] if answer else "warn"
        heading = [Span(words.headline(self.round.drill, answer, hinted=self.round.hinted), role)]
        if promotion := self.training.promotion:
            heading.append(Span(f" {words.passed(*promotion)}", "key"))
        elif self.training.sprint:
            heading.append(Span(f" That costs {PENALTY_MS // 1000} s.", "muted"))
        elif self.roomy and not self.round.earned:
            heading.append(Span(f" {words.COMES_AGAIN}", "muted"))
        width = self.window.width - _WASTED_BY_WRAPPING
        room = _LINES_IN_A_LOW_WINDOW * width - sum(len(span.text) for span in heading)
        most = PANEL if self.roomy else min(room, PANEL)
        return Prompt(heading, words.reply(self.round.question, answer, most))
