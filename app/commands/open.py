"""`sapper open`."""

import os
import sys
from argparse import Namespace
from contextlib import suppress
from dataclasses import replace

from app import launch
from app.files import load
from app.opening import open_document
from app.options import UsageError
from app.sessions import Sessions
from core.errors import SapperError
from core.formats.document import Document
from core.game import settings_for
from core.grid import Cell
from core.settings import Settings


def run(options: Namespace) -> int:
    document = load(options.file, board=options.board, mines=options.mines)
    rules = _rules(document, options)
    if options.file == "-":
        _take_back_the_keyboard()
    if not options.text:
        launch.need_terminal("sapper open FILE --text works line by line")
    sessions = Sessions()
    page = open_document(options.file, document, sessions, rules)
    if options.text and page:
        _describe(document)
        return 0
    if options.text:
        return launch.play_lines(sessions)
    if page:
        launch.resume_or_deal(sessions)
    return launch.play_screen(sessions, options, page)


def _rules(document: Document, options: Namespace) -> Settings | None:
    if document.kind != "layout" or document.layout is None:
        if options.start or options.win or options.marks:
            raise UsageError(
                f"--start, --win and --question-marks are for layouts, and this is a {document.kind}"
            )
        return None
    try:
        usual = settings_for(document.layout, Cell.parse(options.start) if options.start else document.start)
    except SapperError as error:
        raise UsageError(str(error)) from None
    return replace(usual, win=options.win or "clear", question_marks=options.marks)


def _take_back_the_keyboard() -> None:
    """The file has used up standard input, so the moves must come from the terminal, if there is one."""
    if sys.stdout.isatty():
        with suppress(OSError):
            if sys.platform == "win32":
                name = "CONIN$"
            else:
                name = os.ttyname(sys.stdout.fileno())
            terminal = os.open(name, os.O_RDWR)
            os.dup2(terminal, 0)
            os.close(terminal)


def _describe(document: Document) -> None:
    from app.commands.solve import report
    from app.line_mode import transcript

    print("\n".join(transcript(document.record)) if document.record else report(document.position()))
