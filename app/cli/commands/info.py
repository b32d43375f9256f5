"""`sapper info`: describes a file, in words or as JSON."""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from typing import Any

from app.cli.file_argument import add_file, read_file
from app.cli.options import add_json
from app.cli.stderr import print_notice
from app.store.disk import data_folder
from app.store.games.saves import Saves
from app.store.sources.names import path_of
from app.store.sources.screenshots import ScreenshotDocument
from app.wording.fragments import edges_in_words
from app.wording.game import level_name
from app.wording.numbers import counted, listed
from core.edges import EDGES
from core.efficiency.zini import human_zini, zini
from core.formats import tatham
from core.formats.document import Document
from core.formats.lines import printable_name
from core.grid import Cell
from core.layout import Layout
from core.metrics import count_islands, count_openings, three_bv
from core.records.record import Record
from core.records.scorecard import Scorecard
from core.settings import BOARD_OPTIONS, LEVELS, VARIANTS
from core.snapshot import FragmentSnapshot, Snapshot
from core.symbols import COVERED, FLAG, MINE

_Facts = dict[str, Any]

_FORMAT_NAMES = {
    "text": "text board",
    "picture": "picture",
    "mbf": "MBF",
    "mine": ".mine",
    "tatham": "game ID of Tatham's Mines",
    "sapper": "Sapper record",
}
_MOST_DOUBTS_NAMED = 30
_LONGEST_ID = 2600  # that of a 100 x 100 board still shows
_ZINI_AREA = 100_000  # up to here ZiNi takes about half a second, and on the largest board ten times that
# These would tell the player of a game in play how much is left, or whether a flag is right.
_SPOILER_KEYS = ("zini", "human_zini", "effective_clicks", "no_flag", "stnb", "estimated_time_ms")


def add_options(parser: ArgumentParser) -> None:
    add_file(parser)
    add_json(parser)
    parser.add_argument("--zini", action="store_true", help="count ZiNi on a huge board too: it is slow")


def run(options: Namespace) -> None:
    document = read_file(options)
    in_play = document.is_unfinished and _is_resumable(options.file, document)
    counts_zini = not in_play and (options.zini or document.grid.area <= _ZINI_AREA)
    facts = _facts(document, counts_zini=counts_zini)
    if in_play:
        facts |= {key: None for key in _SPOILER_KEYS if key in facts}
    if options.json:
        print(json.dumps(facts))
        return
    for label, value in _description(facts, in_play=in_play):
        print(f"{label:12}{value}")


def _is_resumable(source: str, document: Document) -> bool:
    """Return whether an unfinished game is one of the history's, which the player could still win."""
    if document.record is None or document.record.origin == "imported":
        return False
    return Saves(data_folder(), print_notice).id_of(path_of(source)) is not None


def _facts(document: Document, *, counts_zini: bool) -> _Facts:
    """Return all that is known of the document, as the object that `--json` prints."""
    board = (*document.grid, document.mines)
    facts: _Facts = {
        "format": document.format,
        "kind": document.kind,
        "rows": document.grid.rows,
        "columns": document.grid.columns,
        "mines": document.mines,
        "level": next((name for name, level in LEVELS.items() if level == board), None),
        "start": document.start and str(document.start),
    }
    if document.layout:
        facts |= _layout_facts(document.layout, document.start, counts_zini=counts_zini)
    if isinstance(document, ScreenshotDocument):
        reading = document.screenshot.reading
        facts |= _position_facts(document.last_view(), reading.rows)
        facts["doubtful"] = [str(cell) for cell in sorted(reading.doubtful)]
    elif document.view:
        facts |= _position_facts(document.view, document.view.rows)
    if document.record and document.card:
        facts |= _game_facts(document.record, document.card)
    return facts


def _layout_facts(layout: Layout, start: Cell | None, *, counts_zini: bool) -> _Facts:
    return {
        "layout": layout.rows,
        "3bv": three_bv(layout),
        "openings": count_openings(layout),
        "islands": count_islands(layout),
        "zini": zini(layout) if counts_zini else None,
        "human_zini": human_zini(layout) if counts_zini else None,
        "tatham_id": tatham.game_id(layout, start) if min(layout.grid) >= tatham.MIN_SIDE else None,
    }


def _position_facts(view: Snapshot, rows: tuple[str, ...]) -> _Facts:
    """Return the facts of a position. A picture's `rows` have each doubtful cell as it was read."""
    cells = "".join(rows)
    return {
        "position": rows,
        "covered": cells.count(COVERED) + cells.count(FLAG),
        "flags": cells.count(FLAG),
        "known_mines": cells.count(MINE),
        "open_edges": [
            edge for edge in EDGES if isinstance(view, FragmentSnapshot) and edge in view.open_edges
        ],
    }


