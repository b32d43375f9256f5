"""The two bars of progress, as lines for the panel."""

from rich.cells import cell_len

from app.tui.theme.look import Role, Span
from app.tui.widgets.panel import Paragraph
from app.wording import race as words
from app.wording.numbers import whole_percent
from core.coach.race.ghost import Ghost
from core.coach.race.standing import RaceStanding

_LONGEST_BAR = 50
_REMARK = len("9999.9 s behind")
_ROOM_FOR_A_LONG_NAME = 70
_SHORT_NAME = 6


def two_lines(ghost: Ghost, standing: RaceStanding, width: int) -> list[Paragraph]:
    """Both lines keep one length, so that the bars stand still and one above the other."""
    name = words.ghost_name(ghost) if width >= _ROOM_FOR_A_LONG_NAME else words.ghost_name(ghost, _SHORT_NAME)
    name_width = max(cell_len(name), len("You"))
    length = min(width - name_width - len("  100%  ") - _REMARK, _LONGEST_BAR)

    def line(who: str, share: float, role: Role, remark: Span) -> Paragraph:
        return _unbroken(
            Span(" " * (name_width - cell_len(who)) + f"{who} ", role),
            *_bar(share, length, role),
            Span(f" {whole_percent(share):3}%  "),
            remark._replace(text=remark.text.ljust(_REMARK)),
        )

    return [
        line("You", standing.yours, "key", _lead(standing)),
        line(name, standing.ghosts, "text", Span(words.ghost_state(standing), "muted")),
    ]


def one_line(standing: RaceStanding, width: int) -> list[Paragraph]:
    """Where a second line would cost the board its room, the bars stand side by side."""
    remark = _lead(standing)
    if standing.ghost_state in ("lost", "stopped"):
        remark = Span("is out", "muted")
    elif standing.lead_ms:
        remark = remark._replace(text=words.signed_gap(standing.lead_ms))
    length = min((width - len("You  Ghost  -999.9 s")) // 2, _LONGEST_BAR // 2)
    yours = (Span("You ", "key"), *_bar(standing.yours, length, "key"))
    ghosts = (Span(" Ghost "), *_bar(standing.ghosts, length, "text"))
    return [_unbroken(*yours, *ghosts, remark._replace(text=f" {remark.text:8}"))]


def _lead(standing: RaceStanding) -> Span:
    lead_ms = standing.lead_ms
    return Span(words.lead(standing), "good" if lead_ms > 0 else "bad" if lead_ms < 0 else "muted")


def _bar(share: float, length: int, role: Role) -> tuple[Span, Span]:
    length = max(length, 1)
    filled = int(share * length)
    return Span("▇" * filled, role), Span("·" * (length - filled), "muted")


def _unbroken(*spans: Span) -> Paragraph:
    """The panel trims the spaces from the last span of a line, so a last one is added for it to trim."""
    return [*(Span(span.text.replace(" ", "\xa0"), span.role) for span in spans), Span("\xa0")]
