"""The `key: value` lines at the top of a `.sapper` record."""

from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from typing import Any, get_args

from core.errors import InvalidSetting, Malformed, quoted
from core.formats.decoding import Line, plain
from core.grid import MAX_SIDE, Cell
from core.records.record import Origin, Record, mode_name
from core.records.track import MAX_CELL_SIZE, UNITS, PointerTrack
from core.rules.parsing import parse_3bv, parse_seed, parse_side, parse_whole
from core.settings import FIRST_CLICKS, LOGIC_GRADES, WINS, Settings


class NewerVersion(Malformed):
    """The record may well be sound, but only a later Sapper can read it."""


def unknown_rule(name: str) -> NewerVersion:
    return NewerVersion(
        f"the record is from a newer Sapper: it has the rule {quoted(name)}, which this Sapper does not know"
    )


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


def _local_date(text: str) -> datetime:
    with suppress(ValueError):
        if (date := datetime.fromisoformat(text.upper())).tzinfo is None:
            return date
    raise InvalidSetting("local-date", text, "like 2026-03-14T09:26:53, with no zone")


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
_SETTINGS_2: dict[str, Callable[[str], Any]] = {
    "logic": partial(_choice, "logic", LOGIC_GRADES),
    "three-bv": parse_3bv,
}
_DETAILS: dict[str, Callable[[str], Any]] = {
    "origin": partial(_choice, "origin", get_args(Origin)),
    "date": _date,
    "player": plain,
    "program": plain,
}
_DETAILS_2: dict[str, Callable[[str], Any]] = {
    "local-date": _local_date,
    "as-me": partial(_switch, "as-me"),
    "known-board": partial(_switch, "known-board"),
}
_DETAILS_3: dict[str, Callable[[str], Any]] = {
    "had-help": partial(_switch, "had-help"),
    "mode": mode_name,
}
# Each has a line `rule: NAME` where it is on, so that a Sapper that does not know it can say so.
_RULES = ("fair", "strict")
_CELL_SIZE = "cell-size"
_KEYS = {1: {*_SETTINGS, *_DETAILS}, 2: {*_SETTINGS, *_SETTINGS_2, *_DETAILS, *_DETAILS_2, _CELL_SIZE}}
_KEYS[3] = {*_KEYS[2], *_DETAILS_3}
_REQUIRED = ("rows", "columns", "mines")


def write(record: Record) -> str:
    values = {key: getattr(record.settings, key.replace("-", "_")) for key in _SETTINGS | _SETTINGS_2}
    values |= {key: getattr(record, key.replace("-", "_")) for key in _DETAILS}
    values |= {
        "local-date": record.local_date and record.local_date.isoformat(),
        "as-me": record.as_me or None,
        "known-board": record.known_board or None,
        "had-help": record.had_help or None,
        "mode": record.mode,
        _CELL_SIZE: None if record.track.cell_size == UNITS else record.track.cell_size,
    }
    lines = [f"{key}: {text}\n" for key, value in values.items() if (text := _spelt(value))]
    return "".join(lines + [f"rule: {name}\n" for name in _RULES if getattr(record.settings, name)])


def read(lines: list[Line], end: Line, version: int) -> Record:
    """Return a record with no layout and no events. `end` takes the blame for what is missing."""
    found = check_keys(lines, version)
    for key in _REQUIRED:
        if key not in found:
            raise end.error(f"the settings above do not give '{key}:'")
    values = _values(found, _SETTINGS | _SETTINGS_2)
    details = _values(found, _DETAILS | _DETAILS_2 | _DETAILS_3)
    values |= {name: True for name in _RULES if f"rule: {name}" in found}
    if line := found.get(_CELL_SIZE):
        with line.blamed():
            details["track"] = PointerTrack(cell_size=parse_whole(_CELL_SIZE, line.text, 1, MAX_CELL_SIZE))
    try:
        return Record(settings=Settings(**values), **details)
    except InvalidSetting as error:
        raise found.get(error.field, end).error(str(error)) from None


def check_keys(lines: list[Line], version: int) -> dict[str, Line]:
    """Return the value of each key, with the number of its line."""
    if version >= 2:
        _check_rules(lines)
    found = {}
    for line in lines:
        key, colon, value = line.text.partition(":")
        key = key.strip().lower()
        if version >= 2 and key == "rule" and value.strip().lower() in _RULES:
            key = f"rule: {value.strip().lower()}"
        elif not colon or key not in _KEYS[version]:
            raise line.error(f"{quoted(line.text)} is not a setting, like 'rows: 9', nor 'events:'")
        if key in found:
            raise line.error(f"'{key if ':' in key else key + ':'}' is given twice")
        found[key] = Line(line.number, value.strip())
    return found


def _check_rules(lines: list[Line]) -> None:
    """This comes before all else, since a rule may bring keys and events of its own."""
    for line in lines:
        key, _, value = line.text.lower().partition(":")
        if key.strip() == "rule" and value.split() and value.split()[0] not in _RULES:
            raise unknown_rule(value.split()[0])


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
