"""The drills: a position in words, one answer, and its proof."""

from app.cli.spoken.place import Command, Place, alone
from app.cli.spoken.tour import Tour
from app.cli.spoken.voice import Voice
from app.play.drills.coach import Coach
from app.play.drills.round import Round
from app.play.drills.sprint import LENGTH_MS, PENALTY_MS, Sprint
from app.play.drills.training import Training
from app.play.games_in_play import GamesInPlay
from app.wording import board
from app.wording import drills as words
from app.wording.grades import grade_name
from app.wording.proofs.telling import PANEL
from app.wording.speech import duration
from core.coach.drills.drill import MAX_SIDE, Grade
from core.coach.drills.lessons import CHORD_LESSON, LESSONS
from core.coach.drills.progress import STREAK
from core.coach.drills.question import ProofQuestion
from core.coach.drills.schedule import Course
from core.dealing.rng import draw_seed
from core.errors import IllegalMove, Malformed, quoted
from core.grid import Cell
from core.rules.frontier import interior_cell
from core.rules.unfinished import UnfinishedNumbers
from core.snapshot import Snapshot
from core.solver.budget import Budget

_NO_BOARD = Snapshot(rows=("0",), mines=0, state="playing")
_CONTROLS = words.Controls("type flag and its name", "type its name", "Type the number's name")
_COURSES: dict[str, Course] = {
    "coach": "coach",
    "own": "own",
    **{name: grade for grade in Grade for name in (grade.value, grade_name(grade).lower())},
}


def course_named(typed: str) -> Course:
    """A pattern may be typed as it is heard, with spaces for its dashes."""
    name = " ".join(typed.lower().split())
    if course := _COURSES.get(name) or _COURSES.get(name.replace(" ", "-")):
        return course
    grades = [grade_name(grade).lower() for grade in Grade]
    raise Malformed(f"{quoted(typed)} is not a grade: choose from coach; own; {'; '.join(grades)}")


