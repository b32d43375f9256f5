import os

import pytest

from app.store.config.preferences import Preferences
from app.store.config.preferences_file import PreferencesFile
from app.store.disk import config_folder
from app.tui.compat.key_names import parse_key
from core import Malformed

T = ("*...", "....", "...*")
CLEAN = '# mine\ntheme = "light"\n\n[mouse]\nleft_chords = false\n\n[keys]\nflag = ["x", ";"]\n'
# A promise: add to these, and never remove one. A key that is retired must still be accepted.
ACTIONS_OF_1_1 = """
    up down left right leap_up leap_down leap_left leap_right left_edge right_edge top_edge bottom_edge
    next_frontier previous_frontier reveal flag flag_mode pause undo new_game beginner intermediate expert
    restart retry back daily open imports copy export hint next_step previous_step odds analyse solver_step
    solver_run review figures stats drills ghost race_report pencil erase names theme preferences menu redraw
    suspend help quit
""".split()  # noqa: SIM905


def stored():
    return PreferencesFile(config_folder(), parse_key)


@pytest.fixture
def config(home):
    home.mkdir()
    return home / "config.toml"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_file_reads_the_same_however_it_was_saved(config, encoding, line_end):
    config.write_bytes(CLEAN.replace("\n", line_end).encode(encoding))
    assert stored().load() == Preferences(
        theme="light", left_chords=False, own_keys={"flag": ("x", "semicolon")}
    )


def test_every_action_that_an_earlier_release_could_bind_is_still_accepted(config):
    config.write_text("[keys]\n" + "".join(f"{action} = []\n" for action in ACTIONS_OF_1_1))
    assert list(stored().load().own_keys) == ACTIONS_OF_1_1


def test_lines_copied_from_a_web_page_may_have_no_break_spaces(config):
    config.write_text('theme\u00a0=\u00a0"light"\n', encoding="utf-8")
    assert stored().load() == Preferences(theme="light")


def test_saving_keeps_comments_and_other_entries(config):
    config.write_text(CLEAN)
    stored().save({"names": True, "key_preset": "wasd"})
    loaded = stored().load()
    assert (loaded.names, loaded.key_preset, loaded.theme, loaded.left_chords) == (
        True,
        "wasd",
        "light",
        False,
    )
    assert config.read_text().startswith("# mine\n")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('names = true\ntheme = "light\n', "line 2: "),
        ('\n\ntheme = "pink"', "line 3: theme must be dark, light, classic or colorblind, not 'pink'"),
        ("[mouse]\nleft_chords = 1", "line 2: left_chords must be false or true, not 1"),
        ("names = true\nthem = 1", "line 2: 'them' is not a preference here: choose from theme, "),
        ('[keys]\nflag = "spcae"', "line 2: 'spcae' is not a key"),
        ('[keys]\nflag = "z"\nundo = "z"', "line 3: the key 'z' is given to both flag and undo"),
        ("#" * 200_000, "is over 100,000 bytes"),
    ],
    ids=range(7),
)
def test_a_broken_file_is_named_with_its_line_and_left_alone(config, text, message):
    config.write_text(text)
    with pytest.raises(Malformed, match=message):
        stored().load()
    with pytest.raises(Malformed):
        stored().save({"names": True})
    assert config.read_text() == text


async def test_play_goes_on_over_a_broken_file(play, config):
    config.write_text("\ntheme = [red]x")
    async with play(*T) as player:
        assert "line 2" in player.text
        await player.keys("t", "f")
        assert (player.app.preferences.theme, player.mines_left) == ("light", 1)
    assert config.read_text() == "\ntheme = [red]x"


async def test_own_keys_take_over_from_the_defaults(play, config):
    config.write_text(CLEAN)
    async with play(*T) as player:
        await player.keys("f", "left", "x")
        assert player.board[1] == "#F##"


async def test_the_dialog_changes_things_at_once_and_for_good(play):
    async with play(*T, glyphs="emoji") as player:
        before = player.style_of("1A")
        await player.keys("comma")
        await player.click_on("Classic")
        await player.keys("escape")
        assert player.style_of("1A") != before
    assert stored().load() == Preferences(theme="classic")


def test_a_file_that_is_synced_in_during_a_save_stays(config, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: config.write_text(CLEAN))
    with pytest.raises(Malformed, match="another program has just changed it"):
        stored().save({"names": True})
    assert config.read_text() == CLEAN
