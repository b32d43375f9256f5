"""The names of the drills. This is separate from `wording.drills`, which is slow as it imports the solver."""

from collections.abc import Sequence
from typing import Literal, TypeVar

from core.coach.drills.drill import Grade
from core.coach.stretches.kind import StretchKind
from core.errors import Malformed, quoted

DrillChoice = Grade | StretchKind | Literal["coach", "own"]
Choice = TypeVar("Choice", bound=DrillChoice)

STRETCH_TITLES = {
    StretchKind.CHORDS: "Missed chords",
    StretchKind.FLAGS: "Idle flags",
    StretchKind.CLICKS: "Ineffective clicks",
    StretchKind.PATH: "Mouse path",
    StretchKind.READING: "Slow reading",
    StretchKind.SEARCHING: "Searching",
    StretchKind.GUESSING: "Slow guesses",
}
_GRADE_TITLES = {Grade.RULES: "The rules", Grade.CHAIN: "Chains", Grade.GUESS: "Guessing"}
_CHOICES: list[DrillChoice] = [*Grade, *StretchKind, "own", "coach"]


def grade_name(grade: Grade) -> str:
    """Return a grade's title, such as "Chains" or "1-2"."""
    return _GRADE_TITLES.get(grade, grade.value.capitalize())


def drill_key(choice: DrillChoice) -> str:
    """Return a drill's name as it appears in JSON."""
    return choice if isinstance(choice, str) else choice.value


def drill_argument(choice: DrillChoice) -> str:
    """Return a drill's name as one word, for `sapper drill`."""
    return drill_key(choice).replace(" ", "-")


def parse_drill(typed: str) -> DrillChoice:
    """Return the drill with this name, in which spaces and dashes are alike, or raise `Malformed`.

    >>> parse_drill("1 2 1"), parse_drill("One-number")
    (<Grade.ONE_TWO_ONE: '1-2-1'>, <Grade.ONE_NUMBER: 'one number'>)
    """
    return _parse_name(typed, _CHOICES, "drill")


def parse_chapter(typed: str) -> Grade:
    """Return the chapter with this name, or raise `Malformed`."""
    return _parse_name(typed, list(Grade), "chapter")


def _parse_name(typed: str, among: Sequence[Choice], noun: str) -> Choice | Grade:
    choices = {drill_argument(choice): choice for choice in among}
    titles = {title.lower().replace(" ", "-"): grade for grade, title in _GRADE_TITLES.items()}
    name = "-".join(typed.lower().split())
    if choice := choices.get(name) or titles.get(name):
        return choice
    raise Malformed(f"{quoted(typed)} is not a {noun}: choose from {', '.join(choices)}")
