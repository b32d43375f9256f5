"""The names of the grades. They stand apart from the drills' words, which import the solver."""

from core.coach.drills.drill import Grade

_NAMES = {Grade.RULES: "The rules", Grade.CHAIN: "Chains", Grade.GUESS: "Guessing"}


def grade_name(grade: Grade) -> str:
    return _NAMES.get(grade, grade.value.capitalize())
