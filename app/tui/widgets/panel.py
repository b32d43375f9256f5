"""The few lines of text under the board, and the functions that style and wrap them."""

import re
from collections.abc import Iterator, Mapping, Sequence

from rich.cells import cell_len, chop_cells
from rich.segment import Segment
from textual import events
from textual.geometry import Region, Size

from app.tui.theme.look import Look, Role, Span, group_letter, group_role
from app.tui.widgets.bar import Bar
from app.tui.widgets.canvas import DirectCanvas
from app.tui.widgets.timer import OneShotTimer
from app.wording.explanation import Explanation, Group

Paragraph = Sequence[Span]

WASTED_BY_WRAPPING = 6  # characters of a line, to allow for when a text must fit in so many lines

_LOW_WINDOW_HEIGHT = 19
_MAX_TEXT_WIDTH = 110
_MAX_SPAN_LENGTH = 2000  # characters; a message may quote a file of any length
_RESERVED_LINES_FROM_HEIGHT = {24: 3, 22: 2, 19: 1, 0: 0}
_MIN_WINDOW_FOR_MAP = Size(60, 24)
_NOTICE_SECONDS = 5
_WARNING_SECONDS = 15
_CELL_NAME = re.compile(r"\b(\d+)([A-Z]{1,3})\b")
_GROUP_PLACEHOLDER = re.compile(r"\{(\d+[A-Z]+) ([\w-]+)\}")
_LETTERS_LIKE_DIGITS = ("O", "I")


