"""The games that hold a best."""

from dataclasses import replace
from typing import NamedTuple

from app.store.config.keys import Keymap
from app.store.history.filters import GameFilter
from app.store.history.rows import GameRow
from app.store.history.statistics import Bests
from app.tui.history.table import Rows, rows_of
from app.tui.history.table_tab import TableTab
from app.tui.theme.look import Role
from app.tui.widgets.bar import BarItem, key_item
from app.wording import game_columns
from app.wording.columns import Column
from app.wording.history import board_name, day

_PLACES = ("2nd", "3rd", "4th", "5th")


class Holder(NamedTuple):
    title: str
    game: GameRow
    role: Role = "good"


def _of_its_game(column: Column[GameRow]) -> Column[Holder]:
    return Column(column.title, lambda holder: column.spell(holder.game), rank=column.rank, left=column.left)


_COLUMNS: tuple[Column[Holder], ...] = (
    Column("Best", lambda holder: holder.title, left=True),
    *map(_of_its_game, (game_columns.TIME, game_columns.THREE_BV, game_columns.SPEED)),
    *map(_of_its_game, (game_columns.EFFICIENCY, game_columns.FLAGS)),
    Column("When", lambda holder: day(holder.game.when), rank=7, left=True),
)


class BestsTab(TableTab[Holder, None, Rows[Holder]]):
    NAME = "Bests"

    @property
    def question(self) -> None:
        return None

    @property
    def chosen_game(self) -> GameRow | None:
        holder = self.table.chosen
        return holder.game if holder else None

    def answer(self, wanted: GameFilter, question: None) -> Rows[Holder]:
        if wanted.is_one_size:
            holders = _holders(self.history.bests(wanted))
        else:
            holders = [
                Holder(board_name(board), game)
                for board in self.history.boards_of(wanted)
                if (game := self.history.fastest(replace(wanted, board=board)))
            ]
        roles = [holder.role for holder in holders]
        return rows_of(_COLUMNS, holders, roles, if_empty="A win without help sets a best.")

    def take(self, answer: Rows[Holder]) -> None:
        self.table.show(answer)
        self.has_marks = any(game_columns.is_marked(holder.game) for holder in answer.subjects)

    def key_items(self, keymap: Keymap) -> list[BarItem]:
        return [key_item(keymap, "open_game", "Watch", rank=2), key_item(keymap, "review_game", rank=4)]


def _holders(bests: Bests) -> list[Holder]:
    ranked = {
        "Time": bests.times,
        "3BV/s": bests.speed,
        "Efficiency": bests.efficiency,
        "No-flag time": bests.no_flag_times,
        "No-flag 3BV/s": bests.no_flag_speed,
    }
    holders = []
    for title, games in ranked.items():
        holders += [Holder(title, game) for game in games[:1]]
        holders += [
            Holder(f"  {place}", game, "text") for place, game in zip(_PLACES, games[1:], strict=False)
        ]
    return holders + [Holder(f"Time at 3BV {game.three_bv}", game, "text") for game in bests.for_each_3bv]
