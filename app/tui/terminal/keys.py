"""Keys under Caps Lock and other layouts. An action goes by a key's position, and typing by its letter."""

from textual.events import Key

from app.tui.terminal.reports import KeyReport

# Modifier bits of the Kitty keyboard protocol.
_SHIFT = 1
_CAPS_LOCK = 64
_NUM_LOCK = 128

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


def _latin_keys() -> dict[str, str]:
    """Return the Latin character on the same key as each letter of the other layouts."""
    latin_keys = {}
    for letters in _LAYOUTS.values():
        for letter, plain, shifted in zip(letters, _LATIN, _LATIN_WITH_SHIFT, strict=True):
            if letter != " ":
                latin_keys[letter.upper()] = shifted
                latin_keys[letter] = plain  # last, for a script that has no capitals
    return latin_keys


_LATIN_KEYS = _latin_keys()


class NonLatinKey(Key):
    """A key of another script, with the name of the Latin key that the terminal says is in its position."""

    def __init__(self, key: str, character: str | None, latin_name: str) -> None:
        super().__init__(key, character)
        self.latin_name = latin_name


NonLatinKey.handler_name = Key.handler_name  # so that widgets handle it as any other key


def encode_for_textual(report: KeyReport) -> str:
    """Return escape sequences for the report that Textual can parse: no alternate keys, one character each.

    Textual types a sequence of more than 32 characters as keys, and an input method sends longer ones.
    """
    text = report.text
    only_shift_is_held = report.modifiers & ~(_CAPS_LOCK | _NUM_LOCK) == _SHIFT
    if not text and only_shift_is_held and report.shifted_key:
        text = chr(report.shifted_key)
    key = report.key
    if len(text) > 1 or not text.isascii():
        key = 0  # an input method's text comes with the key that chose it, which may be Enter
    # Textual gives Enter, Tab and Backspace their characters only if this field is empty.
    modifiers = str(report.modifiers + 1) if report.modifiers else ""
    if not text:
        return f"\x1b[{key};{modifiers}u"
    return "".join(f"\x1b[{key};{modifiers};{ord(character)}u" for character in text)


def normalise_key(event: Key, report: KeyReport) -> Key:
    """Return the key named as without Caps Lock, and with any Latin name. What it types is unchanged."""
    name = event.key
    if report.modifiers & _CAPS_LOCK and len(name) == 1:
        name = name.upper() if report.modifiers & _SHIFT else name.lower()
    has_latin_name = ord(" ") < report.base_layout_key <= ord("~")
    if name.isascii() or not has_latin_name:
        return Key(name, event.character)
    modifier_names, plus, letter = name.rpartition("+")
    latin = chr(report.base_layout_key)
    if letter.isupper():
        latin = latin.upper()
    return NonLatinKey(name, event.character, modifier_names + plus + latin)


def key_aliases(event: Key) -> list[str]:
    """Return the names that a key may be bound under, best first: as typed, in Latin, and in lower case.

    >>> key_aliases(Key("А", "А")), key_aliases(Key("ctrl+с", None))
    (['А', 'F', 'а', 'f'], ['ctrl+с', 'ctrl+c'])
    """
    names = [event.key]
    modifier_names, plus, letter = event.key.rpartition("+")
    if isinstance(event, NonLatinKey):
        names.append(event.latin_name)
    elif letter in _LATIN_KEYS:
        names.append(modifier_names + plus + _LATIN_KEYS[letter])
    names += [name.lower() for name in names if name.isupper()]
    return list(dict.fromkeys(names))