class Panel(DirectCanvas):
    """Centred, wrapped text: any warnings, then a notice, then the page's own paragraphs.

    A map of a scrolling board may stand at its right.
    """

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
        """The width at which text is wrapped."""
        return min(self.app.size.width - self._map_width - 2, _MAX_TEXT_WIDTH)

    def show(self, *paragraphs: Paragraph | str) -> None:
        """Replace the page's paragraphs. Empty ones are skipped."""
        new_paragraphs = [[Span(each)] if isinstance(each, str) else each for each in paragraphs if each]
        if new_paragraphs != self._paragraphs:
            self._paragraphs = new_paragraphs
            self._reflow()

    def show_map(self, lines: Sequence[Sequence[Segment]]) -> None:
        """Show a small picture beside the text, if there is room. Each segment is one character."""
        if lines is self._map or not (lines or self._map):
            return
        old_width = self._map_width
        self._map = lines
        if self._map_width != old_width:
            self._reflow()
        elif old_width:
            self.repaint(Region(self.outer_size.width - old_width, 0, old_width, len(lines)))

    def lend_lines(self, lines: int) -> None:
        """Give up this many of the reserved lines to another widget."""
        if lines != self._lines_lent:
            self._lines_lent = lines
            self._reflow()

    def lines_taken(self, lent: int) -> int:
        """Return how many lines the panel and a widget that it lends `lent` lines to would take together."""
        return max(len(self._lines) + lent, reserved_lines(self.app.size.height))

    def line_count(self, paragraph: Paragraph) -> int:
        """Return how many lines a paragraph would take."""
        return len(_wrap(paragraph, self.text_width))

    def notice(self, text: str, role: Role = "key") -> None:
        """Show a line above the paragraphs for a few seconds, in place of the last notice."""
        self._show_temporarily(self._warnings[-1:], Span(text, role))

    def warn(self, text: str) -> None:
        """Show a line that stays longer than a notice, and that the next notice does not replace."""
        earlier = [warning for warning in self._warnings if warning != text]
        self._show_temporarily([*earlier[-1:], text], None)

    def clear_notices(self, *, warnings_too: bool = False) -> None:
        """Remove the notice, and the warnings if asked to."""
        if self._notice or (warnings_too and self._warnings):
            self._notice = None
            if warnings_too:
                self._warnings = []
            self._reflow()

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        """Return the height for Textual's grid layout, which does not read it from the style."""
        return self._height

    def window_resized(self) -> None:
        self._reflow()

    async def handle_mouse(self, event: events.MouseEvent, x: int, y: int) -> None:
        """Treat a click on a key that the text names like a click in the key bar."""
        action = self._action_at(x, y)
        if self.is_click(event, action):
            await self.post_now(Bar.Clicked(action))

    def draw_line(self, y: int) -> list[Segment]:
        spans = self._line_at(y)
        indent = self._indent(spans)
        segments = [self.segment(" " * indent)]
        segments += [self.segment(span.text, span.role) for span in spans]
        if self._map_width and y < len(self._map):
            map_x = self.outer_size.width - self._map_width + 1
            segments.append(self.segment(" " * (map_x - indent - _width_of(spans))))
            segments += self._map[y]
        return segments

    @property
    def _map_width(self) -> int:
        """The map's width with a margin on each side, or 0 if no map is shown."""
        width, height = self.app.size
        if self._map and width >= _MIN_WINDOW_FOR_MAP.width and height >= _MIN_WINDOW_FOR_MAP.height:
            return len(self._map[0]) + 2
        return 0

    def _line_at(self, y: int) -> list[Span]:
        return self._lines[y] if 0 <= y < len(self._lines) else []

    def _action_at(self, x: int, y: int) -> str:
        """Return the action of the span at this place, or an empty string."""
        spans = self._line_at(y)
        start = self._indent(spans)
        for span in spans:
            end = start + cell_len(span.text)
            if start <= x < end:
                return span.action
            start = end
        return ""

    def _indent(self, spans: Sequence[Span]) -> int:
        """Return the indent that centres a line, or less if the line would then touch the map."""
        spare = self.outer_size.width - _width_of(spans)
        clear_of_map = spare - self._map_width - 1
        return max(min(spare // 2, clear_of_map), 0)

    def _show_temporarily(self, warnings: list[str], notice: Span | None) -> None:
        self._warnings = warnings
        self._notice = notice
        seconds = _WARNING_SECONDS if warnings else _NOTICE_SECONDS
        self._notice_timer.cancel()
        self._notice_timer.start(seconds, lambda: self.clear_notices(warnings_too=True))
        self._reflow()

    def _reflow(self) -> None:
        """Wrap all the text again, to at most half of the window's lines, and take the height it needs."""
        paragraphs: list[Paragraph] = [[Span(warning, "warn")] for warning in self._warnings]
        if self._notice:
            paragraphs.append([self._notice])
        paragraphs += self._paragraphs
        self._lines = [line for paragraph in paragraphs for line in _wrap(paragraph, self.text_width)]
        self.lines_wanted = len(self._lines)
        max_lines = max(self.app.size.height // 2, 1)
        if len(self._lines) > max_lines:
            del self._lines[max_lines:]
            self._lines[-1].append(Span("…"))
        height = self.lines_taken(self._lines_lent) - self._lines_lent
        if self._map_width:
            height = max(height, len(self._map))
        if height != self._height:
            self._height = height
            self.styles.height = height
            self.refresh()
        else:  # Textual's own frame would hold up a click that came meanwhile
            self.repaint(Region(0, 0, self.app.size.width, height))


def reserved_lines(window_height: int) -> int:
    """Return how many lines the panel takes even when empty, so that a hint does not move the board."""
    return next(lines for least, lines in _RESERVED_LINES_FROM_HEIGHT.items() if window_height >= least)


def labelled_figures(figures: Mapping[str, str]) -> Paragraph:
    """Return each value after its label. A line may break between figures, or at a double space in one."""
    spans = []
    for label, value in figures.items():
        unbreakable_value = re.sub(r"(?<! ) (?! )", "\xa0", value)
        spans.append(Span(f"{label}\xa0", "muted"))
        spans.append(Span(f"{unbreakable_value}   ", "strong"))
    return spans


def names_a_cell(text: str) -> bool:
    """Return whether the text has a cell's name in it, such as 3B."""
    return _CELL_NAME.search(text) is not None


def explanation_spans(explanation: Explanation, look: Look) -> list[Span]:
    """Return an explanation's words for a board that shows it: each group is called by its colour, in it."""
    groups = {str(group.number): group for group in explanation.groups}
    text = explanation.pointing_text
    spans = []
    position = 0
    for match in _GROUP_PLACEHOLDER.finditer(text):
        number, noun = match.groups()
        spans += highlight_cell_names(explanation._replace(text=text[position : match.start()]))
        spans.append(_group_span(groups[number], noun, look))
        position = match.end()
    return spans + highlight_cell_names(explanation._replace(text=text[position:]))


def _group_span(group: Group, noun: str, look: Look) -> Span:
    """Return words such as "blue 1" or "blue cells", which are never wrapped."""
    if look.depth == "none":
        return Span(f"{noun}\xa0marked\xa0{group_letter(group.colour)}", "strong")
    return Span(f"{look.group_colour(group.colour).name}\xa0{noun}", group_role(group.colour))


def highlight_cell_names(explanation: Explanation) -> list[Span]:
    """Return an explanation's text, with each cell's name in the colour that the cell has on the board."""
    roles: dict[str, Role] = {}
    for cell in explanation.mined + explanation.if_mined:
        roles[str(cell)] = "bad"
    for cell in explanation.safe + explanation.if_safe:
        roles[str(cell)] = "good"
    for cell in explanation.guess + explanation.risked:
        roles[str(cell)] = "warn"
    text = explanation.text
    spans = []
    position = 0
    for match in _CELL_NAME.finditer(text):
        row, column = match.groups()
        role = roles.get(match[0], "key")
        spans.append(Span(text[position : match.start()]))
        if column.startswith(_LETTERS_LIKE_DIGITS):  # two colours, or 10O would read as a hundred
            spans += [Span(row, "strong"), Span(column, role)]
        else:
            spans.append(Span(match[0], role))
        position = match.end()
    spans.append(Span(text[position:]))
    return [span for span in spans if span.text]


def _width_of(spans: Sequence[Span]) -> int:
    return sum(cell_len(span.text) for span in spans)


def _wrap(paragraph: Paragraph, width: int) -> list[list[Span]]:
    """Return the paragraph as lines of at most `width` columns, each with its last span's spaces trimmed."""
    width = max(width, 2)  # a wide character takes two columns
    lines: list[list[Span]] = [[]]
    used = 0
    for word in _split_words(paragraph, width):
        length = cell_len("".join(span.text for span in word).rstrip())
        if used and used + length > width:
            lines.append([])
            used = 0
        lines[-1] += word
        used += _width_of(word)
    lines = [line for line in lines if line]
    for line in lines:
        line[-1] = line[-1]._replace(text=line[-1].text.rstrip())
    return lines


def _split_words(paragraph: Paragraph, width: int) -> Iterator[list[Span]]:
    """Yield each word with the spaces after it. A word may run over several spans, and a no-break space.

    A word longer than `width` is cut up. Control characters become spaces, so none reaches the terminal.
    """
    word: list[Span] = []
    for text, role, action in paragraph:
        for part in re.findall(r"[^ ]+ *| +", text[:_MAX_SPAN_LENGTH]):
            printable = "".join(character if character.isprintable() else " " for character in part)
            pieces = chop_cells(printable, width)
            for piece in pieces:
                word.append(Span(piece, role, action))
                if part.endswith(" ") or len(pieces) > 1:
                    yield word
                    word = []
    yield word
