"""The `key: value` lines at the top of a `.sapper` record."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from typing import Any, get_args

from core.errors import InvalidSetting, Malformed, quoted
from core.formats.lines import Line, printable_name
from core.grid import MAX_SIDE, Cell
from core.records.record import Origin, Record, mode_name
from core.records.track import MAX_CELL_SIZE, UNITS, PointerTrack
from core.rules.parsing import parse_3bv, parse_seed, parse_side, parse_whole
from core.settings import BOARD_OPTIONS, Settings


class NewerVersion(Malformed):
    """Raised for a record that may be valid, but that only a later release can read."""


def unknown_rule(name: str) -> NewerVersion:
    """Return the error to raise for a rule that this release does not have."""
    return NewerVersion(
        f"the record is from a newer Sapper: it has the rule {quoted(name)}, which this Sapper does not know"
    )


def _parse_choice(key: str, choices: Sequence[str], text: str) -> str:
    if text.lower() not in choices:
        raise InvalidSetting(key, text, f"{', '.join(choices[:-1])} or {choices[-1]}")
    return text.lower()


def _parse_switch(key: str, text: str) -> bool:
    return _parse_choice(key, ("yes", "no"), text) == "yes"


def _parse_date(text: str) -> datetime:
    try:
        return _in_utc(datetime.fromisoformat(text.upper()))
    except (ValueError, OverflowError):
        raise InvalidSetting("date", text, "like 2026-03-14T09:26:53Z") from None


def _parse_local_date(text: str) -> datetime:
    with suppress(ValueError):
        date = datetime.fromisoformat(text.upper())
        if date.tzinfo is None:
            return date
    raise InvalidSetting("local-date", text, "like 2026-03-14T09:26:53, with no zone")


def _in_utc(date: datetime) -> datetime:
    return date.astimezone(UTC) if date.tzinfo else date.replace(tzinfo=UTC)


_Parser = Callable[[str], Any]


def _option_parsers(*names: str) -> dict[str, _Parser]:
    """Return a parser for each of these board options, by its key."""
    parsers: dict[str, _Parser] = {}
    for name in names:
        option = BOARD_OPTIONS[name]
        if option.is_switch:
            parsers[option.key] = partial(_parse_switch, option.key)
        else:
            parsers[option.key] = partial(_parse_choice, option.key, option.choices)
    return parsers


# With `_` for `-`, each key is the name of a field of `Settings` or of `Record`.
_SETTINGS_PARSERS: dict[str, _Parser] = {
    "rows": partial(parse_side, "rows"),
    "columns": partial(parse_side, "columns"),
    "mines": lambda text: parse_whole("mines", text, 1, MAX_SIDE**2 - 1),
    "seed": parse_seed,
    **_option_parsers("first_click", "win", "no_guess", "question_marks"),
    "start": Cell.parse,
    **_option_parsers("logic"),
    "three-bv": parse_3bv,
}
_RECORD_PARSERS: dict[str, _Parser] = {
    "origin": partial(_parse_choice, "origin", get_args(Origin)),
    "date": _parse_date,
    "player": printable_name,
    "program": printable_name,
    "local-date": _parse_local_date,
    "as-me": partial(_parse_switch, "as-me"),
    "known-board": partial(_parse_switch, "known-board"),
    "had-help": partial(_parse_switch, "had-help"),
    "mode": mode_name,
}
_CELL_SIZE = "cell-size"
_KEYS = {*_SETTINGS_PARSERS, *_RECORD_PARSERS, _CELL_SIZE}
_REQUIRED_KEYS = ("rows", "columns", "mines")
_SINCE_VERSION = {
    **dict.fromkeys(("logic", "three-bv", "local-date", "as-me", "known-board", _CELL_SIZE), 2),
    **dict.fromkeys(("had-help", "mode"), 3),
}

# Every other board option is written as `rule: NAME` or `rule: NAME VALUE`, and only where it is set.
# A release that lacks the rule can then say so, and still reads every game that does not use it.
_RULE_OPTIONS = [option for option in BOARD_OPTIONS.values() if option.key not in _SETTINGS_PARSERS]
_RULE_LINES = {
    f"rule: {option.spell(value)}": (option.name, value)
    for option in _RULE_OPTIONS
    for value in option.values
    if value != option.default
}


def write(record: Record) -> str:
    """Return the header's lines. A key with no value is left out."""
    settings = record.settings
    values = {key: getattr(settings, _field_name(key)) for key in _SETTINGS_PARSERS}
    values |= {
        "origin": record.origin,
        "date": record.date,
        "player": record.player,
        "program": record.program,
        "local-date": record.local_date and record.local_date.isoformat(),
        "as-me": record.as_me or None,
        "known-board": record.known_board or None,
        "had-help": record.had_help or None,
        "mode": record.mode,
    }
    if record.track.cell_size != UNITS:
        values[_CELL_SIZE] = record.track.cell_size
    texts = {key: _format_value(value) for key, value in values.items()}
    lines = [f"{key}: {text}" for key, text in texts.items() if text]
    lines += [line for line, (name, value) in _RULE_LINES.items() if getattr(settings, name) == value]
    return "".join(f"{line}\n" for line in lines)


