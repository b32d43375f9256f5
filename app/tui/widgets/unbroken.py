"""Short texts side by side, none of which is split over two lines. Rich breaks even at a no-break space."""

from collections.abc import Iterable

from rich.console import Console, ConsoleOptions, RenderResult
from rich.text import Text


class Unbroken:
    def __init__(self, pieces: Iterable[Text], *, gap: int) -> None:
        self._pieces, self._gap = list(pieces), Text(" " * gap)

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        line: list[Text] = []
        for piece in self._pieces:
            if line and self._gap.join([*line, piece]).cell_len > options.max_width:
                yield self._gap.join(line)
                line = []
            line.append(piece)
        yield self._gap.join(line)
