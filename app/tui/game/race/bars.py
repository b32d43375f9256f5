"""The two bars of progress, as lines for the panel."""

from rich.cells import cell_len

from app.tui.theme.look import Role, Span
from app.tui.widgets.panel import Paragraph
from app.wording import race as words
from app.wording.numbers import whole_percent
from core.coach.race.ghost import Ghost
from core.coach.race.standing import RaceStanding

_LONGEST_BAR = 50
_REMARK_WIDTH = len("9999.9 s behind")
_ROOM_FOR_A_LONG_NAME = 70
_SHORT_NAME = 6


def stacked_bars(ghost: Ghost, standing: RaceStanding, width: int) -> list[Paragraph]:
    """Return a line for each racer. Both keep one length, so that the bars stand still and aligned."""
    name = words.ghost_name(ghost) if width >= _ROOM_FOR_A_LONG_NAME else words.ghost_name(ghost, _SHORT_NAME)
    name_width = max(cell_len(name), len("You"))
    length = min(width - name_width - len("  100%  ") - _REMARK_WIDTH, _LONGEST_BAR)

    def line(who: str, share: float, role: Role, remark: Span) -> Paragraph:
        return _keep_spaces(
            Span(" " * (name_width - cell_len(who)) + f"{who} ", role),
            *_bar(share, length, role),
            Span(f" {whole_percent(share):3}%  "),
            remark._replace(text=remark.text.ljust(_REMARK_WIDTH)),
        )

    return [
        line("You", standing.yours, "key", _lead_span(standing)),
        line(name, standing.ghosts, "text", Span(words.ghost_state(standing), "muted")),
    ]


def side_by_side_bars(standing: RaceStanding, width: int) -> list[Paragraph]:
    """Return both bars on one line, for where a second line would cost the board its room."""
    remark = _lead_span(standing)
    if standing.ghost_state in ("lost", "stopped"):
        remark = Span("is out", "muted")
    elif standing.lead_ms:
        remark = remark._replace(text=words.signed_gap(standing.lead_ms))
    length = min((width - len("You  Ghost  -999.9 s")) // 2, _LONGEST_BAR // 2)
    yours = (Span("You ", "key"), *_bar(standing.yours, length, "key"))
    ghosts = (Span(" Ghost "), *_bar(standing.ghosts, length, "text"))
    return [_keep_spaces(*yours, *ghosts, remark._replace(text=f" {remark.text:8}"))]


def _lead_span(standing: RaceStanding) -> Span:
    lead_ms = standing.lead_ms
    role: Role = "muted"
    if lead_ms > 0:
        role = "good"
    elif lead_ms < 0:
        role = "bad"
    return Span(words.lead(standing), role)


def _bar(share: float, length: int, role: Role) -> tuple[Span, Span]:
    """Return the filled and the empty part of a progress bar."""
    length = max(length, 1)
    filled = int(share * length)
    return Span("▇" * filled, role), Span("·" * (length - filled), "muted")


def _keep_spaces(*spans: Span) -> Paragraph:
    """Return the spans with no-break spaces, and one more span for the panel to trim in place of theirs."""
    return [*(Span(span.text.replace(" ", "\xa0"), span.role) for span in spans), Span("\xa0")]
