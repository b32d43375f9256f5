"""What is said: it is spelt for the ear, kept for `again`, and given a few items at a time."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from time import monotonic

from app.wording.speech import aloud, in_words
from core.dealing.generate import Watch
from core.grid import Grid

_PATIENCE_SECONDS = 2


class Voice:
    def __init__(self) -> None:
        self.column_words = True
        self.last_said = ""
        self._unsaid: Iterator[str] | None = None
        self._page_length, self._joint = 0, ""

    @property
    def has_more(self) -> bool:
        return self._unsaid is not None

    def spelling(self, letters: str) -> str:
        return in_words(letters) if self.column_words else letters

    def say(self, text: str, grid: Grid) -> None:
        self.last_said = text
        for line in filter(None, text.splitlines()):
            print(aloud(line, grid, column_words=self.column_words), flush=True)

    def some_of(self, items: Iterable[str], page_length: int, joint: str = "\n") -> str:
        """Return the first few items, and keep the rest for `more`."""
        self._unsaid, self._page_length, self._joint = iter(items), page_length, joint
        return self.more()

    def more(self) -> str:
        if self._unsaid is None:
            return "There is no more."
        page = self._joint.join(islice(self._unsaid, self._page_length)).removesuffix(".") + "."
        following = next(self._unsaid, None)
        self._unsaid = None if following is None else chain([following], self._unsaid)
        return f"{page}\nEnter for more." if self.has_more else page

    def drop_the_rest(self) -> None:
        self._unsaid = None

    def search_notice(self) -> Watch:
        """Return a watch that mentions a long search once, since a changing line would be read each time."""
        started, told = monotonic(), False

        def watch(_progress: float) -> None:
            nonlocal told
            if not told and monotonic() - started > _PATIENCE_SECONDS:
                told = True
                print("Searching for a board.", flush=True)

        return watch
