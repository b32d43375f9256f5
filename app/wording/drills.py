"""What the drills say: each lesson, each grade's rule, and the reply to an answer."""

from functools import lru_cache
from heapq import nsmallest
from typing import NamedTuple

from app.wording.explanation import Explanation
from app.wording.grades import grade_name
from app.wording.guesses import compare_guesses, guess_figures
from app.wording.numbers import counted, listed, percent, with_article
from app.wording.proofs.telling import explain_proof
from core.coach.drills.drill import Drill, Grade
from core.coach.drills.lessons import CHORD_LESSON, LESSONS
from core.coach.drills.progress import PracticeDay
from core.coach.drills.question import DrillAnswer, GuessQuestion, ProofQuestion
from core.grid import Cell
from core.snapshot import Snapshot
from core.symbols import COVERED, FLAG

_LESSONS = (
    "A number counts the mines in the eight cells around it. {number} touches just one covered cell, so "
    "{cell} is its mine. Flag it: {how_to_flag}.",
    "{number} has its one mine already, under the flag. So its other covered cell is safe. Reveal it: "
    "{how_to_reveal}.",
    "Corners touch too. {number} has two covered cells and no more, so both are mines. Flag either.",
    "{number} has its flag, so one move can reveal all its other cells: a chord. {how_to_chord}.",
    "Reveal every safe cell and you win; reveal a mine and you lose. Flags are only notes. Find a mine, "
    "then a number that needs no other, and reveal a safe cell beside it.",
)
_LESSON_HINTS = (
    "Count the corners too: {cell} is the only covered cell that touches {number}. Flag {cell}: "
    "{how_to_flag}.",
    "The flag is the one mine of {number}, so {cell} cannot be another. Reveal {cell}: {how_to_reveal}.",
    "Only two covered cells touch {number}, and {cell} is one of them. Flag {cell}: {how_to_flag}.",
    "This time, choose {number} and not a covered cell. {how_to_chord}.",
    "A mine must be at {mines}. That is all that {number} needs, so reveal {cell}: {how_to_reveal}.",
)
RULES_OF_THUMB = {
    Grade.ONE_NUMBER: "If a number has all its mines, its other cells are safe. If it needs every cell it "
    "has left, they are all mines.",
    Grade.ONE_ONE: "Two 1s side by side: if every covered cell of one also touches the other, they share "
    "a mine, and the other's remaining cells are safe.",
    Grade.ONE_TWO: "A 1 beside a 2: the cells they share hold one mine at most. If the 2 has just one more "
    "cell, that is a mine, and the 1's own cells are safe.",
    Grade.ONE_TWO_ONE: "A 1-2-1 along a wall: mines face the 1s, and a safe cell faces the 2.",
    Grade.ONE_TWO_TWO_ONE: "A 1-2-2-1 along a wall: mines face the 2s, and safe cells face the 1s.",
    Grade.TWO_NUMBERS: "Take two numbers that share covered cells. How many mines can those cells hold, "
    "and what does that leave for the rest?",
    Grade.CHAIN: "If no pair of numbers shows a safe cell, use what one pair tells you on the next. Or "
    "suppose a mine and see what breaks.",
    Grade.MINE_COUNT: "Compare the mines that are left with what the numbers need. With none to spare, the "
    "other cells are safe. With one for each, they are all mines.",
    Grade.GUESS: "Count the ways that the mines could lie, and take a cell that is a mine in the fewest. "
    "Of two such cells, take the one whose number would tell you more.",
}
_TO_FIND = {
    Grade.ONE_NUMBER: "that one number proves",
    Grade.TWO_NUMBERS: "that takes two numbers, but not a 1-1 or a 1-2",
    Grade.CHAIN: "that takes a chain of three numbers or more",
    Grade.MINE_COUNT: "that takes the mine count",
    Grade.ONE_ONE: "that a 1-1 proves",
    Grade.ONE_TWO: "that a 1-2 proves",
    Grade.ONE_TWO_ONE: "that a 1-2-1 proves",
    Grade.ONE_TWO_TWO_ONE: "that a 1-2-2-1 proves",
}
COMES_AGAIN = "This one comes back tomorrow."
NO_MORE_OF_YOUR_OWN = "Your games have no more mistakes to practise today."
_CHORD_WARNING = "It trusts your flags, so a wrong flag makes it hit a mine."
_TAKE_OFF = " Here, subtract each number's flags first: a 3 beside one flag counts as a 2."


