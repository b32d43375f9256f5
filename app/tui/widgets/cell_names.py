"""Making the names of cells stand out from the words round them."""

import re

from app.tui.theme.look import Role, Span
from app.wording.explanation import Explanation

_NAME = re.compile(r"\b(\d+)([A-Z]{1,3})\b")
_LIKE_DIGITS = ("O", "I")


def names_a_cell(text: str) -> bool:
    return _NAME.search(text) is not None


def with_names(explanation: Explanation) -> list[Span]:
    """Give each name the colour of its cell's light. A row and a column like 10O are also set apart."""
    lights: dict[Role, list[str]] = {
        "bad": [*map(str, explanation.mined + explanation.if_mined)],
        "good": [*map(str, explanation.safe + explanation.if_safe)],
        "warn": [*map(str, explanation.guess)],
    }
    roles = {name: role for role, names in lights.items() for name in names}
    text, spans, done = explanation.text, [], 0
    for name in _NAME.finditer(text):
        (row, column), role = name.groups(), roles.get(name[0], "key")
        spans.append(Span(text[done : name.start()]))
        if column.startswith(_LIKE_DIGITS):
            spans += [Span(row, "strong"), Span(column, role)]
        else:
            spans.append(Span(name[0], role))
        done = name.end()
    return [span for span in (*spans, Span(text[done:])) if span.text]