def _game_facts(record: Record, card: Scorecard) -> _Facts:
    last = card.end
    metrics = card.metrics
    settings = record.settings
    date = record.local_date or record.date
    return {
        "result": last.state if last.over else "unfinished",
        "time_ms": metrics.time_ms,
        "solved_3bv": metrics.solved_3bv,
        "3bv_per_second": metrics.speed,
        "efficiency": metrics.efficiency,
        "clicks": {**last.clicks._asdict(), "total": last.clicks.total},
        "effective_clicks": card.effective_clicks,
        "no_flag": card.no_flag,
        "stnb": card.stnb,
        "estimated_time_ms": metrics.estimated_time_ms,
        "path": card.path,
        "player": printable_name(record.player) or None,
        "program": printable_name(record.program) or None,
        "date": date and date.isoformat(),
        "origin": record.origin,
        "helped": record.helped,
        "seed": None if settings.seed is None else str(settings.seed),
        "first_click": settings.first_click,
        **{name: getattr(settings, name) for name in BOARD_OPTIONS if name != "first_click"},
        "flag_from_number": record.flags_from_numbers,
        "mode": record.mode or None,
        "known_board": record.known_board,
        "openings_lift_flags": record.openings_lift_flags,
    }


def _description(facts: _Facts, *, in_play: bool) -> Iterator[tuple[str, str]]:
    """Yield labelled lines that name no mine's place, so that a layout can still be played afterwards."""
    yield "Format", _FORMAT_NAMES.get(facts["format"], f"{facts['format'].upper()} replay")
    yield "Kind", facts["kind"]
    level = f" ({level_name(facts['level'])})" if facts["level"] else ""
    size = f"{counted(facts['rows'], 'row')} x {counted(facts['columns'], 'column')}"
    mines = "an unknown number of mines" if facts["mines"] is None else counted(facts["mines"], "mine")
    yield "Board", f"{size}, {mines}{level}"
    if facts["start"]:
        yield "Start", facts["start"]
    if in_play:
        yield from _game_description(facts, in_play=True)
        return
    if "layout" in facts:
        regions = f"{counted(facts['openings'], 'opening')}, {counted(facts['islands'], 'island')}"
        yield "3BV", f"{facts['3bv']:,} ({regions})"
        if facts["zini"] is None:
            yield "ZiNi", "slow on a board this large: use --zini"
        else:
            yield "ZiNi", f"{facts['zini']:,} (human ZiNi {facts['human_zini']:,})"
    if "position" in facts:
        known = f", {counted(facts['known_mines'], 'known mine')}" if facts["known_mines"] else ""
        yield "Covered", f"{counted(facts['covered'], 'cell')}, {counted(facts['flags'], 'flag')}{known}"
    if "doubtful" in facts:
        yield "Edges", edges_in_words(facts["open_edges"])
        yield "Doubtful", listed(facts["doubtful"] or ["none"], most=_MOST_DOUBTS_NAMED)
        for index, row in enumerate(facts["position"]):
            yield "" if index else "Read as", row
    if "result" in facts:
        yield from _game_description(facts, in_play=False)
    if game_id := facts.get("tatham_id"):
        yield "Tatham ID", game_id if len(game_id) <= _LONGEST_ID else "too long to show here: use --json"


def _game_description(facts: _Facts, *, in_play: bool) -> Iterator[tuple[str, str]]:
    """Yield the labelled lines about a game. One that is `in_play` gets none made from its layout."""
    yield "Result", facts["result"] + (", with help" if facts["helped"] else "")
    if variants := [option.key for option in VARIANTS if facts[option.name]]:
        yield "Rules", f"{' and '.join(variants)} play"
    if facts["logic"]:
        yield "Logic", facts["logic"]
    if modes := _modes(facts):
        yield "Mode", ", ".join(modes)
    if facts["flag_from_number"]:
        yield "Aid", "flags from numbers"
    yield "Time", f"{facts['time_ms'] / 1000:.3f} s"
    clicks = "{total} ({left} left, {right} right, {chord} chord; {wasted} wasted)"
    yield "Clicks", clicks.format(**facts["clicks"])
    if in_play:
        yield "Figures", "those made from the layout come when this game of yours is over"
    else:
        yield from _layout_figures(facts)
    if facts["path"] is not None:
        yield "Path", f"{facts['path']:,.1f} (16 to a cell)"
    for key in ("player", "program", "date", "seed"):
        if facts[key]:
            yield key.capitalize(), facts[key]


def _modes(facts: _Facts) -> list[str]:
    """Return the names of the special modes that the game was played in."""
    modes = {
        "no-guess": facts["no_guess"] and not facts["logic"],
        facts["mode"]: facts["mode"],
        "known board": facts["known_board"],
        "openings lift flags": facts["openings_lift_flags"],
    }
    return [name for name, is_on in modes.items() if is_on]


def _layout_figures(facts: _Facts) -> Iterator[tuple[str, str]]:
    """Yield the labelled figures that are worked out from the layout."""
    yield "Effective", counted(facts["effective_clicks"], "click")
    yield "Solved 3BV", f"{facts['solved_3bv']:,}"
    if facts["3bv_per_second"] is not None:
        yield "3BV/s", f"{facts['3bv_per_second']:.2f}"
    if facts["efficiency"] is not None:
        yield "Efficiency", f"{facts['efficiency']:.0%}"
    if facts["result"] != "won" and facts["estimated_time_ms"]:
        yield "Estimated", f"{facts['estimated_time_ms'] / 1000:.3f} s for the whole board"
    if facts["stnb"] is not None:
        yield "STNB", f"{facts['stnb']:.2f}"
    yield "No-flag", "yes" if facts["no_flag"] else "no"
