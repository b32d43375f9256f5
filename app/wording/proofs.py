"""A proof in a player's words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from app.wording.game import sentence
from app.wording.numbers import counted, listed
from core.grid import Cell
from core.position import Position
from core.solver.proofs.proof import Number, Pattern, Proof, ProofStep

PANEL = 220  # three lines of 78, less what wrapping wastes
PAGE = 600  # where text is printed, and takes no room from a board


def explain(proof: Proof, position: Position, most: int = PANEL) -> str:
    """The fullest telling that fits in `most` characters, or else the shortest there is."""
    unabridged = next(_Telling(proof, position, most_named=12).fullest_first())
    if len(unabridged) <= most:
        return unabridged
    for text in _Telling(proof, position).fullest_first():
        if len(text) <= most:
            break
    return text


def _agreeing(things: Sequence[object], one: str, several: str) -> str:
    return one if len(things) == 1 else several


def _need(numbers: Sequence[Number]) -> int:
    return sum(number.need for number in numbers)


@dataclass(frozen=True)
class _Telling:
    proof: Proof
    position: Position
    most_named: int = 5  # a longer list of cells is cut short

    def fullest_first(self) -> Iterator[str]:
        proof = self.proof
        if proof.pattern is Pattern.MINE_COUNT:
            yield from self._mine_count(proof.steps[0])
            return
        steps = self._to_the_point()
        full = [self._in_full(step, first=not place) for place, step in enumerate(steps)]
        brief = [self._in_brief(step, first=not place) for place, step in enumerate(steps)]
        why, what = self._groundwork()
        tellings = [[why, *full], [what, *full], [what, full[0], *brief[1:]], [what, *brief], brief]
        if proof.steps[0].rule == "suppose":
            tellings.append([brief[0], self._domino(steps[1:-1]), brief[-1]])
        for parts in (*tellings, [self._cases()]):
            yield " ".join(map(sentence, filter(None, parts)))

    def _to_the_point(self) -> list[ProofStep]:
        """On the way, name only the cells that a later step has a use for."""
        *earlier, last = self.proof.steps
        steps, grid = [last], self.position.grid
        used: set[Cell] = set()
        for step in reversed(earlier):
            used.update(*(grid.around(number.cell) for number in steps[0].numbers + steps[0].against))
            safe, mined = (tuple(cell for cell in cells if cell in used) for cells in (step.safe, step.mined))
            if safe or mined:
                # Where numbers are set against each other, the mines are the reason for the safe cells.
                steps.insert(0, step._replace(safe=safe, mined=mined if step.rule == "alone" else step.mined))
        return steps

    def _groundwork(self) -> tuple[str, str]:
        """Name the mines that the player may not have noticed: once with the reason, and once without."""
        steps = self.proof.groundwork
        if not steps:
            return "", ""
        mines = self._are(sorted({mine for step in steps for mine in step.mined}), "a mine", "mines")
        numbers = [step.numbers[0] for step in steps]
        if len(steps) > 1:
            return f"{mines}, as {self._named(numbers)} have no covered cells to spare", mines
        cells = counted(_need(numbers), "covered cell")
        return f"{mines}, as {self._named(numbers)} touches just {cells}", mines

    def _in_full(self, step: ProofStep, *, first: bool) -> str:
        match step.rule:
            case "alone":
                return self._alone(step, first)
            case "compare":
                return self._comparison(step, first)
            case "shape":
                return self._shape(step)
            case "cases":
                return self._cases()
        return self._in_brief(step, first=first)

    def _in_brief(self, step: ProofStep, *, first: bool) -> str:
        then = "" if first else "then "
        match step.rule:
            case "suppose":
                return f"suppose {self.proof.cell} were {'a mine' if step.mined else 'safe'}"
            case "clash" if step.against:
                heavy, light = self._named(step.numbers), self._named(step.against)
                return f"now {heavy} needs more mines than {light} allows, so {self._verdict()}"
            case "clash":
                (number,) = step.numbers
                trouble = "too many mines" if number.need < 0 else "too little room"
                return f"that leaves {self._named([number])} with {trouble}, so {self._verdict()}"
            case "cases":
                return self._cases()
            case "alone":
                return f"{then}{self._named(step.numbers)} makes {self._outcome(step)}"
        numbers = sorted(step.numbers + step.against)
        if first and self._pattern_name:
            cells = listed([number.cell for number in numbers])
            return f"the {self._pattern_name} at {cells} makes {self._outcome(step)}"
        return f"{then}{self._named(numbers)} together make {self._outcome(step)}"

    def _alone(self, step: ProofStep, first: bool) -> str:
        (number,) = step.numbers
        name, value = self._named([number]), int(self.position[number.cell])
        if step.mined and number.need == value and first:
            return f"{name} touches just {counted(value, 'covered cell')}, so {self._conclusion(step)}"
        if step.mined:
            room = "one cell" if number.need == 1 else f"{number.need} cells"
            needs = f"{name} needs {self._lack([number])} and has just {room} left"
            return f"{'' if first else 'now '}{needs}, so {self._conclusion(step)}"
        if not value:
            return f"{name} touches no mine, so {self._conclusion(step)}"
        has = {1: "its mine", 2: "both its mines"}.get(value, f"all {value} of its mines")
        if not first:
            return f"now {name} has {has}, so {self._conclusion(step)}"
        known = self.proof.known_mines
        if len(known) == len({mine for shown in self.proof.groundwork for mine in shown.mined}):
            return f"that gives {name} {has}, so {self._conclusion(step)}"
        return f"{name} already has {has}, at {listed(known, most=8)}, so {self._conclusion(step)}"

    def _comparison(self, step: ProofStep, first: bool) -> str:
        opening = "" if first else "now "
        if first and self._pattern_name:
            opening = f"a {self._pattern_name}: "
        heavy, light, spare = self._named(step.numbers), self._named(step.against), _need(step.against)
        needs = f"{opening}{heavy} {_agreeing(step.numbers, 'needs', 'need')} {self._lack(step.numbers)}"
        if not step.mined:
            among = f", in {listed(step.shared, 'or')}" if spare == 1 and len(step.shared) <= 4 else ""
            wherever = "Wherever it is, it completes" if spare == 1 else "Wherever they are, they complete"
            return f"{needs}{among}. {wherever} {light} too, so {self._conclusion(step)}"
        allows = f"{_agreeing(step.against, 'allows', 'allow')} only {spare}"
        shared = listed(step.shared) if len(step.shared) <= 3 else "the cells they share"
        text = f"{needs}, but {light} {allows} in {shared}. So {self._conclusion(step._replace(safe=()))}"
        if not step.safe:
            return text
        rest = "mine completes" if spare == 1 else "mines complete"
        return f"{text}. The shared {rest} {light}, so {self._conclusion(step._replace(mined=()))}"

    def _domino(self, steps: Sequence[ProofStep]) -> str:
        return f"then {'; '.join(map(self._conclusion, steps))}" if steps else ""

    def _shape(self, step: ProofStep) -> str:
        span = f"{step.numbers[0].cell} to {step.numbers[-1].cell}"
        less = ", once known mines are taken off" if self._takes_off(step.numbers) else ""
        two = "the 2" if len(step.numbers) == 3 else "its 2"
        mines, safe = self._conclusion(step._replace(safe=())), self._conclusion(step._replace(mined=()))
        reason = f"Each 1 can share only one mine with {two}"
        text = f"a {self._pattern_name} runs from {span}{less}. {reason}, so {mines}"
        return f"{text}. They complete the 1s, so {safe}" if step.safe else text

    def _cases(self) -> str:
        cell, numbers = self.proof.cell, listed(self.proof.numbers, most=10)
        opposite = f"leaves {cell} empty" if cell in self.proof.mined else f"puts a mine on {cell}"
        return f"no way of meeting the numbers at {numbers} {opposite}, so {self._verdict('it')}"

    def _mine_count(self, step: ProofStep) -> Iterator[str]:
        known = len(self.proof.known_mines)
        left, so = self.position.mines - known, self._conclusion(step)
        if step.rule == "total" and len(step.safe + step.mined) > 5:
            other = "other " if known or step.numbers else ""
            what = "safe" if step.safe else "a mine"
            so = f"every {other}covered cell is {what}, such as {self.proof.cell}"
        if not left:
            found = {0: "there are no mines", 1: "the only mine is known", 2: "both mines are known"}
            yield f"By the mine count: {found.get(known, f'all {known:,} mines are known')}, so {so}."
            return
        remain = f"{counted(left, 'mine')} {'is' if left == 1 else 'are'} left"
        start = f"By the mine count: {remain}" + (f" besides the {known:,} known" if known else "")
        them = {1: "it", 2: "both"}.get(left, "them all")
        if step.rule == "all cases" and step.safe and not self._touches_a_number(self.proof.cell):
            none = f"So any cell that touches no number is safe, such as {self.proof.cell}"
            yield f"{start}. Every way that fits uses {them} on the numbers. {none}."
            return
        if step.rule == "all cases":
            yield f"{start}. Try every way of placing {them} that fits the numbers: in each, {so}."
            return
        if not step.numbers:
            yield f"{start}, and just as many other covered cells, so {so}."
            return
        for most in (self.most_named, 2):
            take = f"{self._named(step.numbers, most)} {_agreeing(step.numbers, 'needs', 'need')}"
            apart = _agreeing(step.numbers, "", ", with no cell in common")
            if step.safe:
                yield f"{start}, and {take} {them}{apart}. So {so}."
            else:
                rest = f"just {_need(step.numbers)}{apart}. There is no room to spare for the rest"
                yield f"{start}, and {take} {rest}, so {so}."

    @property
    def _pattern_name(self) -> str:
        return self.proof.pattern.value if self.proof.pattern.is_named else ""

    def _named(self, numbers: Sequence[Number], most: int | None = None) -> str:
        most = most or self.most_named
        values = {self.position[number.cell] for number in numbers}
        cells = [number.cell for number in numbers]
        if len(numbers) > 1 and len(values) == 1:
            return f"the {values.pop()}s at {listed(cells, most=most)}"
        if len(numbers) > 2:
            return f"the numbers at {listed(cells, most=most)}"
        return listed([f"the {self.position[cell]} at {cell}" for cell in cells])

    def _touches_a_number(self, cell: Cell) -> bool:
        return any(self.position[other].isdigit() for other in self.position.grid.around(cell))

    def _takes_off(self, numbers: Sequence[Number]) -> bool:
        return any(number.need != int(self.position[number.cell]) for number in numbers)

    def _lack(self, numbers: Sequence[Number]) -> str:
        lack = counted(_need(numbers), "more mine" if self._takes_off(numbers) else "mine")
        return lack + _agreeing(numbers, "", " in all")

    def _cells(self, cells: Sequence[Cell]) -> str:
        """A list that is cut short still names the cell that the proof is about."""
        if len(cells) > self.most_named and self.proof.cell in cells[self.most_named - 1 :]:
            cells = [self.proof.cell, *(cell for cell in cells if cell != self.proof.cell)]
        return listed(cells, most=self.most_named)

    def _are(self, cells: Sequence[Cell], one: str, several: str) -> str:
        return f"{self._cells(cells)} {_agreeing(cells, f'is {one}', f'are {several}')}"

    def _conclusion(self, step: ProofStep) -> str:
        sides = ((step.mined, "a mine", "mines"), (step.safe, "safe", "safe"))
        return ", and ".join(self._are(*side) for side in sides if side[0])

    def _outcome(self, step: ProofStep) -> str:
        sides = ((step.mined, _agreeing(step.mined, "a mine", "mines")), (step.safe, "safe"))
        return ", and ".join(f"{self._cells(cells)} {what}" for cells, what in sides if cells)

    def _verdict(self, subject: str = "") -> str:
        what = "a mine" if self.proof.cell in self.proof.mined else "safe"
        return f"{subject or self.proof.cell} is {what}"
