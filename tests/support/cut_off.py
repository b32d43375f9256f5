"""Finds text that a screen has cut off, whether a layout clipped it or the code shortened it."""

import ast
import calendar
import re
from functools import cache
from pathlib import Path

from textual.errors import NoWidget
from textual.geometry import Region
from textual.widgets import Button, Input, OptionList, Static

from app.tui.widgets.canvas import Canvas
from app.tui.widgets.dialog import TextDialog
from app.tui.widgets.forms import Picker
from app.tui.widgets.panel import Panel

ROOT = Path(__file__).parents[2]


def cut_off(player):
    """Return a line for each piece of text on the top screen that cannot be read whole."""
    faults = list(_broken_words(player))
    for widget in player.app.screen.query("*"):
        if widget.visible and all(each.display for each in widget.ancestors_with_self):
            faults += _clipped_canvas(widget) if isinstance(widget, Canvas) else _clipped(widget, player)
    return faults


def _clipped_canvas(canvas):
    width, height = canvas.outer_size
    for y in range(height):
        text = "".join(segment.text for segment in canvas.draw_line(y)).rstrip()
        if len(text) > width:
            yield f"{canvas} is too narrow for {text!r}"
        if text and not _is_on_top(canvas, y):
            yield f"{canvas} has {text!r} off the screen, or under another widget"
    if isinstance(canvas, Panel) and canvas.lines_wanted > height:
        yield f"{canvas} has {height} lines for words that take {canvas.lines_wanted}"


def _is_on_top(widget, line):
    try:
        return widget.screen.get_widget_at(widget.region.x, widget.region.y + line)[0] is widget
    except NoWidget:
        return False


def _clipped(widget, player):
    screen = player.app.screen
    for title in filter(None, (widget.border_title, widget.border_subtitle)):
        if _squeezed(title) not in _squeezed(player.text):
            yield f"the border of {widget} cuts {title!r}"
    if isinstance(widget, OptionList):
        yield from _clipped_options(widget)
    if not (wanted := _text_of(widget)).strip():
        return
    if isinstance(screen, TextDialog) and widget.container_size.height:  # its keys scroll to the rest
        shown = "".join(strip.text for strip in widget.render_lines(widget.outer_size.region))
    else:
        shown = _shown_in(screen.find_widget(widget).visible_region, player)
    if _squeezed(wanted) not in _squeezed(shown):
        yield f"{widget} shows {' '.join(shown.split())!r} of {wanted!r}"


def _clipped_options(options):
    """A list may scroll, but each option that is in view must be whole."""
    lines = options.render_lines(Region(0, 0, *options.outer_size))
    shown = _squeezed("".join(strip.text for strip in lines))
    in_view = {segment.style.meta.get("option") for strip in lines for segment in strip if segment.style}
    for index in in_view - {None}:
        wanted = str(options.get_option_at_index(index).prompt)
        if _squeezed(wanted) not in shown:
            yield f"{options} cuts {wanted!r}"


def _text_of(widget):
    if isinstance(widget, Input):  # what is typed scrolls with the cursor
        return "" if widget.value else widget.placeholder
    if isinstance(widget, Button | Picker | Static):
        content = widget.render()
        return getattr(content, "plain", "")
    return ""


def _shown_in(region, player):
    strips = player.strips[region.y : region.bottom]
    return "\n".join(strip.crop(region.x, region.right).text for strip in strips)


def _squeezed(text):
    """Lines may break anywhere, and a scroll bar may stand between them."""
    return re.sub(r"[\s▁-█]", "", text)


def _broken_words(player):
    """Code that shortens text leaves the start of one of Sapper's words, or dots that it never wrote."""
    words, whole = _own_words()
    box = next(iter(player.app.screen.query(".dialog")), player.app.screen)  # it hides part of the page
    for token in _shown_in(box.region, player).split():
        word = token.strip(".,:;()│").lower()
        is_plain_word = word.isalpha() and word.isascii() and not token.isupper()
        if is_plain_word and word not in words and any(each.startswith(word) for each in words):
            yield f"{token!r} is only the start of a word"
        elif word.endswith("…") and word != "…" and word not in whole:
            yield f"{token!r} ends in dots"


@cache
def _own_words():
    """Return the words in the product's strings: as runs of letters, and with their punctuation."""
    strings = [
        node.value
        for folder in ("app", "core")
        for path in (ROOT / folder).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
    ]
    text = " ".join([*strings, *calendar.month_abbr, *calendar.day_abbr]).lower()
    return set(re.findall("[a-z]+", text)), set(text.split())
