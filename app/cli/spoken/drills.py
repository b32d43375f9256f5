"""Drills in spoken mode: a position in words, one answer, and its proof."""

from collections.abc import Callable

from app.cli.spoken.board import NO_BOARD, Command, NumberTour, SpokenBoard, no_arguments
from app.cli.spoken.output import SpokenOutput
from app.play.drills.picker import DrillPicker
from app.play.drills.round import DrillRound
from app.play.drills.training import LENGTH_MS, PENALTY_MS, ExampleWalk, Sprint, TrainingSession
from app.play.games_in_play import GamesInPlay
from app.wording import board
from app.wording import drills as words
from app.wording.counterexample import counterexample_aloud
from app.wording.grades import grade_name
from app.wording.proofs.telling import PANEL
from app.wording.speech import duration
from core.budget import Budget
from core.coach.drills.drill import MAX_SIDE
from core.coach.drills.lessons import CHORD_LESSON, LESSONS
from core.coach.drills.question import ProofQuestion
from core.coach.drills.schedule import Course
from core.dealing.rng import draw_seed
from core.errors import IllegalMove
from core.grid import Cell
from core.rules.frontier import interior_cell
from core.rules.unfinished import UnfinishedNumbers
from core.snapshot import Snapshot

_CONTROLS = words.Controls("type flag and its name", "type its name", "Type the number's name")


