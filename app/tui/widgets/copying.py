"""Copying any text, and telling the player only what is known of the result."""

from app.jobs import Jobs
from app.tui.terminal.clipboard import copy_to_desktop
from app.tui.widgets.panel import Panel
from app.tui.widgets.text_to_select import TextToSelect

_LONGEST_QUOTED = 120


def copy_text(text: str, panel: Panel, jobs: Jobs, *, called: str = "") -> None:
    """Copy the text, and say in the panel how that went. `called` names it there, in place of a quote.

    A player who copies it again, when only the terminal could be asked, is shown all of it to select.
    """
    app, called = panel.app, called or _beginning(text)
    again = app.clipboard == text
    app.copy_to_clipboard(text)

    def tell(copied: bool) -> None:
        if copied:
            panel.notice(f"Copied: {called}")
        elif again and panel.is_attached and app.screen is panel.screen:
            panel.clear_notices()
            app.push_screen(TextToSelect(text))
        else:
            panel.notice(f"Asked the terminal to copy (if nothing pastes, copy again): {called}")

    jobs.start(lambda _: not app.is_headless and copy_to_desktop(text), tell)


def _beginning(text: str) -> str:
    beginning = text.partition("\n")[0][:_LONGEST_QUOTED]
    return text if beginning == text else f"{beginning}…"
