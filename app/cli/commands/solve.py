"""`sapper solve`: what is certain in a position and why, the odds of the rest, and the best move."""

import codecs
import json
import sys
from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Iterator
from contextlib import nullcontext
from typing import IO

from app.cli.file_argument import add_file, add_fragment, count_as_help, read_file, refuse_picture_options
from app.cli.options import UsageError, add_json
from app.cli.position_report import position_report, reading_report
from app.cli.stderr import print_notice
from app.store.disk import MAX_BYTES
from app.store.sources.names import naming_errors, path_of
from app.store.sources.screenshots import ScreenshotDocument
from app.wording.fragments import ASSUMED_RISKS, contradiction_in_words, nothing_left
from app.wording.hints import advice
from core.budget import Budget
from core.coach.hint import hint_on_best_move
from core.edges import EDGES
from core.errors import ImpossiblePosition, SapperError, quoted
from core.formats.document import Document
from core.formats.text import read_position_line
from core.position import Fragment, Position, with_doubtful
from core.solver.contradiction import find_contradiction
from core.solver.probability import analyse
from core.symbols import FLAG

_EXAMPLE = """\
example:
  sapper solve '3 01##/01##/12##/####'

That is the total, and then the rows. A file has them on lines of their own:
  mines: 3     this line may be left out
  01##         0 to 8  an open cell
  01##         # or ?  a covered cell
  12##         F       a flag, which may be wrong
  ####         *       a known mine

Boards from forums, chat, Markdown, spreadsheets and programs are read too,
and so is a screenshot of any Minesweeper: sapper solve shot.png"""
LONGEST_LINE = 4 * 2**20  # a board of 1000 x 1000 fits, even with its cells spaced out


def add_options(parser: ArgumentParser) -> None:
    add_file(parser, optional=True)
    add_json(parser)
    explanation = "read a position from each line, and answer each with a line of JSON"
    parser.add_argument("--batch", action="store_true", help=explanation)
    add_fragment(parser)
    parser.epilog = _EXAMPLE
    parser.formatter_class = RawDescriptionHelpFormatter


def run(options: Namespace) -> None:
    if options.batch:
        refuse_picture_options(options)
        if options.board is not None or options.mines is not None:
            raise UsageError("--batch takes no --board or --mines: each line gives its own mine count")
        for line in batch_lines("-" if options.file is None else options.file):
            print(json.dumps(_batch_answer(line, fragment=options.fragment)), flush=True)
        return
    if options.file is None:
        raise UsageError("give a FILE, - for standard input, or --batch (see sapper solve --help)")
    document = read_file(options, fragment=options.fragment)
    count_as_help(options.file, document)
    if isinstance(document, ScreenshotDocument) and not options.json:
        print(reading_report(document), flush=True)
    with naming_errors(options.file):
        position = document.position()
        if options.fragment:
            position = _as_fragment(position)
        try:
            text = _solution(document, position, as_json=options.json)
        except ImpossiblePosition as error:
            if isinstance(document, ScreenshotDocument):
                raise SapperError(_misreading(position, error)) from None
            if options.fragment or not _is_possible(_as_fragment(position)):
                raise
            raise SapperError(f"{error}. If it is a piece of a larger board, give --fragment") from None
    print(text)
    if document.kind == "layout" and document.start is None and not options.json:
        print("- This is a layout with no start, so nothing is open yet. A position has # for covered cells.")


def _solution(document: Document, position: Position, *, as_json: bool) -> str:
    """Return the answer as text or as JSON. A picture's JSON also says what was read."""
    if not as_json:
        return position_report(position, set(document.last_view().cells_showing(FLAG)))
    solution = _solution_as_json(position)
    if isinstance(document, ScreenshotDocument):
        solution["position"] = document.screenshot.reading.rows
        solution["doubtful"] = [str(cell) for cell in sorted(position.doubtful)]
    return json.dumps(solution)


def _misreading(position: Position, error: ImpossiblePosition) -> str:
    """Return the error for a picture that no layout fits, which names the cells at fault."""
    found = find_contradiction(position, error, Budget())
    suspect = "a cell was misread" if found.numbers else "the total is wrong, or a cell was misread"
    return f"{suspect}. {contradiction_in_words(found, position)} To correct it, open it with sapper edit"


def _as_fragment(position: Position) -> Fragment:
    """Return the position with all four edges open, and no total."""
    return with_doubtful(Fragment(position.rows, EDGES), position.doubtful)


def _is_possible(position: Position) -> bool:
    """Return whether any layout fits the position."""
    try:
        analyse(position)
    except ImpossiblePosition:
        return False
    return True


def _solution_as_json(position: Position) -> dict[str, object]:
    """Return the JSON object for a position. A fragment has no odds, as it has no total."""
    analysis = analyse(position)
    best = hint_on_best_move(analysis)
    reason = advice(best, position) if best else nothing_left(position.doubtful)
    risk = best.risk if best else None
    has_odds = not isinstance(position, Fragment)
    if risk and not has_odds:
        risk = None
        reason = f"{reason} {ASSUMED_RISKS}"
    return {
        "exact": analysis.exact,
        "probabilities": analysis.probabilities if has_odds else None,
        "safe": list(map(str, analysis.safe)),
        "mined": list(map(str, analysis.mined)),
        "best": best and str(best.cell),
        "risk": risk,
        "pattern": best and best.proof and best.proof.pattern.value,
        "reason": reason,
    }


def _batch_answer(line: str | None, *, fragment: bool) -> dict[str, object]:
    """Return the JSON object for one line of `--batch`. None stands for a line that was too long."""
    if line is None:
        return {"error": f"the line is longer than the limit of {LONGEST_LINE // 2**20} MB"}
    try:
        position = read_position_line(line, lambda note: print_notice(f"{quoted(line.strip())}: {note}"))
        return _solution_as_json(_as_fragment(position) if fragment else position)
    except SapperError as error:
        return {"error": str(error)}


def batch_lines(source: str) -> Iterator[str | None]:
    """Yield the lines that are not blank. None stands for one that is too long."""
    with naming_errors(source):
        if source == "-" and sys.stdin is None:
            raise SapperError("it is closed")
        with nullcontext(sys.stdin.buffer) if source == "-" else path_of(source).open("rb") as stream:
            yield from (line for line in _decoded(stream) if line is None or line.strip("\ufeff\x1a \t"))


def _decoded(stream: IO[bytes]) -> Iterator[str | None]:
    """Yield each line as text, or None for one that is longer than `LONGEST_LINE`."""
    data = stream.readline(LONGEST_LINE)
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):  # as PowerShell saves a file
        data += stream.read(MAX_BYTES)
        if stream.read(1):
            raise SapperError(f"UTF-16 is read only up to {MAX_BYTES // 2**20} MB: save it as UTF-8")
        yield from data.decode("utf-16", "replace").splitlines()
        return
    while data:
        if len(data) < LONGEST_LINE:
            yield from (line.decode("utf-8", "replace") for line in data.splitlines())
        else:
            yield None
            while data and not data.endswith(b"\n"):
                data = stream.readline(LONGEST_LINE)
        data = stream.readline(LONGEST_LINE)
