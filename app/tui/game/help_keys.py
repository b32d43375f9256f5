"""The keys that ask for help with the game: hints, proofs, odds, the analysis board and the solver."""

from collections.abc import Awaitable, Callable

from app.play.games_in_play import GamesInPlay
from app.tui.board.adviser import Adviser
from app.tui.board.proof_walk import ProofWalk
from app.tui.game.autopilot import Autopilot
from app.tui.game.help_gate import HelpGate
from core.records.record import Note


class HelpKeys:
    """A part of the game screen. `walk` is that of a loss's verdict, or of the solver's reason."""

    def __init__(
        self,
        gate: HelpGate,
        in_play: GamesInPlay,
        adviser: Adviser,
        autopilot: Autopilot,
        walk: ProofWalk,
        pass_on: Callable[[str], Awaitable[None]],
    ) -> None:
        self._gate = gate
        self._in_play = in_play
        self._adviser = adviser
        self._autopilot = autopilot
        self._walk = walk
        self._pass_on = pass_on

    def action_hint(self) -> None:
        if self._in_play.current.snapshot.over and self._walk.step_count:
            self._walk.action_next_step()
        elif self._gate.allows("hint"):
            self._autopilot.stop()
            self._adviser.action_hint()

    def action_next_step(self) -> None:
        if walk := self._proof_in_view():
            walk.action_next_step()

    def action_previous_step(self) -> None:
        if walk := self._proof_in_view():
            walk.action_previous_step()

    def action_odds(self) -> None:
        if self._gate.allows("odds"):
            if not self._autopilot.running:
                self._autopilot.stop()  # or the words about its last step would hide the legend
            self._adviser.action_odds()

    async def action_analyse(self) -> None:
        session = self._in_play.current
        if session.snapshot.over or self._gate.allows("analyse"):
            session.note_help(Note.HINT)
            await self._pass_on("analyse")

    def action_solver_step(self) -> None:
        if self._gate.allows("solver_step"):
            self._autopilot.start(self._in_play.current, running=False)

    def action_solver_run(self) -> None:
        if self._autopilot.running:
            self._autopilot.stop()
        elif self._gate.allows("solver_run"):
            self._autopilot.start(self._in_play.current, running=True)

    def _proof_in_view(self) -> ProofWalk | None:
        walk = self._walk if self._walk.step_count else self._adviser.walk
        if not walk.step_count:
            self._gate.explain_missing_proof()
            return None
        return None if self._autopilot.running or self._in_play.current.paused else walk