class Controls(NamedTuple):
    """How a lesson says that each move is made."""

    how_to_flag: str
    how_to_reveal: str
    how_to_chord: str


def task(drill: Drill) -> str:
    """Return the instruction for a drill."""
    if drill.grade is Grade.GUESS:
        return "No cell is sure to be safe. Reveal the best guess."
    if drill.guessed:
        return "You guessed here. Reveal only a cell that must be safe, or flag a sure mine."
    return "Reveal a cell that must be safe, or flag one that must be a mine."


def now_find(question: ProofQuestion | GuessQuestion) -> str:
    """Return what to look for after an answer that is true, but does not need the drill's idea."""
    if question.drill.grade in _TO_FIND:
        return f"Now find a cell {_TO_FIND[question.drill.grade]}."
    if isinstance(question, ProofQuestion) and question.drill.cell in question.proof.mined:
        return "Now find a mine, and flag it."
    return "Now find a safe cell, and reveal it."


def lesson_number(drill: Drill) -> int:
    """Return a lesson's place among the lessons, counted from 1."""
    return LESSONS.index(drill) + 1


def lesson(drill: Drill, question: ProofQuestion, controls: Controls) -> Explanation:
    """Return a lesson's text. Every lesson but the last lights the number that it speaks of."""
    first = question.proof.numbers[0]
    number = f"The {question.drill.snapshot[first]} at {first}"
    text = _LESSONS[lesson_number(drill) - 1].format(
        number=number, cell=question.drill.cell, **controls._asdict()
    )
    return Explanation(text) if drill == LESSONS[-1] else Explanation(text, numbers=(first,))


def _lesson_hint(drill: Drill, question: ProofQuestion, controls: Controls) -> Explanation:
    """Return a hint that names the cell to click, and tints it unless it is the lit number."""
    first = question.proof.numbers[0]
    cell = question.drill.cell
    text = _LESSON_HINTS[lesson_number(drill) - 1].format(
        number=f"the {question.drill.snapshot[first]} at {first}",
        cell=cell,
        mines=" and ".join(map(str, question.proof.known_mines)),
        **controls._asdict(),
    )
    return Explanation(text, area=() if drill == CHORD_LESSON else (cell,), numbers=(first,))


def hint(drill: Drill, question: ProofQuestion | GuessQuestion, controls: Controls) -> Explanation:
    """Return a hint that lights the numbers to use. For a guess, it tints the best cell and two rivals."""
    if isinstance(question, ProofQuestion) and drill in LESSONS:
        return _lesson_hint(drill, question, controls)
    if isinstance(question, ProofQuestion):
        return Explanation(rule_of_thumb(question), numbers=question.proof.numbers)
    rivals = [stats for stats in question.stats.values() if stats.cell not in question.right]
    safest_rivals = [stats.cell for stats in nsmallest(2, rivals, key=lambda stats: stats.risk)]
    cells = tuple(sorted([question.drill.cell, *safest_rivals]))
    return Explanation(f"Compare {listed(cells)}. {rule_of_thumb(question)}", cells)


def rule_of_thumb(question: ProofQuestion | GuessQuestion) -> str:
    """Return the general rule that solves drills of this grade."""
    grade = question.drill.grade
    if isinstance(question, GuessQuestion):
        return RULES_OF_THUMB[grade]
    needs_taking_off = grade.pattern and grade.pattern.is_named and question.proof.known_mines
    return RULES_OF_THUMB[grade] + (_TAKE_OFF if needs_taking_off else "")