def read(lines: list[Line], end: Line, version: int) -> Record:
    """Return a record with no layout and no events. A missing key is reported at the line `end`."""
    entries = split_entries(lines, version)
    for key in _REQUIRED_KEYS:
        if key not in entries:
            raise end.error(f"the settings above do not give '{key}:'")
    settings = _parse_values(entries, _SETTINGS_PARSERS)
    settings.update(_RULE_LINES[key] for key in entries if key in _RULE_LINES)
    details = _parse_values(entries, _RECORD_PARSERS)
    if line := entries.get(_CELL_SIZE):
        with line.blamed():
            details["track"] = PointerTrack(cell_size=parse_whole(_CELL_SIZE, line.text, 1, MAX_CELL_SIZE))
    try:
        return Record(settings=Settings(**settings), **details)
    except InvalidSetting as error:
        raise entries.get(error.field, end).error(str(error)) from None


def split_entries(lines: list[Line], version: int) -> dict[str, Line]:
    """Return each key's value with its line number. Raise `Malformed` for an unknown or repeated key.

    The key of a rule is its whole line, such as `rule: fair`.
    """
    if version >= 2:
        _check_rules_are_known(lines)
    entries = {}
    for line in lines:
        key, colon, value = line.text.partition(":")
        key = key.strip().lower()
        value = value.strip()
        whole_line = f"{key}: {value.lower()}"
        if version >= 2 and whole_line in _RULE_LINES:
            key = whole_line
        elif not colon or key not in _KEYS or version < _SINCE_VERSION.get(key, 1):
            raise line.error(f"{quoted(line.text)} is not a setting, like 'rows: 9', nor 'events:'")
        if key in entries:
            name = key if key in _RULE_LINES else f"{key}:"
            raise line.error(f"'{name}' is given twice")
        entries[key] = Line(line.number, value)
    return entries


def _check_rules_are_known(lines: list[Line]) -> None:
    """Raise `NewerVersion` for an unknown rule. This check comes first, as a rule may bring new keys."""
    known = {option.key for option in _RULE_OPTIONS}
    for line in lines:
        key, _, value = line.text.lower().partition(":")
        words = value.split()
        if key.strip() == "rule" and words and words[0] not in known:
            raise unknown_rule(words[0])


def _parse_values(entries: dict[str, Line], parsers: dict[str, _Parser]) -> dict[str, Any]:
    """Return the parsed value of each entry that has a parser, by the name of its field."""
    values = {}
    for key, line in entries.items():
        if key in parsers:
            with line.blamed():
                values[_field_name(key)] = parsers[key](line.text)
    return values


def _field_name(key: str) -> str:
    return key.replace("-", "_")


def _format_value(value: object) -> str:
    match value:
        case None:
            return ""
        case bool():
            return "yes" if value else "no"
        case datetime():
            return _in_utc(value).isoformat().replace("+00:00", "Z")
        case _:
            return printable_name(str(value))
