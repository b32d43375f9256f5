"""The keys that ask for help with the game: hints, proofs, odds, the analysis board and the solver."""

from collections.abc import Awaitable, Callable

from textual.screen import Screen

from app.play.games_in_play import GamesInPlay
from app.play.session import Session
from app.store.experience import note_warned_of_help, was_warned_of_help
from app.tui.board.hints_and_odds import HintsAndOdds
from app.tui.board.proof_stepper import ProofStepper
from app.tui.game.autopilot import Autopilot
from app.tui.widgets.page import Context
from app.tui.widgets.panel import Panel
from core.records.record import Note


class HelpGate:
    """Decides whether the game may be helped just now, and tells the player why not.

    `confirm_action` is the page's method of that name.
    """

    def __init__(
        self,
        context: Context,
        panel: Panel,
        in_play: GamesInPlay,
        confirm_action: Callable[[Screen[bool | None], str, Callable[[], None]], None],
    ) -> None:
        self._context = context
        self._panel = panel
        self._in_play = in_play
        self._confirm_action = confirm_action
        self._agreed_for: Session | None = None
        self.has_warned = was_warned_of_help(in_play.folder)

    def allows(self, action: str) -> bool:
        """Return whether help may be given now.

        Where help would cost the day's streak, the player is asked, and `action` follows a yes.
        The first time that it would cost anything else, the player is only warned.
        """
        session = self._in_play.current
        if session.help_costs_daily_streak and self._agreed_for is not session and not session.paused:
            self._confirm_daily_help(session, action)
            return False
        if session.race and session.race.waits_for_start:
            self._panel.notice("Start the race first.")
            return False
        would_spoil = session.snapshot.state == "playing" and not (session.helped or session.paused)
        if would_spoil and not self.has_warned and self._agreed_for is not session:
            self._warn(action)
            return False
        if would_spoil:
            self._panel.clear_notices()  # such as that warning
        if session.snapshot.over:
            self._panel.notice(f"The game is over. {self._context.keymap.key_label('review')} reviews it.")
        return not (session.snapshot.over or session.paused)

    def explain_missing_proof(self) -> None:
        """Tell the player that there is no proof to step through, and how to get one."""
        key = self._context.keymap.key_label("hint")
        self._panel.notice(f"There is no proof to step through. {key} gives a hint.")

    def _warn(self, action: str) -> None:
        self.has_warned = True
        note_warned_of_help(self._in_play.folder)
        key = self._context.keymap.key_label(action)
        again = f"Press {key} again" if key else "Choose it again"
        self._panel.notice(f"That counts as help, so a win will not count. {again} to go ahead.", "warn")

    def _confirm_daily_help(self, session: Session, action: str) -> None:
        from app.tui.game.daily_help import DailyHelpDialog

        def remember_agreement() -> None:
            self._agreed_for = session

        self._confirm_action(DailyHelpDialog(), action, remember_agreement)


class HelpKeys:
    """The actions that ask for help. `stepper` is that of a loss's verdict, or of the solver's reason."""

    def __init__(
        self,
        gate: HelpGate,
        in_play: GamesInPlay,
        hints_and_odds: HintsAndOdds,
        autopilot: Autopilot,
        stepper: ProofStepper,
        pass_on: Callable[[str], Awaitable[None]],
    ) -> None:
        self._gate = gate
        self._in_play = in_play
        self._hints_and_odds = hints_and_odds
        self._autopilot = autopilot
        self._stepper = stepper
        self._pass_on = pass_on

    def action_hint(self) -> None:
        if self._in_play.current.snapshot.over and self._stepper.step_count:
            self._stepper.action_next_step()
        elif self._gate.allows("hint"):
            self._autopilot.stop()
            self._hints_and_odds.action_hint()

    def action_next_step(self) -> None:
        if stepper := self._active_stepper():
            stepper.action_next_step()

    def action_previous_step(self) -> None:
        if stepper := self._active_stepper():
            stepper.action_previous_step()

    def action_odds(self) -> None:
        if self._gate.allows("odds"):
            if not self._autopilot.running:
                self._autopilot.stop()  # or the words about its last step would hide the legend
            self._hints_and_odds.action_odds()

    async def action_analyse(self) -> None:
        session = self._in_play.current
        if session.snapshot.over or self._gate.allows("analyse"):
            session.note_help(Note.HINT)
            await self._pass_on("analyse")

    def action_solver_step(self) -> None:
        if self._gate.allows("solver_step"):
            self._autopilot.start(self._in_play.current, running=False)

    def action_solver_run(self) -> None:
        if self._autopilot.running:
            self._autopilot.stop()
        elif self._gate.allows("solver_run"):
            self._autopilot.start(self._in_play.current, running=True)

    def _active_stepper(self) -> ProofStepper | None:
        """Return the proof that the step keys act on, or None if there is none or they must not act."""
        stepper = self._stepper if self._stepper.step_count else self._hints_and_odds.stepper
        if not stepper.step_count:
            self._gate.explain_missing_proof()
            return None
        if self._autopilot.running or self._in_play.current.paused:
            return None
        return stepper
