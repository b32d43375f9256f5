"""The game on screen: moves go to the session, and its snapshots come back to the widgets."""

from time import monotonic

from textual.timer import Timer

from app.autopilot import Autopilot, Turn
from app.jobs import Jobs, Latest
from app.looks.look import Span
from app.outcome import Outcome
from app.screens.advised import AdvisedScreen
from app.session import Session
from app.sessions import Sessions
from app.widgets.bar import Item
from app.widgets.board_lines import Overlay, lights_of
from app.widgets.mouse_board import MouseBoard
from app.widgets.panel import Paragraph
from app.widgets.status_bar import StatusBar
from core.buttons import reveal_or_chord
from core.errors import Cancelled, SapperError
from core.generate import generate
from core.layout import Layout
from core.moves import Flag, Move, Reveal, Undo
from core.record import Note

_BRIEF_SEARCH_SECONDS = 0.15  # waiting so long is less of a bother than a dialog that flashes by


class GameScreen(AdvisedScreen):
    def __init__(self, jobs: Jobs, sessions: Sessions) -> None:
        self.sessions = sessions
        self.status_bar = StatusBar()
        super().__init__(jobs, MouseBoard(sessions.current.snapshot, self.play), self.status_bar)
        self.outcome = Outcome(jobs, sessions.warn, self.redraw)
        self.autopilot = Autopilot(jobs, self._take_solver_turn)
        self.errand = Latest(jobs)  # what is being fetched in order to leave this game
        self._tick: Timer | None = None
        self._paused_by_leaving: Session | None = None

    @property
    def session(self) -> Session:
        return self.sessions.current

    def on_mount(self) -> None:
        self.follow_session()

    def follow_session(self) -> None:
        """Another game has become the current one."""
        self.board.release_all()
        self.errand.cancel()
        self.autopilot.stop()
        self.adviser.odds_wanted = False  # or the new game would count as helped before it began
        self.adviser.first_click = self.session.game.settings.first_click
        self.adviser.follow(self.session.snapshot)
        self.outcome.follow(self.session)
        self.redraw()

    def play(self, move: Move) -> None:
        """A move of the player's own."""
        self.errand.cancel()
        self.autopilot.stop()
        self._play(move)

    def note_help(self, note: Note) -> None:
        self.session.note_help(note)

    def redraw(self) -> None:
        session, board = self.session, self.board
        if session.paused:
            overlay = Overlay(curtain="Paused")
        else:
            advice, step = self.adviser.overlay, self.autopilot.reason
            step = step or (None if self.low else self.outcome.verdict)
            overlay = Overlay(advice.lights or lights_of(step), advice.odds)
        board.show(session.snapshot, overlay, names=bool(overlay.lights or overlay.odds))
        self.status_bar.report(session, pressed=board.looks_pressed, flag_mode=board.flag_mode)
        self.panel.show(*self._paragraphs())
        self.key_bar.show(middle=self._key_items())
        if session.ticking and self._tick is None:
            self._tick = self.set_timer((1005 - session.elapsed_ms % 1000) / 1000, self._ticked)

    def action_reveal(self) -> None:
        cell = self.board.cursor
        if self.session.paused:
            self.session.resume()
        elif self._cursor_is_in_view():
            self.play(reveal_or_chord(self.session.snapshot, cell))

    def action_flag(self) -> None:
        if self._cursor_is_in_view():
            self.play(Flag(self.board.cursor))

    def action_flag_mode(self) -> None:
        self.board.flag_mode = not self.board.flag_mode

    def action_names(self) -> None:
        self.sapper.prefer(names=not self.sapper.preferences.names)

    def action_undo(self) -> None:
        if self.session.game.can_undo:
            self.play(Undo())
        else:
            self.panel.notice(
                "A won game stays won." if self.session.snapshot.state == "won" else "Nothing to undo."
            )

    def action_pause(self) -> None:
        self.autopilot.stop()
        self.board.release_all()
        if self.session.paused:
            self.session.resume()
        else:
            self.session.pause()

    def action_hint(self) -> None:
        if self._can_be_helped():
            self.autopilot.stop()
            super().action_hint()

    def action_odds(self) -> None:
        if self._can_be_helped():
            super().action_odds()

    def action_solver_step(self) -> None:
        if self._can_be_helped():
            self.autopilot.start(self.session, self.board.cursor, running=False)

    def action_solver_run(self) -> None:
        if self.autopilot.running:
            self.autopilot.stop()
        elif self._can_be_helped():
            self.autopilot.start(self.session, self.board.cursor, running=True)

    def on_screen_suspend(self) -> None:
        """The clock does not run behind a dialog."""
        if self.app.screen is not self:
            self.autopilot.stop()
            if self.session.ticking:
                self.session.pause()
                self._paused_by_leaving = self.session
            self.redraw()

    def on_screen_resume(self) -> None:
        if self.app.screen is self:
            if self._paused_by_leaving is self.session:
                self.session.resume()
            self._paused_by_leaving = None
            self.redraw()

    def _play(self, move: Move) -> None:
        session = self.session
        if isinstance(move, Reveal) and session.needs_search(move) and not self._lay_no_guess_board(move):
            return
        was_over = session.snapshot.over
        if session.play(move):
            self.panel.clear_notices()
            self.adviser.follow(session.snapshot, same_numbers=isinstance(move, Flag))
            if was_over or session.snapshot.over:
                self.outcome.follow(session)
        self.redraw()

    def _lay_no_guess_board(self, first: Reveal) -> bool:
        """Returns whether it is laid. A long search starts again under a dialog, which makes the move."""
        game, deadline = self.session.game, monotonic() + _BRIEF_SEARCH_SECONDS

        def impatient(_: float) -> None:
            if monotonic() > deadline:
                raise Cancelled

        def lay_and_play(layout: Layout) -> None:
            game.lay(layout)
            self._play(first)

        try:
            game.lay(generate(game.settings, first.cell, watch=impatient))
        except SapperError as error:
            self.complain(error)
        except Cancelled:
            from app.screens.search import SearchDialog

            self.app.push_screen(SearchDialog(game.settings, first.cell, lay_and_play))
        return game.layout is not None

    def _take_solver_turn(self, turn: Turn) -> bool:
        session, before = self.session, self.session.snapshot
        if not session.paused:
            session.note_help(Note.HINT)
        for move in turn.moves:
            if not (isinstance(move, Reveal) and session.snapshot[move.cell].isdigit()):
                self._play(move)
        self.board.bring_into_view(turn.cell)
        self.board.place_cursor(turn.cell, None)
        self.autopilot.reason = turn.reason
        self.call_next(self.redraw)
        return session.snapshot.rows is not before.rows and not session.snapshot.over

    def _can_be_helped(self) -> bool:
        if self.session.snapshot.over:
            self.panel.notice(f"The game is over. {self.sapper.keymap.first('review')} reviews it.")
        return not (self.session.snapshot.over or self.session.paused)

    def _cursor_is_in_view(self) -> bool:
        """A key never acts on a cell that has been scrolled away: it brings the cell back first."""
        in_view = self.board.view.shows(self.board.cursor)
        if not in_view or self.board.cursor_look is None:
            self.board.place_cursor(self.board.cursor)
        return in_view

    def _ticked(self) -> None:
        self._tick = None
        self.redraw()

    def _paragraphs(self) -> list[Paragraph]:
        session, key = self.session, self.sapper.keymap.first
        if session.paused:
            return [
                [
                    Span(key("pause"), "key"),
                    Span(" or ", "muted"),
                    Span(key("reveal"), "key"),
                    Span(" resumes, as does a click on the face", "muted"),
                ]
            ]
        if session.snapshot.over:
            return self.outcome.brief if self.low else self.outcome.paragraphs
        if reason := self.autopilot.reason:
            return [[Span("Solver: ", "key"), Span(reason.text)]]
        if self.adviser.active:
            return self.adviser.paragraphs(self.board.cursor, key("hint"))
        if not session.game.clock_started and not self.low:
            tip = f"Click or {key('reveal')} reveals. Right-click or {key('flag')} flags."
            return [[Span(tip, "muted")]]
        return []

    def _review_label(self) -> str:
        """A low window has no room for the verdict, so this gives the gist of it."""
        verdict = self.outcome.verdict
        if verdict is None or not self.low:
            return "Review"
        return "Mistake" if verdict.safe or verdict.guess else "Bad luck"

    def _key_items(self) -> list[Item]:
        session = self.session
        back = ["back"] * bool(self.sessions.replaced and not session.touched)
        if session.paused:
            first = [self.key_item("pause", "Resume")]
            actions = ["restart", "new_game", "stats", "drills", "daily"]
        elif session.snapshot.over:
            first = [self.key_item("restart", "Next game"), self.key_item("review", self._review_label())]
            actions = [
                "retry",
                *["undo"] * session.game.can_undo,
                "copy",
                "new_game",
                "stats",
                "drills",
            ]
        elif self.autopilot.running:
            first, actions = [self.key_item("solver_run", "Stop")], []
        elif session.game.clock_started:
            first = []
            actions = ["hint", "odds", "undo", "pause", "restart", "new_game", "flag_mode", "solver_step"]
        else:
            first = []
            actions = [*back, "new_game", "daily", "drills", "stats", "review", "hint", "open", "preferences"]
        last = [self.key_item("menu"), self.key_item("help"), self.key_item("quit", rank=4)]
        return [*first, *self.key_items(*actions), *last]
