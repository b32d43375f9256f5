"""Text that is wrapped to the same width on every terminal."""

import textwrap

WIDTH = 79  # the same on every terminal


def wrapped(text: str, lead: str = "") -> str:
    """Return the text wrapped to `WIDTH`, after `lead`, with the later lines indented as far."""
    indent = " " * len(lead)
    return textwrap.fill(text, WIDTH, initial_indent=lead, subsequent_indent=indent, break_on_hyphens=False)
