"""Each row of the table of board options works from end to end, with no code of its own."""

import json
from dataclasses import fields
from itertools import product

import pytest

from app.store.config.last_choice import load_choice
from app.store.disk import data_folder
from app.store.history.rows import BoardKind
from app.wording.game import seed_command
from core import Settings
from core.settings import BOARD_OPTIONS, RANKED_OPTIONS

each_value = pytest.mark.parametrize(
    ("option", "value"),
    [
        pytest.param(option, value, id=option.spell(value))
        for option in BOARD_OPTIONS.values()
        for value in list(option.values)[1:]
    ],
)


def test_every_setting_is_typed_or_is_in_the_table_with_the_same_default():
    typed = ("rows", "columns", "mines", "seed", "start", "three_bv")
    defaults = {field.name: field.default for field in fields(Settings) if field.name not in typed}
    assert defaults == {name: option.default for name, option in BOARD_OPTIONS.items()}


@each_value
def test_a_flag_reaches_the_record_the_history_and_json(sapper, option, value):
    flag = f"--{option.spell(value)}"
    sapper("--text", "--seed", 1, *flag.split(), stdin="5E\n")
    [game] = json.loads(sapper("games", "--json").out)["games"]
    assert json.loads(sapper("info", game["id"], "--json").out)[option.name] == value
    assert flag in seed_command(Settings(seed=1, **{option.name: value}))
    if option.tags:
        [board] = json.loads(sapper("stats", "--json").out)["boards"]
        assert game[option.name] == board[option.name] == value
        assert option.name in sapper("games", "--csv", "--sort", option.name).out.splitlines()[0].split(",")


@pytest.mark.parametrize("option", BOARD_OPTIONS.values(), ids=BOARD_OPTIONS)
async def test_the_dialog_sets_an_option_and_remembers_it(play, option):
    async with play("*...", "....", "...*") as player:
        await player.keys("n")
        await player.click_on("question marks")
        player.app.screen.query_one(f"#{option.name}").focus()
        await player.settle()
        await player.keys("right", "enter")
        started = player.session.game.settings
    remembered = load_choice(data_folder()).settings
    assert getattr(started, option.name) == getattr(remembered, option.name) == list(option.values)[1]


def test_every_mix_of_options_has_a_key_of_its_own_in_the_history():
    names = [option.name for option in RANKED_OPTIONS]
    for values in product(*(option.values for option in RANKED_OPTIONS)):
        board = BoardKind(9, 9, 10).with_options(**dict(zip(names, values, strict=True)))
        assert BoardKind.from_key(board.key) == board
