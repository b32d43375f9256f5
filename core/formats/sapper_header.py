"""The `key: value` lines at the top of a `.sapper` record."""

from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial
from typing import Any, get_args

from core.errors import InvalidSetting, quoted
from core.formats.decoding import Line, plain
from core.grid import MAX_SIDE, Cell
from core.records.record import Origin, Record
from core.rules.parsing import parse_seed, parse_side, parse_whole
from core.settings import FIRST_CLICKS, WINS, Settings


def _choice(key: str, choices: tuple[str, ...], text: str) -> str:
    if text.lower() not in choices:
        raise InvalidSetting(key, text, f"{', '.join(choices[:-1])} or {choices[-1]}")
    return text.lower()


def _switch(key: str, text: str) -> bool:
    return _choice(key, ("yes", "no"), text) == "yes"


def _date(text: str) -> datetime:
    try:
        return _in_utc(datetime.fromisoformat(text.upper()))
    except (ValueError, OverflowError):
        raise InvalidSetting("date", text, "like 2026-03-14T09:26:53Z") from None


def _in_utc(date: datetime) -> datetime:
    return date.astimezone(UTC) if date.tzinfo else date.replace(tzinfo=UTC)


# With `_` for `-`, each key is the name of a field of `Settings` or of `Record`.
_SETTINGS: dict[str, Callable[[str], Any]] = {
    "rows": partial(parse_side, "rows"),
    "columns": partial(parse_side, "columns"),
    "mines": lambda text: parse_whole("mines", text, 1, MAX_SIDE**2 - 1),
    "seed": parse_seed,
    "first-click": partial(_choice, "first-click", FIRST_CLICKS),
    "win": partial(_choice, "win", WINS),
    "no-guess": partial(_switch, "no-guess"),
    "question-marks": partial(_switch, "question-marks"),
    "start": Cell.parse,
}
_DETAILS: dict[str, Callable[[str], Any]] = {
    "origin": partial(_choice, "origin", get_args(Origin)),
    "date": _date,
    "player": plain,
    "program": plain,
}
_REQUIRED = ("rows", "columns", "mines")


def write(record: Record) -> str:
    lines = []
    for source, keys in ((record.settings, _SETTINGS), (record, _DETAILS)):
        for key in keys:
            if text := _spelt(getattr(source, key.replace("-", "_"))):
                lines.append(f"{key}: {text}\n")
    return "".join(lines)


def read(lines: list[Line], end: Line) -> Record:
    """A record with no layout and no events. `end` takes the blame for what is missing."""
    found = check_keys(lines)
    for key in _REQUIRED:
        if key not in found:
            raise end.error(f"the settings above do not give '{key}:'")
    values, details = _values(found, _SETTINGS), _values(found, _DETAILS)
    try:
        return Record(settings=Settings(**values), **details)
    except InvalidSetting as error:
        raise found.get(error.field, end).error(str(error)) from None


def check_keys(lines: list[Line]) -> dict[str, Line]:
    """The value of each key, with the number of its line."""
    found = {}
    for line in lines:
        key, colon, value = line.text.partition(":")
        key = key.strip().lower()
        if not colon or not (key in _SETTINGS or key in _DETAILS):
            raise line.error(f"{quoted(line.text)} is not a setting, like 'rows: 9', nor 'events:'")
        if key in found:
            raise line.error(f"'{key}:' is given twice")
        found[key] = Line(line.number, value.strip())
    return found


def _values(found: dict[str, Line], readers: dict[str, Callable[[str], Any]]) -> dict[str, Any]:
    values = {}
    for key, line in found.items():
        if key in readers:
            with line.blamed():
                values[key.replace("-", "_")] = readers[key](line.text)
    return values


def _spelt(value: object) -> str:
    match value:
        case None:
            return ""
        case bool():
            return "yes" if value else "no"
        case datetime():
            return _in_utc(value).isoformat().replace("+00:00", "Z")
        case _:
            return plain(str(value))
