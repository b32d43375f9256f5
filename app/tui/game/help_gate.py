"""Whether the game may be helped just now."""

from collections.abc import Callable

from textual.screen import Screen

from app.play.games_in_play import GamesInPlay
from app.play.session import Session
from app.tui.widgets.page import Context
from app.tui.widgets.panel import Panel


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

    def allows(self, action: str) -> bool:
        """Return whether help may be given now.

        Where help would cost the day's streak, the player is asked, and `action` follows a yes.
        """
        session = self._in_play.current
        if session.help_costs_daily_streak and self._agreed_for is not session and not session.paused:
            self._ask(session, action)
            return False
        if session.race and session.race.waits_for_start:
            self._panel.notice("Start the race first.")
            return False
        if session.snapshot.over:
            self._panel.notice(f"The game is over. {self._context.keymap.first('review')} reviews it.")
        return not (session.snapshot.over or session.paused)

    def explain_missing_proof(self) -> None:
        """Tell the player that there is no proof to step through, and how to get one."""
        key = self._context.keymap.first("hint")
        self._panel.notice(f"No proof with steps is shown. {key} gives a hint.")

    def _ask(self, session: Session, action: str) -> None:
        from app.tui.game.daily_help import DailyHelpDialog

        def remember_agreement() -> None:
            self._agreed_for = session

        self._confirm_action(DailyHelpDialog(), action, remember_agreement)
