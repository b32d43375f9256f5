"""Finds what a player with only a mouse could not do on the top screen."""

from textual.widgets import Button, Input, OptionList
from textual.widgets._collapsible import CollapsibleTitle

from app.tui.widgets.forms import SaveFileDialog, Stepper
from app.tui.widgets.page import Page

_CLICKS_TO_LEAVE = 3  # the first ones may only put a proof or the odds away


async def mouse_faults(player):
    """Return a line for each thing that needs a key. This leaves the screen, if the mouse can."""
    screen = player.app.screen
    faults = list(_page_faults(player) if isinstance(screen, Page) else _dialog_faults(screen))
    if screen is not player.app.game_screen and not await _leave(player):
        faults.append("no click leaves it")
    return faults


def _page_faults(player):
    """The menu lists every command of a page, and has Quit."""
    if ": Menu" not in player.lines[-1]:
        yield "its key bar has no Menu"


def _dialog_faults(dialog):
    for widget in dialog.focus_chain:
        if isinstance(widget, Input) and not _can_be_filled(widget):
            yield f"{widget} can only be typed in"
        elif not (
            isinstance(widget, Input | Button | OptionList | CollapsibleTitle) or hasattr(widget, "on_click")
        ):
            yield f"{widget} takes keys but no click"
        elif not dialog.find_widget(widget).visible_region:
            yield f"{widget} is out of view"


def _can_be_filled(text_box):
    """A number needs a stepper. A name needs a list to choose from, or a name that is offered."""
    dialog = text_box.screen
    if text_box.id == "seed":  # it may stay blank, and is copied from somewhere if not
        return True
    if any(stepper.text_box is text_box for stepper in dialog.query(Stepper)):
        return True
    is_first_field = text_box is dialog.query(Input).first()
    return is_first_field and (isinstance(dialog, SaveFileDialog) or bool(dialog.query(OptionList)))


async def _leave(player):
    """Click the way out that the screen shows, and return whether it has gone."""
    screen = player.app.screen
    for _ in range(_CLICKS_TO_LEAVE):
        if buttons := screen.query("#cancel"):
            await player.click_at(buttons.first().region.offset)
        elif "Esc " in player.text:
            await player.click_on("Esc ")
        await player.pilot.pause()
        if player.app.screen is not screen:
            return True
    return False
