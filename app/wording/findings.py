"""What costs a player most, each with its evidence and the drill that helps."""

from typing import NamedTuple

from app.wording.game import sentence
from app.wording.grades import STRETCH_TITLES, DrillChoice, drill_argument, grade_name
from app.wording.numbers import percent, rounded_seconds
from app.wording.timing import pattern_name
from core.coach.drills.drill import Grade
from core.coach.report.findings import (
    IneffectiveClicks,
    Losses,
    NeedlessRisks,
    PoorAim,
    ReportFinding,
    SlowMoves,
    SpareClicks,
    UnevenReading,
)
from core.coach.stretches.kind import StretchKind
from core.coach.timing.causes import Activity, Cause
from core.solver.proofs.proof import Pattern


class SuggestedDrill(NamedTuple):
    """The drills that help: a grade, the player's own mistakes, or a kind of stretch."""

    course: DrillChoice
    timed: bool = False  # against the clock, where the trouble is speed


def kind_of(finding: ReportFinding) -> str:
    """Return a finding's name as it appears in JSON."""
    match finding:
        case Losses():
            return "missed safe move" if finding.ending == "safe move" else finding.ending
        case NeedlessRisks():
            return "needless risks"
        case SlowMoves():
            return "slow pattern" if isinstance(finding.cause, Pattern) else f"slow {finding.cause.value}"
        case UnevenReading():
            return "uneven reading"
        case IneffectiveClicks():
            return "wasted clicks"
        case SpareClicks():
            return finding.habit
        case PoorAim():
            return "path"


def drill_for(finding: ReportFinding) -> SuggestedDrill | None:
    """Return the drills that help with a finding, or None if none do."""
    match finding:
        case Losses(missed=(pattern, _)):
            return SuggestedDrill(Grade[pattern.name])
        case SlowMoves(cause=Pattern() as pattern):
            return SuggestedDrill(Grade[pattern.name], timed=True)
        case Losses(ending="safe move") | NeedlessRisks():
            return SuggestedDrill("own")
        case Losses(ending="poor guess"):
            return SuggestedDrill(Grade.GUESS)
        case SlowMoves(cause=Activity.SEARCHING):
            return SuggestedDrill(StretchKind.SEARCHING)
        case SlowMoves():
            return SuggestedDrill(StretchKind.GUESSING)
        case UnevenReading():
            return SuggestedDrill(StretchKind.READING)
        case IneffectiveClicks():
            return SuggestedDrill(StretchKind.CLICKS)
        case SpareClicks(habit="missed chords"):
            return SuggestedDrill(StretchKind.CHORDS)
        case SpareClicks():
            return SuggestedDrill(StretchKind.FLAGS)
        case PoorAim():
            return SuggestedDrill(StretchKind.PATH)
    return None


def drill_name(drill: SuggestedDrill) -> str:
    """Return a drill's name as a sentence has it."""
    if isinstance(drill.course, StretchKind):
        return STRETCH_TITLES[drill.course].lower()
    return grade_name(drill.course).lower() if isinstance(drill.course, Grade) else "your mistakes"


def drill_command(drill: SuggestedDrill) -> str:
    """Return the command that starts a drill."""
    command = f"sapper drill {drill_argument(drill.course)}"
    return f"{command} --timed" if drill.timed else command


