"""Whether the game may be helped just now."""

from app.play.games_in_play import GamesInPlay
from app.play.session import Session
from app.tui.widgets.page import Page


class HelpGate:
    def __init__(self, page: Page, in_play: GamesInPlay) -> None:
        self._page, self._in_play = page, in_play
        self._agreed_for: Session | None = None

    def allows(self, action: str) -> bool:
        """Where help would cost the day's streak, the player is asked, and `action` follows a yes."""
        page, session = self._page, self._in_play.current
        if session.help_forfeits_the_day and self._agreed_for is not session and not session.paused:
            self._ask(session, action)
            return False
        if session.race and session.race.waits_for_start:
            page.panel.notice("Start the race first.")
            return False
        if session.snapshot.over:
            page.panel.notice(f"The game is over. {page.keymap.first('review')} reviews it.")
        return not (session.snapshot.over or session.paused)

    def _ask(self, session: Session, action: str) -> None:
        from app.tui.game.daily_help import DailyHelpDialog

        def answered(agreed: bool | None) -> None:
            if agreed:
                self._agreed_for = session
                self._page.call_after_refresh(self._page.perform_if_shown, action)

        self._page.app.push_screen(DailyHelpDialog(), answered)
