"""Which terminals get pictures, from their answers as bytes."""

import pytest

from app.tui.terminal.picture_support import KITTY_QUERY, TimedAnswer, find_support
from app.tui.terminal.reports import NAME_QUERY, ReportParser

PLAIN = b"\x1b[?62;22c"
SIXEL = b"\x1b[?62;4;22c"
OK = b"\x1b_Gi=1;OK\x1b\\"


@pytest.fixture(autouse=True)
def in_no_known_terminal(monkeypatch):
    for variable in ("KONSOLE_VERSION", "TERM_PROGRAM"):
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.setenv("TERM", "xterm")


def ask(name, attributes, kitty=b"", *, delay=0.001, bytes_a_second=10**7):
    """Return what was found, and all that the terminal was sent."""
    questions = find_support()
    question = next(questions)
    sent = ""
    try:
        while True:
            sent += question
            answer = f"\x1bP>|{name}\x1b\\".encode() if name and NAME_QUERY in question else b""
            answer += kitty if KITTY_QUERY in question else b""
            reports = list(ReportParser().feed(answer + attributes))
            question = questions.send(TimedAnswer(reports, delay + len(question) / bytes_a_second))
    except StopIteration as finished:
        return finished.value, sent


@pytest.mark.parametrize(
    ("name", "attributes", "kitty", "found"),
    [
        ("kitty(0.26.5)", b"\x1b[?62;c", OK, ("kitty", "kitty", True)),
        ("kitty(0.19.3)", b"\x1b[?62;c", OK, ("kitty", "kitty", False)),
        ("kitty(0.26.5)", PLAIN, b"\x1b_Gi=1;ENOTSUPPORTED:no\x1b\\", None),
        ("Konsole 23.08.1", SIXEL, OK, ("konsole", "kitty", True)),
        ("Konsole 23.08.1", SIXEL, b"", None),
        ("iTerm2 3.5.0", SIXEL, b"\x1b_GOK\x1b\\", ("iterm2", "kitty", False)),
        ("XTerm(379)", SIXEL, b"", ("xterm", "sixel", True)),
        ("XTerm(379)", PLAIN, b"", None),
        ("foot(1.13.1)", SIXEL, b"", ("foot", "sixel", False)),
        ("", SIXEL, b"", ("unnamed xterm", "sixel", False)),
        ("", b"\x1b[?4;6c", b"", None),  # here the 4 is the model
        ("tmux 3.4", SIXEL, b"", None),
        ("Zellij(4001)", SIXEL, b"", None),
    ],
)
def test_what_each_terminal_gets(name, attributes, kitty, found):
    assert ask(name, attributes, kitty)[0] == found


def test_an_older_konsole_is_known_by_its_variable(monkeypatch):
    monkeypatch.setenv("KONSOLE_VERSION", "221203")
    assert ask("", SIXEL, OK)[0] == ("konsole", "kitty", True)


@pytest.mark.parametrize("name", ["", "Termius 9", "XTerm(379)"])
def test_a_terminal_that_might_print_kittys_query_is_not_sent_it(name):
    assert "\x1b_" not in ask(name, SIXEL)[1]


def test_a_late_answer_gets_no_pictures():
    assert ask("kitty(0.26.5)", PLAIN, OK, delay=2.5)[0] is None


def test_a_slow_line_gets_no_sixel_and_is_not_held_up():
    assert ask("XTerm(379)", SIXEL, bytes_a_second=125_000)[0] is None
    assert ask("kitty(0.26.5)", PLAIN, OK, bytes_a_second=125_000)[0]
    found, sent = ask("XTerm(379)", SIXEL, bytes_a_second=9_600)
    assert found is None
    assert len(sent) < 6_100


def test_a_fast_line_to_a_distant_machine_gets_pictures():
    assert ask("XTerm(379)", SIXEL, delay=0.3)[0]


@pytest.mark.parametrize(
    "answer", [OK, b"\x1b_GOK\x1b\\", SIXEL, b"\x1b[6;20;10t", b"\x1b[4;480;800t", b"\x1b[6;t", b"\x1b[?c"]
)
def test_no_part_of_an_answer_is_typed_wherever_it_is_cut(answer):
    for cut in range(1, len(answer)):
        parser = ReportParser()
        items = [*parser.feed(answer[:cut]), *parser.feed(answer[cut:] + b"f")]
        assert [item for item in items if isinstance(item, bytes)] == [b"f"]
