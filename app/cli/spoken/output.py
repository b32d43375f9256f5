"""Spoken mode's output: column names as words, the last reply for `again`, and long replies in pages."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from time import monotonic

from app.wording.speech import aloud, in_words
from core.errors import ProgressWatch
from core.grid import Grid

_OFFER_OF_MORE = "Enter for more."
_NOTICE_DELAY_SECONDS = 2


class SpokenOutput:
    """Prints replies for a screen reader, and holds the pages of a long one until they are asked for."""

    def __init__(self) -> None:
        self.column_words = True
        self.last_reply = ""
        self._held_pages: Iterator[str] | None = None

    @property
    def has_offered_more(self) -> bool:
        """Whether the last reply ended by offering another page."""
        return self.last_reply.endswith(_OFFER_OF_MORE)

    def spell_column(self, letters: str) -> str:
        """Return a column's name as the player wants it: "Echo" or "E"."""
        return in_words(letters) if self.column_words else letters

    def say(self, text: str, grid: Grid) -> None:
        """Print a reply, with the names of this grid's cells spelt for the ear."""
        self.last_reply = text
        for line in filter(None, text.splitlines()):
            print(aloud(line, grid, column_words=self.column_words), flush=True)

    def paginate(self, items: Iterable[str], page_length: int, separator: str = "\n") -> str:
        """Return the first page of the items, and hold any other pages for `more`."""
        pages = _pages(iter(items), page_length, separator)
        return self._start_paging(next(pages), pages)

    def paginate_proof(self, claim: str, *steps: str) -> str:
        """Return a proof's claim, and hold its numbered steps for `more`, one to a page."""
        return self._start_paging(claim, (f"Step {step}" for step in steps))

    def more(self) -> str:
        """Return the next page that is held."""
        pages = self._held_pages
        self._held_pages = None
        if pages is None:
            return "That is all."
        return self._start_paging(next(pages), pages)

    def drop_held_pages(self) -> None:
        self._held_pages = None

    def _start_paging(self, first: str, others: Iterator[str]) -> str:
        """Return `first`, with an offer of more if there are `others`, and hold those.

        With no others, the pages held before stay, so that a question need not end a proof.
        """
        following = next(others, None)
        if following is None:
            return first
        self._held_pages = chain([following], others)
        return f"{first}\n{_OFFER_OF_MORE}"

    def search_notice(self) -> ProgressWatch:
        """Return a watch that mentions a long search once, since a changing line would be read each time."""
        started = monotonic()
        has_printed = False

        def watch(_progress: float) -> None:
            nonlocal has_printed
            if not has_printed and monotonic() - started > _NOTICE_DELAY_SECONDS:
                has_printed = True
                print("Searching for a board.", flush=True)

        return watch


def _pages(items: Iterator[str], length: int, separator: str) -> Iterator[str]:
    """Yield the items joined into sentences of up to `length` items each."""
    while page := separator.join(islice(items, length)):
        yield page.removesuffix(".") + "."