def headline(drill: Drill, answer: DrillAnswer | None, *, hinted: bool) -> str:
    """Return how the answer went. `answer` is None if the player asked to be shown one."""
    if answer is None:
        return "Here is an answer."
    if answer.outcome == "right":
        return "Right, with a hint." if hinted else "Right."
    if answer.outcome == "wrong":
        truth = "a mine" if answer.chance else "safe"
        return f"No: {answer.cell} is {truth}."
    if drill.grade is Grade.GUESS:
        return "There is a better guess."
    return f"A guess: {answer.cell} has {with_article(percent(answer.chance))} chance of a mine."


@lru_cache(maxsize=1)  # the screen asks at every redraw
def reply(question: ProofQuestion | GuessQuestion, answer: DrillAnswer | None, most: int) -> Explanation:
    """Return the proof, in `most` characters if possible, or the figures of a guess."""
    if isinstance(question, GuessQuestion):
        return _reply_to_a_guess(question, answer)
    if answer and answer.opened:
        return Explanation(f"One chord revealed {counted(len(answer.opened), 'cell')}. {_CHORD_WARNING}")
    proof = answer.proof if answer and answer.proof else question.proof
    guessed = question.drill.guessed
    opening = f"In your game you revealed {guessed}, which was a guess." if guessed else ""
    headline_says_it = answer is not None and answer.outcome == "wrong" and answer.cell == proof.cell
    step = explain_proof(opening, proof, question.drill.position, most, claimed=headline_says_it)
    guesses = {guessed} if guessed else set()
    if answer and answer.outcome == "unproven":
        guesses.add(answer.cell)
    return step._replace(risked=tuple(sorted(guesses))) if guesses else step


def _reply_to_a_guess(question: GuessQuestion, answer: DrillAnswer | None) -> Explanation:
    is_right = answer is not None and answer.outcome == "right"
    best = question.stats[answer.cell if answer and is_right else question.drill.cell]
    if answer and answer.outcome == "unproven":
        text = compare_guesses(question.stats[answer.cell], best)
        return Explanation(text, risked=(answer.cell,), guess=(best.cell,))
    return Explanation(f"{best.cell}: {guess_figures(best)}.", guess=(best.cell,))


def no_answer(cell: Cell, snapshot: Snapshot, *, wants_chord: bool = False) -> Explanation:
    """Return the reply to a move that is not an answer. For a number, it shows what that touches."""
    if snapshot[cell] == FLAG:
        return Explanation("Every flag here is on a mine. Choose a covered cell.")
    if snapshot[cell] == COVERED and wants_chord:
        return Explanation("This time, choose the number and not a covered cell.")
    if snapshot[cell] == COVERED:
        return Explanation("Every sure mine is flagged already. Reveal a cell.")
    covered = snapshot.unopened_around(cell)
    flags = snapshot.flags_around(cell)
    if not covered:
        return Explanation(f"{cell} is open already. Choose a covered cell.")
    touches = counted(len(covered), "covered cell")
    if flags:
        touches = f"{counted(flags, 'flag')} and {touches}"
    return Explanation(f"The {snapshot[cell]} at {cell} touches {touches}.", tuple(covered), (cell,))


def sprint_task(length_ms: int, best: int | None) -> str:
    """Return the question that opens a sprint, with the player's best score if there is one."""
    task = f"How many can you get right in {length_ms // 1000} seconds?"
    return f"{task} Your best is {best}." if best else task


def sprint_standing(right: int, best: int) -> str:
    """Return how a minute's score compares with the best before it, or ""."""
    if right > best:
        return f"A new best, up from {best}!" if best else "Your first score."
    return f"Your best is {best}." if best else ""


def passed(chapter: Grade) -> str:
    """Return the news that a chapter's drills are passed."""
    return (
        "You know the rules!" if chapter is Grade.RULES else f"Drills passed: {grade_name(chapter).lower()}!"
    )


def practice_done(practice: PracticeDay) -> str:
    return f"Today's practice is done: {practice.right} of {practice.answers} right."


def come_back(reviews: int) -> str:
    """Return when to come back, given how many reviews tomorrow's practice holds."""
    if reviews:
        return f"Come back tomorrow to try {counted(reviews, 'drill')} again."
    return "Come back tomorrow for five more minutes."
