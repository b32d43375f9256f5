"""The drills: a position, one answer, and its proof."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from time import monotonic
from typing import ClassVar

from app.drills.coach import Coach
from app.drills.round import Round
from app.jobs import Job, Latest
from app.looks.look import Role, Span
from app.screens.board_screen import BoardScreen
from app.screens.drill_courses import CourseDialog, pips
from app.widgets.bar import Item, item
from app.widgets.board_lines import Overlay, lights_of
from app.widgets.mouse_board import MouseBoard
from app.wording import drills as words
from app.wording.game import counted
from app.wording.hints import HintStep
from app.wording.proofs import PANEL
from core.buttons import reveal_or_chord
from core.drills.drill import Grade
from core.drills.lessons import LESSONS
from core.drills.progress import Attempt
from core.drills.schedule import Course, current_grade
from core.moves import Chord, Flag, Move, Reveal
from core.rng import draw_seed
from core.snapshot import COVERED, Snapshot

_BLANK = Snapshot(rows=("00",), mines=0, state="playing")
_DOUBLE_CLICK_SECONDS = 0.4  # a click this soon after an answer is not meant to skip its proof
_ROOMY_HEIGHT = 20
_SOURCES = {"mistake": "A mistake from your game", "slow spot": "A slow spot from your game"}


class DrillScreen(BoardScreen):
    ACTIONS: ClassVar[Sequence[str]] = (
        *BoardScreen.ACTIONS,
        *("reveal", "flag", "flag_mode", "hint", "drills"),
    )
    DESCRIPTIONS: ClassVar[Mapping[str, str]] = {
        "reveal": "Answer that this cell is safe; then the next drill",
        "flag": "Answer that this cell is a mine",
        "hint": "A hint, and then the answer. Either counts as a miss",
        "drills": "Choose a grade, and see your progress",
    }
    VERTICAL_BREAKPOINTS = [(0, "low"), (_ROOMY_HEIGHT, "roomy")]  # noqa: RUF012 (Textual's way)
    # Room for the longest proof, so that the board stays still when it comes.
    DEFAULT_CSS = "DrillScreen.roomy #panel { min-height: 5; }"

    def __init__(self, seed: int | None = None) -> None:
        super().__init__(MouseBoard(_BLANK, self._click, named=True))
        self.round: Round | None = None
        self._seed = draw_seed() if seed is None else seed
        self._course: Course = "coach"
        self._prepared: Round | None = None  # made while the last proof is being read
        self._aside: HintStep | None = None
        self._news = ""
        self._score: list[bool] = []
        self._since = 0.0  # when the drill was shown, or answered
        self._by_mouse = False

    @cached_property
    def _coach(self) -> Coach:
        return Coach(self.sapper.sessions.warn, self._seed)

    @cached_property
    def _work(self) -> Latest:
        return Latest(self.sapper.jobs)

    def on_mount(self) -> None:
        self._prepare()

    def on_unmount(self) -> None:
        self._work.cancel()

    def action_reveal(self) -> None:
        cell, self._by_mouse = self.board.cursor, False
        if self.round and self.round.over:
            self.action_next()
        else:
            self._play(reveal_or_chord(self.board.snapshot, cell))

    def action_flag(self) -> None:
        self._by_mouse = False
        self._play(Flag(self.board.cursor))

    def action_flag_mode(self) -> None:
        self.board.flag_mode = not self.board.flag_mode

    def action_hint(self) -> None:
        if self.round and not self.round.over:
            self._aside = None
            self.round.given_up, self.round.hinted = self.round.hinted, True
            if self.round.over:
                self._finish(self.round)
            # In a low window the words take rows from the board, so wait to see what is left of it.
            self.call_after_refresh(self.board.bring_into_view, self.round.question.proof.cell)

    def action_next(self) -> None:
        if self.round and self.round.over:
            self._show(self._prepared)

    async def action_drills(self) -> None:
        coach = self._coach
        await self.app.push_screen(CourseDialog(coach.log.progress, self._course), self._take_course)

    def _take_course(self, course: Course | None) -> None:
        if course:
            self._course = course
            self._show(None)
            self._prepare()
            self.redraw()

    def _click(self, move: Move) -> None:
        if isinstance(move, Reveal | Flag | Chord):
            self._by_mouse = True
            if not (self.round and self.round.over):
                self._play(move)
            elif monotonic() - self._since > _DOUBLE_CLICK_SECONDS:
                self.action_next()

    def _play(self, move: Reveal | Flag | Chord) -> None:
        current, seen = self.round, self.board.snapshot
        if current is None or current.over:
            return
        cells = seen.chord_targets(move.cell) if isinstance(move, Chord) else [move.cell]
        if cells and seen[cells[0]] == COVERED:
            current.answer = current.question.answer(cells[0], flagged=isinstance(move, Flag))
            self._finish(current)
        else:
            self._aside = words.no_answer(move.cell, seen)

    def _finish(self, current: Round) -> None:
        log, grade, now = self._coach.log, current.drill.grade, monotonic()
        had_passed = log.progress.tallies[grade].passed
        log.add(Attempt(current.drill, current.earned, round(1000 * (now - self._since))))
        self._score.append(current.earned)
        self._since, self._aside = now, None
        if log.progress.tallies[grade].passed and not had_passed:
            coming = current_grade(log.progress, has_won=self._coach.has_won)
            self._news = words.passed(grade, coming if self._course == "coach" else None)
            if self._course is Grade.RULES:
                self._course = "coach"
        elif not current.earned:
            self._news = "You will see this one again."
        self.board.place_cursor(self.board.cursor, None)  # it would hide the answer's colour
        self._prepare()

    def _prepare(self) -> None:
        coach, course, last = self._coach, self._course, self.round.drill if self.round else None
        most_rows = self.app.size.height // 2 - 1

        def work(job: Job) -> Round:
            return coach.set_round(course, last, most_rows, job.budget())

        self._prepared = None
        self._work.start(work, self._take_round)

    def _take_round(self, prepared: Round) -> None:
        self._prepared = prepared
        if self.round is None:
            self._show(prepared)
            self.redraw()

    def _show(self, coming: Round | None) -> None:
        """With None, the drill that is being made is shown as soon as it is ready."""
        self.round, self._aside, self._news, self._since = coming, None, "", monotonic()
        self.board.release_all()
        if coming:
            if self._course == "own" and not coming.drill.is_own:
                self._course = "coach"
                self.panel.notice("Your games have nothing more to practise, so the coach chooses.")
            self.board.show(coming.snapshot)
            self.board.place_cursor(coming.resting_place, None if self._by_mouse else "cursor")

    def redraw(self) -> None:
        current = self.round
        if current is None:
            self.board.show(self.board.snapshot, Overlay(curtain=" "))
            self.top_bar.show([item("Drills", "strong")])
            self.panel.show([Span("Finding a position…", "muted")])
        else:
            lead, step = self._reply(current) if current.over else self._prompt(current)
            self.board.show(current.snapshot, Overlay(lights_of(step)))
            self.top_bar.show(*self._status(current))
            if self.app.size.height >= _ROOMY_HEIGHT:
                self.panel.show(lead, step.text)
            else:
                self.panel.show([*lead, Span(" " * bool(lead) + step.text)] if step.text else lead)
        self.key_bar.show(middle=self._keys(current))

    def _prompt(self, current: Round) -> tuple[list[Span], HintStep]:
        question, keymap = current.question, self.sapper.keymap
        roomy = self.app.size.height >= _ROOMY_HEIGHT
        task = [Span(words.TASK, "strong")]
        if current.drill in LESSONS:
            title = [Span(f"Lesson {words.lesson_number(current.drill)} of {len(LESSONS)}", "strong")]
            keys = {"flag_key": keymap.first("flag"), "reveal_key": keymap.first("reveal")}
            lead, step = title if roomy else [], words.lesson(current.drill, question, **keys)
        else:
            lead, step = task, HintStep(words.rule_of_thumb(question) * (roomy and self._teaches(current)))
        if current.hinted:
            lead, step = lead * roomy, HintStep(words.rule_of_thumb(question), numbers=question.proof.numbers)
        if self._aside and (roomy or self._aside.numbers):  # the lesson stays, under the remark
            return [Span(self._aside.text, "warn")], self._aside._replace(text=step.text * roomy)
        return lead, step

    def _reply(self, current: Round) -> tuple[list[Span], HintStep]:
        outcome = current.answer and current.answer.outcome
        roles: dict[str | None, Role] = {"right": "good", "wrong": "bad"}
        lead = [Span(words.headline(current.answer, hinted=current.hinted), roles.get(outcome, "warn"))]
        width, height = self.app.size
        if self._news and (height >= _ROOMY_HEIGHT or current.earned):
            lead.append(Span(f" {self._news}", "key" if current.earned else "muted"))
        most = PANEL if height >= _ROOMY_HEIGHT else 4 * (width - 6) - sum(len(span.text) for span in lead)
        return lead, words.reply(current.question, current.answer, min(most, PANEL))

    def _teaches(self, current: Round) -> bool:
        """Naming the pattern helps while it is new. Later, spotting it is the very thing to practise."""
        drill = current.drill
        return (
            not drill.is_own
            and not current.again
            and not self._coach.log.progress.tallies[drill.grade].passed
        )

    def _status(self, current: Round) -> tuple[list[Item], list[Item], list[Item]]:
        drill = current.drill
        left = [item("Drills", "strong", rank=4)]
        if current.over or current.hinted or self._teaches(current) or self._course is drill.grade:
            steps = self._coach.log.progress.steps_to_pass(drill.grade)
            left += [
                item(words.grade_name(drill.grade), "key", action="drills"),
                item(pips(steps), "good", rank=2),
            ]
        else:
            left.append(item(_SOURCES.get(drill.source, "Once more" if current.again else "Revision"), "key"))
        count = f"{counted(current.snapshot.mines_left, 'mine')} left"
        middle = [item(count, "lit" if self.board.flag_mode else "strong", action="flag_mode")]
        right = [item("flag mode", "key", action="flag_mode", rank=1)] if self.board.flag_mode else []
        if self._score:
            right.append(item(f"{sum(self._score)} of {len(self._score)} right", "muted", rank=3))
        return left, middle, right

    def _keys(self, current: Round | None) -> list[Item]:
        if current and current.over:
            first = [self.key_item("next", "Next", key=self.sapper.keymap.first("reveal"))]
        elif current:
            first = [
                self.key_item("reveal", rank=4),
                self.key_item("flag", rank=4),
                self.key_item("flag_mode", rank=6),
                self.key_item("hint", "Show me" if current.hinted else "Hint"),
            ]
        else:
            first = []
        rest = [self.key_item("drills", "Grades", rank=1), self.key_item("close", rank=2)]
        return [*first, *rest, self.key_item("help", rank=5)]
