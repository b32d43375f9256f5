"""The game on screen: moves go to the session, and its snapshots come back to the widgets."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

from textual import events
from textual.app import ComposeResult
from textual.message import Message

from app.jobs import Job, JobSlot, Value, cancel_after
from app.play import new_records
from app.play.games_in_play import NOTHING_TO_RETRY, GamesInPlay, PreparedGame
from app.play.session import Session
from app.store.config.keys import BINDABLE
from app.tui.board.cursor_keys import CursorKeys
from app.tui.board.hints_and_odds import HintsAndOdds
from app.tui.board.proof_stepper import ProofStepper, key_tip
from app.tui.board.renderer import Overlay
from app.tui.board.view import BoardView
from app.tui.game.aids import BoardAids
from app.tui.game.autopilot import Autopilot
from app.tui.game.help_keys import HelpGate, HelpKeys
from app.tui.game.key_bar import offered_keys
from app.tui.game.live_figures import LiveFigures
from app.tui.game.move_queue import MoveQueue
from app.tui.game.next_game_guard import NextGameGuard
from app.tui.game.result import GameResult
from app.tui.game.sharing import ShareActions
from app.tui.game.status_bar import StatusBar
from app.tui.game.welcome import WelcomeText
from app.tui.theme.look import Span
from app.tui.widgets.bar import BarItem, key_item
from app.tui.widgets.page import Context, Page
from app.tui.widgets.panel import Paragraph, explanation_spans
from app.tui.widgets.timer import OneShotTimer
from app.wording.game import RULINGS
from core.errors import Cancelled, SapperError
from core.grid import Cell
from core.layout import Layout
from core.moves import Flag, FlagAround, Move, Reveal, Undo
from core.records.record import Record
from core.rules.buttons import reveal_or_chord
from core.rules.ruling import Ruling

if TYPE_CHECKING:
    from app.tui.game.race.display import RaceDisplay
    from core.coach.drills.drill import Grade
    from core.coach.race.ghost import Ghost

_BRIEF_SEARCH_SECONDS = 0.15  # waiting so long is less of a bother than a dialog that flashes by


class GameScreen(Page):
    """The screen on which the current game is played."""

    @dataclass
    class Pasted(Message):
        """The player has pasted this text, or dropped the file that it names."""

        text: str

    ACTIONS: ClassVar[Sequence[str]] = (*BINDABLE, "close")
    DEFAULT_CSS = """
    GameScreen.two-boards { layout: grid; grid-size: 2; }
    GameScreen.two-boards Panel { column-span: 2; }
    """

    def __init__(self, context: Context, in_play: GamesInPlay) -> None:
        super().__init__(context)
        jobs = context.jobs
        self.in_play = in_play
        self.status_bar = StatusBar(context.look)
        self.board = BoardView(in_play.current.snapshot, context, playable=True)
        self.hints_and_odds = HintsAndOdds(
            jobs, self.board, self.redraw, lambda note: self.session.note_help(note)
        )
        self.stepper = ProofStepper(self.board)  # of a loss's verdict, or of the solver's reason
        self.result = GameResult(jobs, in_play, self.redraw)
        self.live_figures = LiveFigures(self.panel, self.redraw)
        self.move_queue = MoveQueue(jobs, self._make_move, self.redraw)
        self.autopilot = Autopilot(jobs, self.board, self.move_queue, self._submit, self.redraw)
        self.race_display: RaceDisplay | None = None
        self._pending_load = JobSlot(jobs)
        self.aids = BoardAids(context, self.board, self.panel, in_play)
        self.welcome = WelcomeText(context, self.board, self.panel, in_play.folder)
        self.help_gate = HelpGate(context, self.panel, in_play, self.confirm_action)
        self.parts = (
            CursorKeys(self.board),
            self.board.pointer,
            ShareActions(jobs, in_play, self.panel),
            self.aids,
            HelpKeys(
                self.help_gate, in_play, self.hints_and_odds, self.autopilot, self.stepper, self.pass_on
            ),
        )
        self._next_game_guard = NextGameGuard(in_play.clock)
        self._clock_timer = OneShotTimer(self)
        self._paused_for_dialog: Session | None = None

    @property
    def session(self) -> Session:
        return self.in_play.current

    @property
    def offered_chapter(self) -> "Grade | None":
        """The chapter for the course's key to open: the rules at first, or one that a loss called for."""
        from core.coach.drills.drill import Grade

        if self.result.loss:
            return self.result.loss.chapter
        return Grade.RULES if self.welcome.offers_lessons and not self.session.game.clock_started else None

    def compose(self) -> ComposeResult:
        yield from (self.status_bar, self.board, self.panel, self.key_bar)

    def redraw(self) -> None:
        session = self.session
        board = self.board
        if self.race_display:
            self.race_display.redraw()
        loss = self.result.loss
        self.stepper.follow(loss.verdict if loss else self.autopilot.reason)
        snapshot = session.snapshot
        if self.stepper.is_stepping:
            snapshot = loss.before if loss else self.autopilot.before
        board.show(snapshot, Overlay(curtain="Paused") if session.paused else self._overlay())
        self.status_bar.show_session(
            session, pressed=board.looks_pressed, flag_mode=board.pointer.flag_mode, cleared=board.cleared
        )
        self.panel.lend_lines(board.lines_borrowed)
        self.panel.show_map(board.minimap_lines)
        self.panel.show(*self._paragraphs())
        self.key_bar.show(middle=self._keys())
        if session.ticking:
            self._clock_timer.start((1005 - session.elapsed_ms % 1000) / 1000, self.redraw)

    async def handle_input(self, event: events.InputEvent) -> bool:
        """A press on a paused board only resumes the game."""
        board = self.board.region
        is_on_board = isinstance(event, events.MouseDown) and board.contains_point(event.screen_offset)
        if is_on_board and self.session.paused:
            await self.perform("pause")
            return True
        return await super().handle_input(event)

    def begin(self, record: Record) -> None:
        """Make a new game the current one."""
        self.in_play.begin(record)
        self._follow_new_game()

    def begin_race(self, ghost: "Ghost") -> None:
        self.in_play.begin_race(ghost)
        self._follow_new_game()

    def make_current(self, prepared: PreparedGame) -> None:
        """Make a game that was loaded the current one."""
        try:
            self.in_play.make_current(prepared)
        except SapperError as error:
            self.show_error(error)
        else:
            self._follow_new_game()

    def take_over(self, record: Record, events: int, cursor: Cell) -> None:
        """Practise on from a game's first so many events, with the clock running."""

        def go_on(session: Session) -> None:
            self.make_current(session)
            session.resume()
            self.board.place_cursor(cursor)
            self.redraw()

        self.load(lambda _: self.in_play.prepare(new_records.practice_from_event(record, events)), go_on)

    def go_on_with(self, game_id: str) -> None:
        """Make a game of the history the current one."""
        self.load(lambda _: self.in_play.fetch(game_id), self.make_current)

    def follow_session(self) -> None:
        """Reset every part of the screen after another game has become the current one."""
        self.welcome.refresh_lesson_offer()
        self.board.release_all()
        self._pending_load.cancel()
        self.autopilot.stop()
        self.move_queue.clear()
        settings = self.session.game.settings
        self.hints_and_odds.begin(self.session.snapshot, settings.first_click, fair=settings.fair)
        self._follow_race()
        self.result.refresh()
        self.redraw()

    def load(self, fetch: Callable[[Job], Value], then: Callable[[Value], object]) -> None:
        """Fetch another game in the background, and pass it to `then`. A move meanwhile cancels this."""
        self._pending_load.start(fetch, then)

    def play(self, move: Move) -> None:
        """Make a move of the player's own."""
        self._pending_load.cancel()
        self.autopilot.stop()
        self._submit(self.session.race.move_to_play(move) if self.session.race else move)

    def on_mount(self) -> None:
        self.follow_session()

    def on_board_view_move_made(self, event: BoardView.MoveMade) -> None:
        self.play(event.move)
        self.on_board_view_pointer_moved()  # if this move started the clock, the track begins here

    def on_board_view_pencilled(self, event: BoardView.Pencilled) -> None:
        self.aids.cycle_pencil_mark(event.cell)

    def on_board_view_pointer_moved(self) -> None:
        if place := self.board.pointer_place:
            self.session.track_pointer(*place)

    async def on_paste(self, event: events.Paste) -> None:
        await self.post_now(self.Pasted(event.text))

    def on_screen_suspend(self) -> None:
        """The clock does not run behind a dialog."""
        if self.app.screen is not self:
            self.autopilot.stop()
            self.move_queue.pause()
            if self.session.ticking:
                self.session.pause()
                self._paused_for_dialog = self.session
            self.redraw()

    def on_screen_resume(self) -> None:
        if self.app.screen is self:
            if self._paused_for_dialog is self.session or not self.session.paused:
                self._resume()
            self._paused_for_dialog = None
            self.welcome.refresh_lesson_offer()
            self.call_after_refresh(self.welcome.refresh_reminder, self.redraw)
            self.redraw()

    def action_reveal(self) -> None:
        is_deliberate = self._next_game_guard.note_press()
        if self.session.paused:
            self._resume()
        elif self.session.snapshot.state == "lost":
            if is_deliberate:
                self._play_again()
        elif self.board.show_cursor():
            self.play(reveal_or_chord(self.session.snapshot, self.board.cursor))

    def action_flag(self) -> None:
        if self.board.show_cursor():
            self.play(Flag(self.board.cursor))

    def action_undo(self) -> None:
        if refusal := self.session.why_no_undo(brief=True):
            self.panel.notice(refusal)
        else:
            self.play(Undo())

    def action_pause(self) -> None:
        self.autopilot.stop()
        self.board.release_all()
        if self.session.paused:
            self._resume()
        elif self.session.ticking:
            self.move_queue.pause()
            self.session.pause()

    def action_restart(self) -> None:
        session = self.session
        settings = new_records.settings_for_next_game(session.game.settings, won=session.won_without_help)
        self.begin(new_records.from_settings(settings))

    def action_retry(self) -> None:
        if self.in_play.retry():
            self._follow_new_game()
        else:
            self.panel.notice(NOTHING_TO_RETRY)

    def action_back(self) -> None:
        self.in_play.go_back()
        self.panel.clear_notices()
        self.follow_session()

    def action_ghost(self) -> None:
        if self.race_display:
            self.race_display.toggle_ghost_board()
        else:
            self._say_how_to_race()

    async def action_race_report(self) -> None:
        if self.race_display:
            await self.race_display.open_report()
        else:
            self._say_how_to_race()

    def action_close(self) -> None:
        """Clear away what lies over the board, since there is no screen before this one to go back to."""
        self.autopilot.stop()
        self.stepper.stop()
        self.hints_and_odds.set_odds_shown(False)
        self.panel.clear_notices(warnings_too=True)

    def _play_again(self) -> None:
        if self.session.race:
            self.action_retry()
        else:
            self.action_restart()

    def _follow_new_game(self) -> None:
        self.panel.clear_notices()
        self.follow_session()
        if self.in_play.has_replaced_unfinished_game:
            self.panel.notice(f"{self.keymap.key_label('back')} brings your unfinished game back.", "muted")

    def _say_how_to_race(self) -> None:
        review = self.keymap.key_label("review")
        race = self.keymap.key_label("race")
        self.panel.notice(f"This is not a race. To start one, open a review ({review}) and press {race}.")

    def _follow_race(self) -> None:
        if self.race_display:
            self.race_display.close()
            self.race_display = None
        if self.session.race:
            from app.tui.game.race.display import RaceDisplay

            self.race_display = RaceDisplay(self.context, self.board, self.panel, self.session, self.redraw)

    def _resume(self) -> None:
        self.session.resume()
        self.move_queue.resume(self.session.game)

    def _submit(self, move: Move) -> None:
        """Make anyone's move, once it has its ruling. Whoever calls this redraws the screen afterwards."""
        self.move_queue.submit(self.session.game, move)

    def _make_move(self, move: Move, ruling: Ruling) -> None:
        """Apply a move that has its ruling, and update the notices, the hint and the result."""
        session = self.session
        was_over = session.snapshot.over
        if self.context.preferences.flag_from_number:
            move = session.apply_flag_from_number(move)
        try:
            changed = session.play(move, cancel_after(_BRIEF_SEARCH_SECONDS), ruling=ruling)
        except SapperError as error:
            self.show_error(error)
        except Cancelled:
            assert isinstance(move, Reveal), "only a first reveal waits for a search"
            self._open_search_dialog(move)
        else:
            if changed:
                self.panel.clear_notices()
                if remark := RULINGS.get(ruling.outcome):
                    self.panel.notice(remark, "good" if ruling.deal else "warn")
                self.hints_and_odds.follow(session.snapshot, same_numbers=isinstance(move, Flag | FlagAround))
                if was_over or session.snapshot.over:
                    self._next_game_guard.note_ending()
                    self.result.refresh()

    def _open_search_dialog(self, first: Reveal) -> None:
        from app.tui.game.search import SearchDialog

        session = self.session

        def on_searched(found: Layout | SapperError | None) -> None:
            if isinstance(found, SapperError):
                self.show_error(found)
            elif found:
                session.game.place_mines(found)
                self._submit(first)
                self.redraw()

        self.app.push_screen(SearchDialog(self.context.jobs, session, first.cell), on_searched)

    def _overlay(self) -> Overlay:
        is_brief = self.session.snapshot.over and self.panel.in_low_window and not self.stepper.is_stepping
        if self.result.loss and self.result.loss.is_punishment:  # even its one line names the safe cell
            is_brief = False
        overlay = self.hints_and_odds.overlay(None if is_brief else self.stepper.shown)
        if self.result.names_cells and not is_brief:
            overlay = overlay._replace(named=True)
        return self.aids.apply_to(self.race_display.overlay(overlay) if self.race_display else overlay)

    def _paragraphs(self) -> list[Paragraph]:
        if self.session.snapshot.over:
            return self._result_paragraphs()
        paragraphs = self._play_paragraphs()
        return self.race_display.paragraphs(paragraphs) if self.race_display else paragraphs

    def _result_paragraphs(self) -> list[Paragraph]:
        if self.stepper.is_stepping:
            return [self.stepper.spans("hint")]
        verdict = self._loss_verdict()
        if self.race_display:
            loss = self.result.loss_paragraphs(verdict)
            return self.race_display.result_paragraphs(self.result.figures, loss)
        if self.panel.in_low_window:
            return self.result.brief_paragraphs
        return self.result.paragraphs(verdict)

    def _loss_verdict(self) -> Paragraph:
        """Return a loss's verdict, with one tip. If that offers a chapter, the key bar offers the steps."""
        loss = self.result.loss
        if not (loss and loss.course_offer):
            return self.stepper.spans("hint")
        offer = key_tip(self.keymap.key_label("drills"), loss.course_offer, "drills")
        return [*explanation_spans(loss.verdict, self.board.look), *offer]

    def _play_paragraphs(self) -> list[Paragraph]:
        session = self.session
        key = self.keymap.key_label
        if session.paused:
            keys = [Span(key("pause"), "key"), Span(", ", "muted"), Span(key("reveal"), "key")]
            return [[*keys, Span(" or a click resumes", "muted")]]
        if self.stepper.is_stepping:
            return [self.stepper.spans()]
        if self.move_queue.busy:
            return [[Span("Counting…", "muted")]]
        if reason := self.autopilot.reason:
            words = (
                explanation_spans(reason, self.board.look) if self.autopilot.running else self.stepper.spans()
            )
            return [[Span("Solver: ", "key"), *words]]
        if self.hints_and_odds.active:
            return self.hints_and_odds.paragraphs(key("hint"))
        if not session.game.clock_started and (welcome := self.welcome.paragraphs()):
            return welcome
        if self.context.preferences.live_figures and self._has_a_line_to_spare():
            return [self.live_figures.line(session)]
        return []

    def _has_a_line_to_spare(self) -> bool:
        return not self.panel.in_low_window or self.board.fit.has_same_layout_with(1, 0)

    def _keys(self) -> list[BarItem]:
        solver_runs = self.autopilot.running
        keys = offered_keys(
            self.keymap,
            self.in_play,
            solver_runs=solver_runs,
            review_label=self._review_label(),
            course_offer=self._course_offer(),
        )
        if self.stepper.step_count and not solver_runs:
            action = "hint" if self.result.loss else "next_step"
            has_no_tip = self.result.loss and self.result.loss.course_offer and not self.panel.in_low_window
            rank = 1 if has_no_tip else self.stepper.key_rank
            keys.insert(0, key_item(self.keymap, action, "Why", rank=rank))
        return self.race_display.keys(keys) if self.race_display else keys

    def _course_offer(self) -> str:
        """Return a label for the course's key if it has something to offer, or else ""."""
        if self.result.ends_chapter:
            return "Go on"
        if self.session.game.clock_started or not self.panel.in_low_window:
            return ""
        # A low window may have no line for the welcome's offer, so the key bar makes it.
        return "Lessons" if self.welcome.offers_lessons else ""

    def _review_label(self) -> str:
        """Return the review key's label, which in a low window gives the gist of a loss's verdict."""
        if self.result.loss is None or not self.panel.in_low_window:
            return "Review"
        return "Mistake" if self.result.loss.judgement.is_mistake else "Bad luck"
