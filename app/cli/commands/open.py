"""`sapper open`: plays a layout, continues a game, or shows a position or a replay."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from dataclasses import replace

from app.cli import launch
from app.cli.board_options import add_rules, option_values
from app.cli.file_argument import add_file, load_file
from app.cli.formatting import LAST_WORDS, board_text
from app.cli.options import UsageError, add_aids, add_display_options, add_text_or_spoken, as_usage_error
from app.cli.position_report import position_report, reading_report
from app.cli.stderr import print_notice
from app.play.documents import prepare_document, viewable
from app.play.games_in_play import GamesInPlay
from app.store.disk import data_folder
from app.store.sources.names import name_of
from app.store.sources.screenshots import ScreenshotDocument
from app.wording.game import move_name
from app.wording.numbers import listed, seconds
from app.wording.screenshots import covered_doubts
from core.formats.document import Document
from core.game import settings_for
from core.grid import Cell
from core.records.record import Record
from core.settings import PLAY_OPTIONS, VARIANTS, Settings
from core.symbols import FLAG


def add_options(parser: ArgumentParser) -> None:
    add_file(parser)
    add_text_or_spoken(parser)
    add_display_options(parser)
    add_aids(parser)
    add = parser.add_argument_group("rules, for a layout").add_argument
    add("--start", metavar="CELL", help="make the first reveal there, as in 5E")
    add_rules(add)


def run(options: Namespace) -> int:
    document = load_file(options)
    rules = _rules(document, options)
    if options.file == "-":
        launch.reopen_stdin_from_terminal()
    if not (options.text or options.spoken):
        launch.require_terminal("sapper open FILE --text works line by line")
    in_play = GamesInPlay(data_folder())
    if document.notes:
        in_play.warn(f"{name_of(options.file)}: {document.how_read}")
    playable = prepare_document(options.file, document, in_play, rules)
    if playable:
        in_play.make_current(playable)
    if options.spoken and playable:
        return launch.play_spoken(in_play, options)
    if options.spoken:
        if document.view and document.view.doubtful:
            in_play.warn(covered_doubts(document.view.doubtful))
        return launch.play_spoken(in_play, options, lambda loop: loop.look_at(document))
    if options.text and not playable:
        in_play.send_warnings_to(print_notice)
        if document.record:
            print("\n".join(_transcript(document.record)))
        else:
            if isinstance(document, ScreenshotDocument):
                print(reading_report(document))
            print(position_report(document.position(), set(document.last_view().cells_showing(FLAG))))
        return 0
    if options.text:
        return launch.play_lines(in_play, options)
    if playable:
        return launch.play_screen(in_play, options)
    in_play.resume_or_deal()  # for Escape to go back to
    shown = viewable(document)
    return launch.play_screen(in_play, options, lambda navigator: navigator.page_for(shown))


def _rules(document: Document, options: Namespace) -> Settings | None:
    """Return the settings to play a layout with, or None for any other file, which takes no rules."""
    if document.kind != "layout" or document.layout is None:
        if options.start or options.win or options.question_marks:
            raise UsageError(
                f"--start, --win and --question-marks are for layouts, and this is a {document.kind}"
            )
        if any(getattr(options, option.name) for option in PLAY_OPTIONS):
            flags = listed([f"--{option.key}" for option in VARIANTS])
            raise UsageError(f"{flags} are for layouts, and this is a {document.kind}")
        return None
    with as_usage_error():
        start = Cell.parse(options.start) if options.start else document.start
        usual = settings_for(document.layout, start)
    return replace(usual, **option_values(options, PLAY_OPTIONS))


def _transcript(record: Record) -> Iterator[str]:
    """Yield a line for each move that changed the board, and then the board as it was left."""
    for step in record.changes():
        yield f"{seconds(step.after.time_ms):>8}  {move_name(step.event.action, step.before)}"
    end = record.play().snapshot
    yield board_text(end.rows)
    yield LAST_WORDS.get(end.state, "UNFINISHED")