class SpokenDrills(Place):
    HELP = """\
Type a cell that must be safe, or flag and a cell that must be a mine. Enter then goes to the next drill.
Hint helps, and a second hint gives the answer. Status says the drill again.
Grades gives your progress. Drill and a grade chooses one, as in drill 1 2 1, or drill own for your own games.
Drill timed is a minute against the clock. Play goes back to the game."""

    def __init__(self, voice: Voice, in_play: GamesInPlay, course: Course, *, timed: bool) -> None:
        super().__init__(voice, Cell(0, 0))
        self._training = Training(Coach(in_play, draw_seed()), in_play.clock)
        self._training.choose(course)
        self._training.want_sprint(timed)

    @property
    def seen(self) -> Snapshot:
        return self._training.round.snapshot if self._training.round else _NO_BOARD

    def commands(self) -> dict[str, Command]:
        own = {"grades": alone(self._grades), "status": alone(self.status), "next": alone(self.next)}
        if self._training.round is None:
            return own
        return super().commands() | own | {"hint": alone(self._hint)}

    def obey(self, line: str) -> str:
        return super().obey(line) if self._training.round else self.status()

    def begin(self) -> str:
        return self.status() if self._training.sprint else self._next_drill()

    def status(self) -> str:
        training, sprint = self._training, self._training.sprint
        if sprint and (training.end_sprint_if_due() or sprint.over):
            return self._score(sprint)
        if sprint and not sprint.started:
            task = words.sprint_task(LENGTH_MS, training.progress.best_sprints.get(sprint.grade))
            return f"{task} A miss costs {PENALTY_MS // 1000} s. Enter starts."
        tally = f"{sum(training.score)} of {len(training.score)} right. " if training.score else ""
        time = f"{duration(training.left_ms)} left. " if sprint else ""
        return tally + time + self._presentation(self._round)

    def next(self) -> str:
        training, sprint = self._training, self._training.sprint
        if sprint and training.end_sprint_if_due():
            return self._score(sprint)
        if sprint and sprint.over:
            training.want_sprint(True)
        if training.sprint:
            training.sprint.started = True
        return super().next() if training.round and not training.answered else self._next_drill()

    def move(self, cells: list[Cell], *, flags: bool) -> str:
        if len(cells) > 1:
            return "A drill takes one cell as its answer."
        if refusal := self._too_late():
            return refusal
        current = self._round
        if self._training.answer(current, self.move_on(cells[0], flags=flags)):
            return self._verdict(current)
        return words.no_answer(cells[0], self.seen, wants_chord=current.drill == CHORD_LESSON).text

    @property
    def _round(self) -> Round:
        if self._training.round is None:
            raise IllegalMove("no drill is under way: Enter starts one")
        return self._training.round

    def _too_late(self) -> str:
        if self._training.end_sprint_if_due():
            return self.status()
        return "This one is answered. Enter goes on." if self._training.answered else ""

    def _hint(self) -> str:
        if refusal := self._too_late():
            return refusal
        current = self._round
        self._training.ask_for_hint(current)
        if current.over:
            return self._verdict(current)
        step = words.hint(current.question)
        lit = f"Look at {board.the_numbers(self.seen, step.numbers)}. " if step.numbers else ""
        return lit + step.text

    def _next_drill(self) -> str:
        training, course = self._training, self._training.course
        last = training.round.drill if training.round else None
        if training.sprint:
            coming = training.coach.set_timed_round(training.sprint.grade, last, MAX_SIDE, Budget())
        else:
            coming = training.coach.set_round(course, last, MAX_SIDE, Budget())
        training.begin(coming)
        self.cursor, self.tour = coming.resting_place, Tour()
        notice = f"{words.NO_MORE_OF_YOUR_OWN}\n" if training.course != course else ""
        return notice + self._presentation(coming)

    def _presentation(self, current: Round) -> str:
        """Give the task and every unfinished number, which are all that there is to reason from."""
        drill, question, seen = current.drill, current.question, self.seen
        if drill in LESSONS and isinstance(question, ProofQuestion):
            lesson = words.lesson(drill, question, _CONTROLS).text
            task = f"Lesson {words.lesson_number(drill)} of {len(LESSONS)}. {lesson}"
        elif self._training.teaches(current):
            task = f"{grade_name(drill.grade)}. {words.rule_of_thumb(question)} {words.task(drill)}"
        else:
            task = words.task(drill)
        lines = [task, *(board.about(seen, cell) for cell in UnfinishedNumbers(seen))]
        away = " Some touch no number: type covered to hear them all." if interior_cell(seen) else ""
        return "\n".join([*lines, f"{board.progress(seen)}.{away}"])

    def _verdict(self, current: Round) -> str:
        training = self._training
        parts = [words.headline(current.drill, current.answer, hinted=current.hinted)]
        passed = [words.passed(*training.promotion)] if training.promotion else []
        if training.sprint and current.earned:
            return "\n".join([" ".join(parts + passed), self.next()])
        claim, *steps = words.reply(current.question, current.answer, PANEL).lines
        parts += [claim, *passed]
        if training.sprint:
            parts.append(f"That costs {PENALTY_MS // 1000} s.")
        elif not current.earned:
            parts.append(words.COMES_AGAIN)
        return self.voice.in_steps(" ".join(parts if steps else [*parts, "Enter goes on."]), *steps)

    def _score(self, sprint: Sprint) -> str:
        standing = words.sprint_standing(sprint.right, sprint.before.best_sprints.get(sprint.grade, 0))
        missed = len(sprint.attempts) - sprint.right
        return f"Time is up: {sprint.right} right, {missed} missed. {standing} Enter starts another minute."

    def _grades(self) -> str:
        progress, lines, untried = self._training.progress, [], []
        for grade in Grade:
            name, results = grade_name(grade), progress.grades[grade]
            if not results.tries:
                untried.append(name.lower())
                continue
            steps = (
                "passed" if results.passed else f"{progress.answers_towards_pass(grade)} of {STREAK} in a row"
            )
            lines.append(f"{name}: {steps}; {results.right} right of {results.tries}.")
        if untried:
            lines.append(f"Not tried yet: {'; '.join(untried)}.")
        return "\n".join(lines)
