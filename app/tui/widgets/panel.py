"""The few lines under the board: hints, results and notices."""

import re
from collections.abc import Iterator, Mapping, Sequence

from rich.cells import cell_len, chop_cells
from rich.segment import Segment
from textual import events
from textual.geometry import Region, Size

from app.tui.theme.look import Look, Role, Span
from app.tui.widgets.bar import Bar
from app.tui.widgets.canvas import DirectCanvas
from app.tui.widgets.timer import OneShotTimer

Paragraph = Sequence[Span]

_LOW_WINDOW_HEIGHT = 19
_READING_WIDTH = 110
_LONGEST_SPAN = 2000  # characters; a message may quote a file of any length
# The lines kept free from each window height up, so that a hint does not move the board.
_KEPT_FREE = {24: 3, 22: 2, 19: 1, 0: 0}
_ROOM_FOR_A_MAP = (60, 24)
_NOTICE_SECONDS, _WARNING_SECONDS = 5, 15


class Panel(DirectCanvas):
    def __init__(self, look: Look) -> None:
        super().__init__(look, id="panel")
        self._paragraphs: list[Paragraph] = []
        self._warnings: list[str] = []
        self._notice: Span | None = None
        self._notice_timer = OneShotTimer(self)
        self._lines: list[list[Span]] = []
        self._height = 3
        self._map: Sequence[Sequence[Segment]] = ()
        self._lines_lent = 0
        self.lines_wanted = 0  # a low window may have room for fewer

    @property
    def in_low_window(self) -> bool:
        """Whether the window is so low that text must be brief to leave room for the board."""
        return self.app.size.height < _LOW_WINDOW_HEIGHT

    @property
    def text_width(self) -> int:
        """The longest line that is not wrapped."""
        return min(self.app.size.width - self._map_width - 2, _READING_WIDTH)

    def show(self, *paragraphs: Paragraph | str) -> None:
        wanted = [[Span(each)] if isinstance(each, str) else each for each in paragraphs if each]
        if wanted != self._paragraphs:
            self._paragraphs = wanted
            self._reflow()

    def show_map(self, lines: Sequence[Sequence[Segment]]) -> None:
        """Show a small picture beside the words, if there is room. Each segment is one character."""
        if lines is not self._map and (lines or self._map):
            width, self._map = self._map_width, lines
            if width != self._map_width:
                self._reflow()
            elif width:
                self.repaint(Region(self.outer_size.width - width, 0, width, len(lines)))

    def lend(self, lines: int) -> None:
        """Keep so many fewer lines free, as another widget has them."""
        if lines != self._lines_lent:
            self._lines_lent = lines
            self._reflow()

    def lines_taken(self, lent: int) -> int:
        """Return how many lines the panel and a widget that it lends to would take together."""
        return max(len(self._lines) + lent, lines_kept_free(self.app.size.height))

    def lines_for(self, paragraph: Paragraph) -> int:
        """Return how many lines a paragraph would take."""
        return len(_wrap(paragraph, self.text_width))

    def notice(self, text: str, role: Role = "key") -> None:
        """Show a line above the rest for a while, in place of the last such line."""
        self._show_for_a_while(self._warnings[-1:], Span(text, role))

    def warn(self, text: str) -> None:
        """Show a line that stays longer than a notice, and that the next notice does not push out."""
        earlier = [each for each in self._warnings if each != text]
        self._show_for_a_while([*earlier[-1:], text], None)

    def clear_notices(self, *, warnings_too: bool = False) -> None:
        if self._notice or (warnings_too and self._warnings):
            self._notice, self._warnings = None, [] if warnings_too else self._warnings
            self._reflow()

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        """Textual's grid layout asks this, where its other layouts read the style."""
        return self._height

    def window_resized(self) -> None:
        self._reflow()

    async def point(self, event: events.MouseEvent, x: int, y: int) -> None:
        """A key that is named among the words can be clicked, as in a key bar."""
        action = self._action_at(x, y)
        if self.is_click(event, action):
            await self.announce(Bar.Clicked(action))

    def _action_at(self, x: int, y: int) -> str:
        spans = self._lines[y] if 0 <= y < len(self._lines) else []
        start = self._indent(spans)
        for span in spans:
            end = start + cell_len(span.text)
            if start <= x < end:
                return span.action
            start = end
        return ""

    def _indent(self, spans: Sequence[Span]) -> int:
        room, length = self.outer_size.width - self._map_width, _width_of(spans)
        return max(min((self.outer_size.width - length) // 2, room - length - 1), 0)

    def _show_for_a_while(self, warnings: list[str], notice: Span | None) -> None:
        self._warnings, self._notice = warnings, notice
        self._notice_timer.cancel()
        seconds = _WARNING_SECONDS if warnings else _NOTICE_SECONDS
        self._notice_timer.start(seconds, lambda: self.clear_notices(warnings_too=True))
        self._reflow()

    @property
    def _map_width(self) -> int:
        """The map's width with a margin on each side, or 0 where no map is shown."""
        width, height = self.app.size
        has_room = width >= _ROOM_FOR_A_MAP[0] and height >= _ROOM_FOR_A_MAP[1]
        return len(self._map[0]) + 2 if self._map and has_room else 0

    def _reflow(self) -> None:
        height = self.app.size.height
        paragraphs: list[Paragraph] = [[Span(warning, "warn")] for warning in self._warnings]
        if self._notice:
            paragraphs.append([self._notice])
        paragraphs += self._paragraphs
        self._lines = [line for each in paragraphs for line in _wrap(each, self.text_width)]
        self.lines_wanted, most = len(self._lines), max(height // 2, 1)
        if len(self._lines) > most:
            self._lines[most - 1 :] = [[*self._lines[most - 1], Span("…")]]
        wanted = self.lines_taken(self._lines_lent) - self._lines_lent
        if self._map_width:
            wanted = max(wanted, len(self._map))
        if wanted != self._height:
            self.styles.height = self._height = wanted
            self.refresh()
        else:  # Textual's own frame would hold up a click that came meanwhile
            self.repaint(Region(0, 0, self.app.size.width, wanted))

    def draw_line(self, y: int) -> list[Segment]:
        spans = self._lines[y] if y < len(self._lines) else []
        room, length = self.outer_size.width - self._map_width, _width_of(spans)
        indent = self._indent(spans)
        segments = [self.written(" " * indent), *(self.written(span.text, span.role) for span in spans)]
        if self._map_width and y < len(self._map):
            segments += [self.written(" " * (room - indent - length + 1)), *self._map[y]]
        return segments


def lines_kept_free(window_height: int) -> int:
    return next(lines for least, lines in _KEPT_FREE.items() if window_height >= least)


def labelled(figures: Mapping[str, str]) -> Paragraph:
    """Each value after its label. A line may break between figures, or at a double space within one."""
    return [
        span
        for name, value in figures.items()
        for span in (
            Span(f"{name}\xa0", "muted"),
            Span(re.sub(r"(?<! ) (?! )", "\xa0", value) + "   ", "strong"),
        )
    ]


def _width_of(spans: Sequence[Span]) -> int:
    return sum(cell_len(span.text) for span in spans)


def _wrap(paragraph: Paragraph, width: int) -> list[list[Span]]:
    lines: list[list[Span]] = [[]]
    used, width = 0, max(width, 2)
    for word in _words(paragraph, width):
        length = cell_len("".join(span.text for span in word).rstrip())
        if used and used + length > width:
            lines.append([])
            used = 0
        lines[-1] += word
        used += _width_of(word)
    return [[*line[:-1], line[-1]._replace(text=line[-1].text.rstrip())] for line in lines if line]


def _words(paragraph: Paragraph, width: int) -> Iterator[list[Span]]:
    """Yield the words, each of which may run over several spans. A no-break space keeps two together.

    Control characters become spaces, so that they never reach the terminal.
    """
    word: list[Span] = []
    for text, role, action in paragraph:
        for part in re.findall(r"[^ ]+ *| +", text[:_LONGEST_SPAN]):
            pieces = chop_cells("".join(c if c.isprintable() else " " for c in part), width)
            for piece in pieces:
                word.append(Span(piece, role, action))
                if part.endswith(" ") or len(pieces) > 1:
                    yield word
                    word = []
    yield word
