"""Text that is wrapped to the same width on every terminal."""

import textwrap

WIDTH = 79


def wrapped(text: str, lead: str = "") -> str:
    """Begin with `lead`, and indent the later lines as far."""
    indent = " " * len(lead)
    return textwrap.fill(text, WIDTH, initial_indent=lead, subsequent_indent=indent, break_on_hyphens=False)