class SpokenDrills(SpokenBoard):
    """A session of drills in spoken mode, at leisure or against the clock."""

    HELP = """\
Type a cell that must be safe, or flag and a cell that must be a mine. Enter then goes to the next drill.
Hint helps, and a second hint gives the answer. Status says the drill again.
In an example, Enter is the next step, previous is the one before, and skip goes to the drills.
Learn goes to the course. Drill and a chapter chooses one, as in drill 1 2 1, or drill own for your mistakes.
Drill timed is a minute against the clock. Play goes back to the game."""

    def __init__(
        self,
        output: SpokenOutput,
        in_play: GamesInPlay,
        course: Course,
        to_course: Callable[[], str],
        *,
        timed: bool,
        with_example: bool = False,
    ) -> None:
        """`to_course` leaves for the course's map when the sitting ends, and returns its first reply."""
        super().__init__(output, Cell(0, 0))
        self._to_course = to_course
        picker = DrillPicker(in_play, draw_seed())
        self._training = TrainingSession(
            picker, in_play.clock, course, timed=timed, with_example=with_example
        )

    @property
    def snapshot(self) -> Snapshot:
        if self._training.example:
            return self._training.example.step.snapshot
        return self._training.round.snapshot if self._training.round else NO_BOARD

    def commands(self) -> dict[str, Command]:
        always = {
            "status": no_arguments(self.status),
            "next": no_arguments(self.next),
        }
        if self._training.round is None:
            return always
        if self._training.example:
            stepping = {"previous": no_arguments(lambda: self._step(-1)), "skip": no_arguments(self._skip)}
            return super().commands() | always | stepping
        return super().commands() | always | {"hint": no_arguments(self._hint)}

    def handle_line(self, line: str) -> str:
        return super().handle_line(line) if self._training.round else self.status()

    def begin(self) -> str:
        """Return the first reply: a sprint's rules, or else the first drill."""
        return self.status() if self._training.sprint else self._next_drill()

    def status(self) -> str:
        """Return the score and the current drill or, around a sprint, its rules or its result."""
        training = self._training
        sprint = self._training.sprint
        if training.example:
            return self._describe_example(training.example, with_board=True)
        if training.has_run_out:
            return self._sitting_end()
        if sprint and (training.end_sprint_if_due() or sprint.over):
            return self._sprint_result(sprint)
        if sprint and not sprint.started:
            task = words.sprint_task(LENGTH_MS, training.progress.best_sprints.get(sprint.grade))
            return f"{task} A miss costs {PENALTY_MS // 1000} s. Enter starts."
        tally = f"{sum(training.score)} of {len(training.score)} right. " if training.score else ""
        time = f"{duration(training.left_ms)} left. " if sprint else ""
        return tally + time + self._describe_drill(self._round)

    def next(self) -> str:
        """Go to the next drill or, while one is unanswered, to its next unfinished number."""
        training = self._training
        sprint = self._training.sprint
        if training.example:
            return self._step(1)
        if training.has_run_out or training.has_finished_chapter:
            return self._to_course()
        if sprint and training.end_sprint_if_due():
            return self._sprint_result(sprint)
        if sprint and sprint.over:
            training.set_timed(True)
        if training.sprint:
            training.sprint.started = True
        if training.round and not training.answered:
            return super().next()
        return self._next_drill()

    def move(self, cells: list[Cell], *, flags: bool) -> str:
        """Answer the drill with this cell, and return the verdict or why that is no answer."""
        if self._training.example:
            return "This is an example, so there is nothing to answer yet. Enter goes on."
        if len(cells) > 1:
            return "A drill takes one cell as its answer."
        if refusal := self._why_no_more_answers():
            return refusal
        current = self._round
        if self._training.answer(current, self.move_for(cells[0], flags=flags)):
            return self._verdict(current)
        if current.side_answer_at(cells[0]):
            return f"True. {words.now_find(current.question)}"
        return words.no_answer(cells[0], self.snapshot, wants_chord=current.drill == CHORD_LESSON).text

    @property
    def _round(self) -> DrillRound:
        if self._training.round is None:
            raise IllegalMove("no drill is under way: Enter starts one")
        return self._training.round

    def _step(self, by: int) -> str:
        """Go through the example, and return its step or, after the last, the first drill."""
        self._training.step_example(by)
        if example := self._training.example:
            return self._describe_example(example, with_board=example.index == 0)
        return self._introduce(self._round)

    def _skip(self) -> str:
        self._training.end_example()
        return self._introduce(self._round)

    def _describe_example(self, example: ExampleWalk, *, with_board: bool) -> str:
        count = f"{grade_name(example.chapter)}, example, step {example.index + 1} of {len(example.steps)}."
        lines = [f"{count} {example.step.explanation.text}"]
        if with_board:
            lines += self._describe_board(example.steps[0].snapshot)
        return "\n".join([*lines, "Enter starts the drills." if example.is_at_end else "Enter goes on."])

    def _sitting_end(self) -> str:
        return " ".join([*self._training.closing_words(), "Enter goes to the course."])

    def _why_no_more_answers(self) -> str:
        """Return why the drill takes no more answers, or "" if it does. This ends a sprint that is due."""
        if self._training.end_sprint_if_due():
            return self.status()
        return "This one is answered. Enter goes on." if self._training.answered else ""

    def _hint(self) -> str:
        """Return a hint. A second request gives up, and gets the answer."""
        if refusal := self._why_no_more_answers():
            return refusal
        current = self._round
        self._training.ask_for_hint(current)
        if current.over:
            return self._verdict(current)
        step = words.hint(current.drill, current.question, _CONTROLS)
        where_to_look = (
            f"Look at {board.describe_numbers(self.snapshot, step.numbers)}. " if step.numbers else ""
        )
        return where_to_look + step.text

    def _next_drill(self) -> str:
        """Start the next drill, and return its description."""
        training = self._training
        course = self._training.course
        last = training.round.drill if training.round else None
        coming: DrillRound | None
        if training.sprint:
            coming = training.picker.next_timed_round(training.sprint.grade, last, MAX_SIDE, Budget())
        else:
            coming = training.picker.next_round(course, last, MAX_SIDE, Budget())
        training.begin(coming)
        if coming is None:
            training.has_run_out = True
            return self._sitting_end()
        if training.example:
            self.cursor = Cell(0, 0)
            return self._describe_example(training.example, with_board=True)
        return self._introduce(coming)

    def _introduce(self, coming: DrillRound) -> str:
        self.cursor = coming.cursor_start
        self.tour = NumberTour()
        return self._describe_drill(coming)

    def _describe_drill(self, current: DrillRound) -> str:
        """Return the task and the board."""
        drill = current.drill
        question = current.question
        if drill in LESSONS and isinstance(question, ProofQuestion):
            lesson = words.lesson(drill, question, _CONTROLS).text
            task = f"Lesson {words.lesson_number(drill)} of {len(LESSONS)}. {lesson}"
        elif self._training.names_the_pattern(current):
            task = f"{grade_name(drill.grade)}. {words.rule_of_thumb(question)} {words.task(drill)}"
        else:
            task = words.task(drill)
        return "\n".join([task, *self._describe_board(self.snapshot)])

    @staticmethod
    def _describe_board(snapshot: Snapshot) -> list[str]:
        """Return every unfinished number and the mine count, which are all that there is to reason from."""
        lines = [board.describe_cell(snapshot, cell) for cell in UnfinishedNumbers(snapshot)]
        interior_note = (
            " Some touch no number: type covered to hear them all." if interior_cell(snapshot) else ""
        )
        return [*lines, f"{board.progress(snapshot)}.{interior_note}"]

    def _verdict(self, current: DrillRound) -> str:
        """Return whether the answer was right, and why. In a sprint, a right one leads straight on."""
        training = self._training
        parts = [words.headline(current.drill, current.answer, hinted=current.hinted)]
        passed = [words.passed(training.passed)] if training.passed else []
        if training.sprint and current.is_right_unaided:
            return "\n".join([" ".join(parts + passed), self.next()])
        claim, *steps = words.reply(current.question, current.answer, PANEL).lines
        if current.counterexample:
            parts.append(counterexample_aloud(current.counterexample)[0])
        parts += [claim, *passed]
        if training.sprint:
            parts.append(f"That costs {PENALTY_MS // 1000} s.")
        elif not current.is_right_unaided and current.drill not in LESSONS:
            parts.append(words.COMES_AGAIN)
        if not steps:
            parts.append("Enter goes on.")
        return self.output.paginate_proof(" ".join(parts), *steps)

    def _sprint_result(self, sprint: Sprint) -> str:
        standing = words.sprint_standing(sprint.right, sprint.before.best_sprints.get(sprint.grade, 0))
        missed = len(sprint.attempts) - sprint.right
        return f"Time is up: {sprint.right} right, {missed} missed. {standing} Enter starts another minute."
