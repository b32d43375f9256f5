"""`sapper info`: describes a file, in words or as JSON."""

import json
from argparse import Namespace
from collections.abc import Iterator
from typing import Any

from app.store.sources.loading import load
from app.wording.game import level_name
from app.wording.numbers import counted
from core.formats import tatham
from core.formats.decoding import plain
from core.formats.document import Document
from core.grid import Cell
from core.layout import Layout
from core.metrics import Metrics, measure, three_bv
from core.records.record import Record
from core.rules.regions import count_islands, count_openings
from core.settings import LEVELS
from core.snapshot import Snapshot
from core.symbols import COVERED, MINE

_Facts = dict[str, Any]

_FORMAT_NAMES = {
    "text": "text board",
    "mbf": "MBF",
    "mine": ".mine",
    "tatham": "game ID of Tatham's Mines",
    "sapper": "Sapper record",
}
_LONGEST_ID = 2600  # that of a 100 x 100 board still shows


def run(options: Namespace) -> None:
    facts = _facts(load(options.file, board=options.board, mines=options.mines))
    if options.json:
        print(json.dumps(facts))
        return
    for label, value in _description(facts):
        print(f"{label:12}{value}")


def _facts(document: Document) -> _Facts:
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
        facts |= _layout_facts(document.layout, document.start)
    if document.view:
        facts |= _position_facts(document.view)
    if document.record:
        facts |= _game_facts(document.record)
    return facts


def _layout_facts(layout: Layout, start: Cell | None) -> _Facts:
    return {
        "layout": layout.rows,
        "3bv": three_bv(layout),
        "openings": count_openings(layout),
        "islands": count_islands(layout),
        "tatham_id": tatham.game_id(layout, start) if min(layout.grid) >= tatham.MIN_SIDE else None,
    }


def _position_facts(view: Snapshot) -> _Facts:
    cells = str(view)
    return {
        "position": view.rows,
        "covered": cells.count(COVERED) + view.flags,
        "flags": view.flags,
        "known_mines": cells.count(MINE),
    }


def _game_facts(record: Record) -> _Facts:
    game = record.play()
    last, settings = game.snapshot, record.settings
    unstarted = Metrics(three_bv=0, solved_3bv=0, time_ms=0, clicks=last.clicks)
    metrics = measure(game.layout, last) if game.layout else unstarted
    return {
        "result": last.state if last.over else "unfinished",
        "time_ms": metrics.time_ms,
        "solved_3bv": metrics.solved_3bv,
        "3bv_per_second": metrics.speed,
        "efficiency": metrics.efficiency,
        "clicks": {**last.clicks._asdict(), "total": last.clicks.total},
        "player": plain(record.player) or None,
        "program": plain(record.program) or None,
        "date": record.date and record.date.isoformat(),
        "origin": record.origin,
        "helped": record.helped,
        "seed": None if settings.seed is None else str(settings.seed),
        "first_click": settings.first_click,
        "no_guess": settings.no_guess,
        "win": settings.win,
        "question_marks": settings.question_marks,
    }


def _description(facts: _Facts) -> Iterator[tuple[str, str]]:
    """Yield labelled lines that name no mine's place, so that a layout can still be played afterwards."""
    yield "Format", _FORMAT_NAMES.get(facts["format"], f"{facts['format'].upper()} replay")
    yield "Kind", facts["kind"]
    level = f" ({level_name(facts['level'])})" if facts["level"] else ""
    size = f"{counted(facts['rows'], 'row')} x {counted(facts['columns'], 'column')}"
    yield "Board", f"{size}, {counted(facts['mines'], 'mine')}{level}"
    if facts["start"]:
        yield "Start", facts["start"]
    if "layout" in facts:
        regions = f"{counted(facts['openings'], 'opening')}, {counted(facts['islands'], 'island')}"
        yield "3BV", f"{facts['3bv']:,} ({regions})"
    if "position" in facts:
        known = f", {counted(facts['known_mines'], 'known mine')}" if facts["known_mines"] else ""
        yield "Covered", f"{counted(facts['covered'], 'cell')}, {counted(facts['flags'], 'flag')}{known}"
    if "result" in facts:
        yield from _game_description(facts)
    if game_id := facts.get("tatham_id"):
        yield "Tatham ID", game_id if len(game_id) <= _LONGEST_ID else "too long to show here: use --json"


def _game_description(facts: _Facts) -> Iterator[tuple[str, str]]:
    yield "Result", facts["result"] + (", with help" if facts["helped"] else "")
    yield "Time", f"{facts['time_ms'] / 1000:.3f} s"
    yield "Solved 3BV", f"{facts['solved_3bv']:,}"
    if facts["3bv_per_second"] is not None:
        yield "3BV/s", f"{facts['3bv_per_second']:.2f}"
    clicks = "{total} ({left} left, {right} right, {chord} chord; {wasted} wasted)"
    yield "Clicks", clicks.format(**facts["clicks"])
    if facts["efficiency"] is not None:
        yield "Efficiency", f"{facts['efficiency']:.0%}"
    for key in ("player", "program", "date", "seed"):
        if facts[key]:
            yield key.capitalize(), facts[key]