def finding_text(finding: ReportFinding, board: str) -> str:
    """Return a finding as a paragraph. `board` names the board that findings about time rest on."""
    evidence = f"({finding.games:,} games on {board})"
    match finding:
        case Losses():
            return _losses(finding)
        case NeedlessRisks():
            return (
                f"You guess {finding.per_game:.1f} times a game when you could have worked the cell out. "
                f"You got away with it in these wins, at a risk of {percent(finding.cost)} a game "
                f"{evidence}. Make the safe moves first."
            )
        case SlowMoves():
            return f"{_slow_moves(finding)} {evidence}.{_ADVICE.get(finding.cause, '')}"
        case UnevenReading():
            return (
                f"A move from one number takes you {rounded_seconds(finding.ms, 2)} to read, but only "
                f"{rounded_seconds(finding.quick_ms, 2)} in the quicker half of your games. "
                f"At {finding.per_game:.0f} a game, that costs {rounded_seconds(finding.lost_ms)} {evidence}."
            )
        case IneffectiveClicks():
            return (
                f"You make {finding.per_game:.1f} ineffective clicks a game, which reveal nothing and flag "
                f"no new mine. They cost {rounded_seconds(finding.lost_ms)} {evidence}."
            )
        case SpareClicks():
            return _spare_clicks(finding, evidence)
        case PoorAim():
            return (
                f"Your mouse travels {finding.path:,.0f} cells a game, where straight lines would be "
                f"{finding.direct:,.0f}. Overshooting and swerving just before a click cost about "
                f"{rounded_seconds(finding.lost_ms)} {evidence}. The rest is natural curve, "
                "ineffective clicks, and wandering while you read. Aim to stop on the cell."
            )


_SUBJECTS = {
    Activity.SEARCHING: "finding an easy move elsewhere on the board",
    Activity.GUESSING: "a guess",
    Pattern.TWO_NUMBERS: "a move from two numbers",
    Pattern.MINE_COUNT: "a move from the mine count",
}
_ADVICE: dict[Cause, str] = {
    Activity.SEARCHING: " Look for your next move while you finish an area.",
    Activity.GUESSING: " Once nothing is safe, choose quickly.",
}


def _slow_moves(slow: SlowMoves) -> str:
    """Return how long a kind of move takes and what that costs, without the last full stop."""
    subject = _SUBJECTS.get(slow.cause) or pattern_name(Pattern(slow.cause))
    other_ms, other = (
        (slow.one_one_ms, "a 1-1") if slow.one_one_ms else (slow.plain_ms, "a move from one number")
    )
    ratio = f", {slow.ms / other_ms:.1f} times as long as {other}" if other_ms else ""
    first = sentence(f"{subject} takes you {rounded_seconds(slow.ms, 2)}{ratio}")
    return f"{first} At {slow.per_game:.1f} a game, that is {rounded_seconds(slow.lost_ms)} extra"


def _spare_clicks(finding: SpareClicks, evidence: str) -> str:
    """Return what missed chords or unused flags cost, with advice."""
    clicks = f"{finding.per_game:.1f} clicks a game, or up to {rounded_seconds(finding.lost_ms)} {evidence}"
    if finding.no_flag:
        return (
            f"You play without flags. Flags and chords would save you {clicks}, "
            "but they take time to learn, and no-flag games are ranked separately. The review shows each one."
        )
    if finding.habit == "missed chords":
        return f"Chords that you missed would save you {clicks}. The review shows each one."
    return f"Flags that you never chord with cost you {clicks}. Flag only where a chord will follow."


def _losses(losses: Losses) -> str:
    """Return a sentence or two on how many recent losses were of one kind."""
    how_many = "All" if losses.times == losses.games else losses.times
    lead = f"{how_many} of your last {losses.games} losses"
    was = "was" if losses.times == 1 else "were"
    if losses.ending == "bad luck":
        return f"{lead} {was} bad luck, on a guess that had to be made. A no-guess board never asks for one."
    if losses.ending == "poor guess":
        return f"{lead} came on a poor guess: one had to be made, but another cell was a better bet."
    text = f"{lead} had a safe move"
    if losses.missed:
        pattern, times = losses.missed
        name = pattern_name(pattern) if pattern.is_named else f"from {pattern_name(pattern)}"
        if times == losses.times:
            text += f", {name}" if times == 1 else f", always {name}"
        elif times > 1:
            how_often = "mostly" if 2 * times > losses.times else "most often"
            text += f", {how_often} {name} ({times} times)"
    chords = f" In {losses.by_chord}, you chorded beside a wrong flag." if losses.by_chord else ""
    return f"{text}.{chords}"
