"""Every sort and each kind of filter in a real terminal, from the key to the last byte painted."""

from collections import defaultdict
from statistics import median
from time import perf_counter

from app.tui.terminal.output import STATUS_QUERY, STATUS_REPLY
from tests.benchmarks.figure import Figure
from tests.support.terminal import DOWN, ENTER, FORWARD, Terminal

_QUIET_SECONDS = 0.2
_STATUS_QUERY = STATUS_QUERY.encode()
_SORTED_TITLES = ("Result▼", "Time▲", "3BV▲", "3BV/s▼", "Eff.▼", "Clicks▲", "Flags▲", "When▼")
# The words that show each filter, and its keys in the dialog.
_FILTERS = {
    "won": FORWARD,
    "with flags": DOWN + FORWARD,
    "since": DOWN * 3 + "2020",
    "3BV": DOWN * 5 + "2-",
}


def sorts_and_filters(command, home, games, rounds):
    """The reference is opening the history again, when its code and its index are loaded already."""
    times = defaultdict(list)
    with Terminal(command, size=(80, 24), env={"SAPPER_HOME": str(home)}) as terminal:
        terminal.wait_for("Quit", timeout=60)
        first_opening = _painted_ms(terminal, "s", "When▼")
        for _ in range(rounds):
            _painted_ms(terminal, "q", "Quit")
            times["open", ""].append(_painted_ms(terminal, "s", "When▼"))
            _ask_everything(terminal, times, "one board", _SORTED_TITLES)
            # The board in play is the one with the fewest wins, which comes last.
            times["filter", "all boards"].append(_painted_ms(terminal, FORWARD, "All boards"))
            _ask_everything(terminal, times, "all boards", ("Board▲", *_SORTED_TITLES))
    medians = {name: median(each) for name, each in times.items()}
    for kind in ("sort", "filter"):
        slowest = max((name for name in medians if name[0] == kind), key=medians.get)
        remark = f"{slowest[1]}; the first opening took {first_opening:.0f} ms"
        name = f"Slowest {kind} against opening, {games:,} games"
        yield Figure(name, medians[slowest], medians["open", ""], "ms", 1.5, remark=remark)


def _ask_everything(terminal, times, scope, titles):
    for title in titles:
        times["sort", f"{title} on {scope}"].append(_painted_ms(terminal, "s", title))
    for words, keys in _FILTERS.items():
        _painted_ms(terminal, "f", "Enter shows")
        _painted_ms(terminal, keys, "Enter shows")
        times["filter", f"{words} on {scope}"].append(_painted_ms(terminal, ENTER, f"Only: {words}"))
        times["filter", f"cleared on {scope}"].append(_painted_ms(terminal, "x", "Only:", gone=True))


def _painted_ms(terminal, keys, words, *, gone=False):
    """The output is emulated only once it has stopped, so that the emulator's time is left out.

    Status queries are answered at once, as a terminal does: Sapper holds its next frame for the reply.
    """
    started = last_byte = perf_counter()
    terminal.type(keys)
    while perf_counter() - started < 60:
        output = b""
        while data := terminal.receive(_QUIET_SECONDS):
            last_byte = perf_counter()
            terminal.send(STATUS_REPLY * data.count(_STATUS_QUERY))
            output += data.replace(_STATUS_QUERY, b"")
        terminal.show(output)
        if (words in terminal.text) != gone:
            return 1000 * (last_byte - started)
    raise TimeoutError(f"{words!r} never {'left' if gone else 'came'}:\n{terminal.text}")
