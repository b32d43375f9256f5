"""Keys under Caps Lock and other layouts. An action goes by a key's place, and typing by its letter."""

import re
import sys

from textual.events import Key

from app.tui.terminal.reports import KeyReport

_SHIFT, _CAPS_LOCK, _NUM_LOCK = 1, 64, 128

_LATIN = "qwertyuiop[]asdfghjkl;'zxcvbnm,."
_LATIN_WITH_SHIFT = 'QWERTYUIOP{}ASDFGHJKL:"ZXCVBNM<>'
# The letters on those same keys, with a space where a layout has none of its own.
_LAYOUTS = {
    "Russian": "йцукенгшщзхъфывапролджэячсмитьбю",
    "Ukrainian": "           ї і        є         ",
    "Belarusian": "        ў                       ",
    "Greek": " ςερτυθιοπ  ασδφγηξκλ  ζχψωβνμ  ",
    "Hebrew": "  קראטוןםפ  שדגכעיחלךף זסבהנמצתץ",
}
_PLACES = {
    spelled: latin
    for letters in _LAYOUTS.values()
    for letter, plain, shifted in zip(letters, _LATIN, _LATIN_WITH_SHIFT, strict=True)
    for spelled, latin in ((letter.upper(), shifted), (letter, plain))
    if letter != " "
}


class PlacedKey(Key):
    """A key of another script, with the name of the Latin key that the terminal says is in its place."""

    def __init__(self, key: str, character: str | None, place: str) -> None:
        super().__init__(key, character)
        self.place = place


PlacedKey.handler_name = Key.handler_name  # so that widgets take it as any other key


def simplify_report(report: KeyReport) -> str:
    """Return the report in a form that Textual can read: no alternate keys, and one character at a time.

    Textual types a sequence of more than 32 characters as keys, and an input method sends longer ones.
    """
    keys, modifiers, text = [*report.fields.split(";"), "", ""][:3]
    key, shifted = [*keys.split(":"), ""][:2]
    modifiers = modifiers.partition(":")[0]
    if any(len(code) > 7 or int(code or 0) > sys.maxunicode for code in re.split("[:;]", report.fields)):
        return ""
    if not text and (int(modifiers or 1) - 1) & ~(_CAPS_LOCK | _NUM_LOCK) == _SHIFT:
        text = shifted
    if not text:
        return f"\x1b[{key};{modifiers}u"
    codes = text.split(":")
    if len(codes) > 1 or int(codes[0]) > 127:
        key = "0"  # an input method's text comes with the key that chose it, which may be Enter
    return "".join(f"\x1b[{key};{modifiers};{code}u" for code in codes if code)


def unlocked(event: Key, report: KeyReport) -> Key:
    """Name a key as it would be without Caps Lock, and add its place. It still types what it did."""
    codes, modifiers, *_ = [*report.fields.split(";"), ""]
    held = int(modifiers.partition(":")[0] or 1) - 1
    name = event.key
    if held & _CAPS_LOCK and len(name) == 1:
        name = name.upper() if held & _SHIFT else name.lower()
    _key, _shifted, base, *_ = [*codes.split(":"), "", ""]
    place = int(base or 0)
    if name.isascii() or not ord(" ") < place <= ord("~"):
        return Key(name, event.character)
    held_keys, plus, letter = name.rpartition("+")
    latin = chr(place).upper() if letter.isupper() else chr(place)
    return PlacedKey(name, event.character, held_keys + plus + latin)


def spellings(event: Key) -> list[str]:
    """Return the ways to read a key, best first: as typed, by its place, and without the capital.

    >>> spellings(Key("А", "А")), spellings(Key("ctrl+с", None))
    (['А', 'F', 'а', 'f'], ['ctrl+с', 'ctrl+c'])
    """
    names = [event.key]
    held_keys, plus, letter = event.key.rpartition("+")
    if isinstance(event, PlacedKey):
        names.append(event.place)
    elif letter in _PLACES:
        names.append(held_keys + plus + _PLACES[letter])
    capitals = [name for name in names if name.isupper()]
    return list(dict.fromkeys([*names, *map(str.lower, capitals)]))
