"""Judging one reveal or chord, on what was visible and never on how it turned out."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import Enum
from functools import cached_property
from typing import Literal

from core.bitboard import first_index
from core.budget import Budget
from core.coach.first_reveal import first_reveal_risk
from core.coach.opening_hunt import is_in_opening_hunt
from core.errors import IllegalMove
from core.fairness.classify import ClassifiedMove, MoveKind, classify_move, sealed_region
from core.grid import Cell
from core.moves import Chord, Reveal
from core.settings import FirstClick, Settings
from core.snapshot import Snapshot
from core.solver.guess import best_move, safest_guess
from core.solver.guess_evaluator import GuessEvaluator, GuessStats
from core.solver.guessing.endgame import WinChance
from core.solver.probability import Analysis, analyse, joint_risk
from core.solver.proofs.proof import Proof
from core.solver.proofs.prover import Prover
from core.symbols import FLAG

TOLERANCE = 0.02  # a guess this near the lowest risk is as good as any
_ROUNDING = 1e-9

GuessReason = Literal[
    "sealed",  # nothing outside the cell's region could ever settle it, so waiting gains nothing
    "hunt",  # the game had no opening yet, and starting again costs next to nothing
]


class Verdict(Enum):
    """How good a move was, given what the player could see."""

    FIRST = "first"
    SAFE = "safe"
    FORCED_GUESS = "forced guess"  # about as good as the best with no cell safe, or see `GuessReason`
    POOR_GUESS = "poor guess"  # no cell was safe, but another guess was clearly better
    NEEDLESS_GUESS = "needless guess"  # another cell was safe
    BLUNDER = "blunder"  # the move was certain to hit a mine
    FORGIVEN_GUESS = "forgiven guess"  # in another program's mode, a cell that could be safe was made safe


class RuleEffect(Enum):
    """How fair or strict play affected a guess."""

    SPARED = "spared"  # it was forced, and could not lose
    PUNISHED = "punished"  # it was needless, and had to lose


MISTAKES = (Verdict.BLUNDER, Verdict.NEEDLESS_GUESS, Verdict.POOR_GUESS)


@dataclass(frozen=True, kw_only=True)
class Judgement:
    """The verdict on one move, with its risk and the best alternative.

    `best` is the move's own cell where that was safe, and otherwise a cell to reveal in its place.
    """

    move: Reveal | Chord
    verdict: Verdict
    risk: float  # the chance that any cell the move opened was a mine
    best: Cell
    best_risk: float
    exact: bool = True  # if not, the risks are estimates
    safest: tuple[Cell, float] | None = None  # for a poor guess: the lowest risk, which `best` need not have
    reason: GuessReason | None = None  # for a forced guess: why it is no mistake, whatever else was there
    doubtful_flag: Cell | None = None  # for a chord that guessed: its flag that was least likely to be right
    by_rule: RuleEffect | None = None
    # In a review, for a losing needless guess that no safe move would have settled: its verdict after them.
    after_safe_moves: Verdict | None = None
    event: int = 0  # an index into the record's events
    at_ms: int = 0
    thought_ms: int = 0  # since the board last changed

    @property
    def cell(self) -> Cell:
        return self.move.cell

    @property
    def is_mistake(self) -> bool:
        return self.verdict in MISTAKES


def safe_judgement(move: Reveal | Chord) -> Judgement:
    """Return the judgement of a move that was certain to be safe."""
    return Judgement(move=move, verdict=Verdict.SAFE, risk=0.0, best=move.cell, best_risk=0.0)


def judge(
    before: Snapshot, move: Reveal | Chord, *, first_click: FirstClick = "any", budget: Budget | None = None
) -> Judgement:
    """Return the judgement of a move on the board `before`. Raises `IllegalMove` if it opens nothing.

    `first_click` is the rule for the first reveal. Each stage of the work may use the whole budget.

    >>> judgement = judge(Snapshot(rows=("#1###",), mines=1, state="playing"), Reveal(Cell(0, 0)))
    >>> judgement.verdict.value, judgement.risk, str(judgement.best)
    ('needless guess', 0.5, '1D')
    """
    if before.over or not before.grid.contains(move.cell) or not before.targets(move):
        raise IllegalMove(f"a move at {move.cell} opens nothing here, so there is nothing to judge")
    if before.state == "ready":
        risk = first_reveal_risk(before, first_click)
        return Judgement(move=move, verdict=Verdict.FIRST, risk=risk, best=move.cell, best_risk=risk)
    budget = budget or Budget()
    return judge_with_analysis(before, move, analyse(before.position, budget=budget.copy()), budget)


class _Alternatives:
    """The other moves on one board. Each search is made once, however many moves are set against it."""

    def __init__(self, analysis: Analysis, budget: Budget) -> None:
        self.analysis = analysis
        self.budget = budget
        self._win_chances: dict[Cell, WinChance | None] = {}

    def best(self, near: Cell) -> tuple[Cell, float]:
        """Return the safe cell that was easiest to see, or else the best guess, with its risk."""
        if self.analysis.safe:
            proof = Prover(self.analysis.position, self.budget.copy(), self.analysis).simplest(near)
            if proof:
                return proof.cell, 0.0
        return self._solvers_choice

    def costs_no_wins(self, cells: list[Cell], best: Cell) -> bool:
        """Return whether a guess is as good as `best`: a hint would take it now, or it wins as often."""
        guesses = [cell for cell in cells if self.analysis.chance(cell)]
        if len(guesses) > 1:
            return False
        if self._evaluator.fifty_fifty_cells(guesses[0]):
            return True
        wins = self._win_chance(guesses[0])
        best_wins = self._win_chance(best)
        return wins is not None and best_wins is not None and wins.chance >= best_wins.chance

    @cached_property
    def _solvers_choice(self) -> tuple[Cell, float]:
        choice = best_move(self.analysis, budget=self.budget.copy())
        assert choice, "a game that is not over has a cell left to reveal"
        return choice.cell, choice.risk

    @cached_property
    def _evaluator(self) -> GuessEvaluator:
        return GuessEvaluator(self.analysis, self.budget)

    def _win_chance(self, cell: Cell) -> WinChance | None:
        if cell not in self._win_chances:
            self._win_chances[cell] = self._evaluator.win_chance(cell)
        return self._win_chances[cell]


def judge_with_analysis(
    before: Snapshot, move: Reveal | Chord, analysis: Analysis, budget: Budget
) -> Judgement:
    """Return the judgement of a move after the first, given the analysis of the board before it."""
    return _judge_against(_Alternatives(analysis, budget), before, move)


def are_all_mistakes(before: Snapshot, cells: Iterable[Cell], analysis: Analysis, budget: Budget) -> bool:
    """Return whether to reveal any one of these cells would be judged a mistake."""
    alternatives = _Alternatives(analysis, budget)
    return all(_judge_against(alternatives, before, Reveal(cell)).is_mistake for cell in cells)


def _judge_against(alternatives: _Alternatives, before: Snapshot, move: Reveal | Chord) -> Judgement:
    analysis = alternatives.analysis
    cells = before.targets(move)
    judgement = _judge_by_odds(move, cells, alternatives)
    if judgement.verdict in (Verdict.SAFE, Verdict.BLUNDER):
        return judgement
    if isinstance(move, Chord):
        flags = [cell for cell in before.grid.around(move.cell) if before[cell] == FLAG]
        doubtful = min(flags, key=lambda flag: analysis.chance(flag) or 0.0, default=None)
        judgement = replace(judgement, doubtful_flag=doubtful)
    if is_in_opening_hunt(before):
        return replace(judgement, verdict=Verdict.FORCED_GUESS, reason="hunt", safest=None)
    if judgement.is_mistake:
        region = sealed_region(before, cells, alternatives.budget.watch)
        if region:
            return _judge_in_sealed_region(judgement, region, analysis)
    return judgement


def _judge_in_sealed_region(judgement: Judgement, region: list[Cell], analysis: Analysis) -> Judgement:
    """Return the judgement of a guess that looked a mistake, but has no rivals outside its sealed region."""
    lowest_risk, safest = min((analysis.chance(cell) or 0.0, cell) for cell in region)
    sealed = replace(judgement, verdict=Verdict.FORCED_GUESS, reason="sealed", safest=None)
    if judgement.risk <= lowest_risk + TOLERANCE + _ROUNDING:
        own_cell = judgement.cell if judgement.cell in region else safest  # a chord's cell is a number
        return replace(sealed, best=own_cell, best_risk=analysis.chance(own_cell) or 0.0)
    if judgement.verdict is Verdict.POOR_GUESS:
        # The last region of any game is sealed, and choosing within it is still a skill.
        return judgement
    return replace(sealed, best=safest, best_risk=lowest_risk)


def _judge_by_odds(move: Reveal | Chord, cells: list[Cell], alternatives: _Alternatives) -> Judgement:
    """Return the judgement of a move that reveals `cells`, set against every other cell on the board."""
    analysis = alternatives.analysis
    risk, exact = _combined_risk(cells, analysis, alternatives.budget.copy())
    if risk == 0:
        return safe_judgement(move)
    best, best_risk = alternatives.best(move.cell)
    judgement = Judgement(move=move, verdict=Verdict.BLUNDER, risk=risk, best=best, best_risk=best_risk)
    if risk == 1:
        return replace(judgement, exact=analysis.exact or best_risk == 0)
    if not exact:
        # A deeper search might have proved the move safe, so it gets the benefit of the doubt.
        return replace(judgement, verdict=Verdict.FORCED_GUESS, exact=False)
    if best_risk == 0:
        return replace(judgement, verdict=Verdict.NEEDLESS_GUESS)
    safest, lowest_risk, _ = safest_guess(analysis)
    is_safe_enough = risk <= lowest_risk + TOLERANCE + _ROUNDING
    if cells == [best] or is_safe_enough or alternatives.costs_no_wins(cells, best):
        return replace(judgement, verdict=Verdict.FORCED_GUESS)
    return replace(judgement, verdict=Verdict.POOR_GUESS, safest=(safest, lowest_risk))


def proof_of_best(judgement: Judgement, before: Snapshot, budget: Budget) -> Proof | None:
    """Return the proof that the best move was safe, or None if it was not safe or no proof is found.

    For a safe chord, this is the hardest proof among the cells that it opens.
    """
    if (
        judgement.best_risk > 0
        or judgement.verdict in (Verdict.FIRST, Verdict.FORGIVEN_GUESS)
        or judgement.by_rule is RuleEffect.SPARED
    ):
        return None
    cells = before.targets(judgement.move) if judgement.verdict is Verdict.SAFE else [judgement.best]
    proofs = filter(None, map(Prover(before.position, budget.copy()).prove, cells))
    return max(proofs, key=lambda proof: proof.pattern.difficulty, default=None)


def proof_of_blunder(judgement: Judgement, before: Snapshot, budget: Budget) -> Proof | None:
    """Return the easiest proof that a blunder had to lose, or None for any other verdict.

    The proof shows a mine in a cell that the move opened, or a safe cell under a flag that a chord used.
    """
    if judgement.verdict is not Verdict.BLUNDER:
        return None
    prover = Prover(before.position, budget.copy())
    opened = before.targets(judgement.move)
    proofs = [proof for proof in map(prover.prove, opened) if proof and proof.cell in proof.mined]
    if isinstance(judgement.move, Chord):
        flags = (cell for cell in before.grid.around(judgement.cell) if before[cell] == FLAG)
        proofs += [proof for proof in map(prover.prove, flags) if proof and proof.cell in proof.safe]
    return min(proofs, key=lambda proof: proof.pattern.difficulty, default=None)


def compared_guesses(judgement: Judgement, before: Snapshot, budget: Budget) -> tuple[GuessStats, GuessStats]:
    """Return the figures of a poor guess and of a better one. A chord on several cells has only its risk."""
    evaluator = GuessEvaluator(analyse(before.position, budget=budget.copy()), budget)
    first, *others = before.targets(judgement.move)
    made = GuessStats(judgement.cell, judgement.risk) if others else evaluator.stats(first)
    best = evaluator.stats(judgement.best)
    # The solver's choice may be as risky as the player's. With no win chance to explain it, show the safest.
    if judgement.safest and not best.wins and made.risk <= best.risk + TOLERANCE:
        return made, evaluator.stats(judgement.safest[0])
    return made, best


def _combined_risk(cells: list[Cell], analysis: Analysis, budget: Budget) -> tuple[float, bool]:
    """Return the chance that any of these cells is a mine, and whether that chance is exact."""
    chances = {}
    for cell in cells:
        if chance := analysis.chance(cell):
            chances[cell] = chance
    if len(chances) < 2 or 1 in chances.values():
        return max(chances.values(), default=0.0), analysis.exact
    risk = joint_risk(analysis.position, chances, budget=budget)
    return risk, analysis.exact and budget.left >= 0


def adjust_for_ruling(
    judgement: Judgement, before: Snapshot, settings: Settings, budget: Budget
) -> Judgement:
    """Return the judgement adjusted for fair or strict play, or unchanged if the settings have neither."""
    if not (settings.fair or settings.strict) or judgement.verdict in (Verdict.FIRST, Verdict.SAFE):
        return judgement
    classified = classify_move(before, before.targets(judgement.move), budget.watch)
    match classified.kind:
        case MoveKind.SAFE:
            return safe_judgement(judgement.move)
        case MoveKind.FORCED if settings.fair:
            spared = replace(safe_judgement(judgement.move), by_rule=RuleEffect.SPARED)
            return replace(spared, verdict=Verdict.FORCED_GUESS, reason=judgement.reason)
        case MoveKind.NEEDLESS if judgement.verdict is not Verdict.BLUNDER:
            needless = replace(judgement, verdict=Verdict.NEEDLESS_GUESS, reason=None)
            needless = _with_safe_cell(needless, classified)
            if settings.strict:
                return replace(needless, risk=1.0, exact=True, by_rule=RuleEffect.PUNISHED)
            if judgement.reason != "hunt":
                return needless
    return judgement


def _with_safe_cell(judgement: Judgement, classified: ClassifiedMove) -> Judgement:
    """Return the judgement with the ruling's safe cell as `best`, if the solver itself found none."""
    deductions = classified.deductions
    if judgement.best_risk == 0 or not (deductions and deductions.known.safe):
        return judgement
    [safe] = deductions.cells(1 << first_index(deductions.known.safe))
    return replace(judgement, best=safe, best_risk=0.0)
