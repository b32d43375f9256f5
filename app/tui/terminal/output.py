"""Writing to a terminal without ever waiting for it, and knowing how far behind it is.

Buffers on the way, such as ssh's, take in seconds of output at once. So now and then the terminal is
sent a status query, and its reply shows that it has drawn all that came before the query.
"""

from collections import deque
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from threading import Condition, Thread
from time import monotonic

STATUS_QUERY = "\x1b[5n"
STATUS_REPLY = b"\x1b[0n"

_MAX_BACKLOG = 2000  # characters: a fifth of a second on a slow line
_QUERY_INTERVAL = 500  # characters
_ANSWER_SECONDS = 3  # a terminal that has not answered a question by then is taken never to


class TerminalWriter:
    """Writes text on a thread of its own, and tracks the backlog that the terminal has yet to draw."""

    def __init__(self, write: Callable[[str], object], on_caught_up: Callable[[], object]) -> None:
        """`write` may block or fail. `on_caught_up` may be called from any thread."""
        self._write = write
        self._on_caught_up = on_caught_up
        self._queue: SimpleQueue[str] = SimpleQueue()
        self._progress = Condition()
        # Offsets into the output, in characters since the start.
        self._sent = 0
        self._written = 0
        self._drawn = 0
        self._last_query = 0
        self._discard_until = 0
        self._unanswered_queries: deque[int] = deque()
        self._terminal_replies = False  # until a terminal has shown that it does, it is not waited for
        self._caller_is_waiting = False
        self._last_question = 0
        self._answer_deadline = 0.0
        Thread(target=self._write_forever, name="output", daemon=True).start()

    @property
    def expects_reply(self) -> bool:
        """Whether a terminal that is known to reply has a status query outstanding."""
        return self._terminal_replies and bool(self._unanswered_queries)

    @property
    def expects_answer(self) -> bool:
        """Whether the answer to the last question may still come, from any terminal."""
        with self._progress:
            return self._last_question in self._unanswered_queries and monotonic() < self._answer_deadline

    def ask(self, question: str) -> None:
        """Queue a question, and a status query whose reply shows that any answer has come."""
        question += STATUS_QUERY
        with self._progress:
            self._last_query = self._sent + len(question)
            self._last_question = self._last_query
            self._unanswered_queries.append(self._last_query)
            self._answer_deadline = monotonic() + _ANSWER_SECONDS
        self.send(question)

    def send(self, text: str) -> None:
        """Queue text to be written, and return at once."""
        with self._progress:
            self._sent += len(text)
        self._queue.put(text)

    def send_frame(self, frame: str) -> None:
        """Queue a frame, with a status query after it if one is due."""
        with self._progress:
            query_is_due = self._sent + len(frame) - self._last_query >= _QUERY_INTERVAL
            if query_is_due and (self._terminal_replies or not self._unanswered_queries):
                frame += STATUS_QUERY
                self._last_query = self._sent + len(frame)
                self._unanswered_queries.append(self._last_query)
        self.send(frame)

    def has_room(self) -> bool:
        """Return whether a frame would be drawn soon. If not, `on_caught_up` is called once one would."""
        with self._progress:
            self._caller_is_waiting = self._is_behind
            return not self._caller_is_waiting

    def note_reply(self) -> None:
        """Record that the terminal has replied to the oldest status query."""
        with self._progress:
            if self._unanswered_queries:
                self._terminal_replies = True
                self._drawn = self._unanswered_queries.popleft()
            self._notify()

    def stop_expecting_replies(self) -> None:
        """Forget the outstanding queries, whose replies may be lost. The next reply is trusted again."""
        with self._progress:
            self._terminal_replies = False
            self._unanswered_queries.clear()
            self._notify()

    def drain(self, timeout: float) -> bool:
        """Wait until all is written. Return False if the terminal takes nothing for `timeout` seconds."""
        with self._progress:
            while self._written < self._sent:
                if not self._progress.wait(timeout):
                    break
            return self._written == self._sent

    def discard(self) -> None:
        """Drop what still waits to be written, so that what is sent next goes first."""
        with self._progress:
            self._discard_until = self._sent

    @property
    def _is_behind(self) -> bool:
        # Frames that went out before the first reply carry no query, so none may be left to wait for.
        delivered = self._drawn if self.expects_reply else self._written
        return self._sent - delivered > _MAX_BACKLOG

    def _notify(self) -> None:
        self._progress.notify_all()
        if self._caller_is_waiting and not self._is_behind:
            self._caller_is_waiting = False
            self._on_caught_up()

    def _write_forever(self) -> None:
        while True:
            text = self._queue.get()
            for start in range(0, len(text), _MAX_BACKLOG):  # in chunks, so that slow progress shows
                chunk = text[start : start + _MAX_BACKLOG]
                if self._written >= self._discard_until:
                    with suppress(OSError):  # the terminal has closed, which the input side reports
                        self._write(chunk)
                with self._progress:
                    self._written += len(chunk)
                    self._notify()
