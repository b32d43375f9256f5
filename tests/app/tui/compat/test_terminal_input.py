"""From the bytes that terminals send to what happens on the board. Every system takes this path."""

import time

import pytest
from textual import events

from app import testing
from app.tui.compat.terminal_input import TerminalInput
from core import Layout, Settings
from tests.support.player import Clock, Player

T = ("*...", "....", "...*")
ONLY_2B = ["####", "#1##", "####"]
IN_TMUX = "\x1bP>|tmux 3.3a\x1b\\"


def described(messages):
    return [
        each.key if isinstance(each, events.Key) else (type(each).__name__, each.button, each.x, each.y)
        for each in messages
    ]


async def send(player, text, reader=None):
    for message in (reader or TerminalInput()).feed(text):
        player.app.post_message(message)
    await player.settle()


def reports(player, script):
    """`0M@1A` is a left press on 1A, `2m@1A` a right release, and `34M@2B` a drag with the right button."""
    text = ""
    for word in script.split():
        code, name = word.split("@")
        x, y = player.region_of(name).offset
        text += f"\x1b[<{code[:-1]};{x + 1};{y + 1}{code[-1]}"
    return text


def test_reports_are_read_the_same_wherever_they_are_cut():
    sent = b"a\x1b[M\x22\x90%\x1b[M#\x90%\x1b[<0;1;2M\x1b[<0;NaN;2m\x1b[0n\x1b[A\x1b[102;65;70u"
    sent += IN_TMUX.encode() + "é".encode()
    wanted = ["a", ("MouseDown", 3, 111, 4), ("MouseUp", 3, 111, 4), ("MouseDown", 1, 0, 1), "up", "f", "é"]
    for cut in range(len(sent)):
        answers = []
        reader = TerminalInput(lambda: answers.append(1))  # noqa: B023 (it is used at once)
        assert described([*reader.feed(sent[:cut]), *reader.feed(sent[cut:])]) == wanted
        assert answers == [1]


def test_an_escape_among_mouse_reports_keeps_its_place():
    move = b"\x1b[<35;3;2M"
    moved = ("MouseMove", 0, 2, 1)
    read = described(TerminalInput().feed(move + move + b"\x1b" + move + move + b"x"))
    assert read == [moved, moved, "escape", moved, moved, "x"]


def test_a_lone_escape_is_a_key_but_a_report_may_pause_on_a_slow_line():
    escape, report = TerminalInput(), TerminalInput()
    assert not [*escape.feed(b"\x1b"), *report.feed(b"\x1b[<2;1")]
    keys = []
    while not keys:
        time.sleep(0.01)
        keys = described(escape.tick())
        assert not list(report.tick())
    assert (keys, described(report.feed(b"0;5M"))) == (["escape"], [("MouseDown", 3, 9, 4)])


@pytest.mark.parametrize(
    ("before", "after", "wanted"),
    [
        ("\x1b", "[<2;13;5m", ["escape", ("MouseUp", 3, 12, 4)]),
        ("\x1b[", "<2;13;5m", [("MouseUp", 3, 12, 4)]),
        ("\x1b", "[C", ["escape", "right"]),
        ("\x1b[", "C", ["right"]),
        ("\x1b", "[0n", ["escape"]),
        ("\x1b", "[", ["escape", "left_square_bracket"]),
    ],
)
def test_a_pause_at_the_start_of_a_report_does_not_type_the_rest(monkeypatch, before, after, wanted):
    reader, messages = TerminalInput(), []
    for module in ("app.tui.compat.terminal_input.perf_counter", "textual._parser.get_time"):
        monkeypatch.setattr(module, lambda: now)
    now = 0
    messages += reader.feed(before)
    for now in (0.15, 0.3):  # noqa: B007 (it is the clock)
        messages += reader.tick()
    assert described([*messages, *reader.feed(after)]) == wanted


@pytest.fixture
def clock(monkeypatch):
    clock = Clock()
    for name in ("app.tui.compat.terminal_input.perf_counter", "textual._parser.get_time"):
        monkeypatch.setattr(name, clock)
    return clock


def test_escape_comes_at_the_first_tick_though_windows_ticks_only_every_100_ms(clock):
    terminal = TerminalInput()
    assert not [*terminal.feed("\x1b"), *terminal.tick()]
    clock.now += 0.1
    assert described(terminal.tick()) == ["escape"]


@pytest.mark.parametrize(
    ("pause", "then", "wanted"),
    [(0.05, "f", ["escape", "f"]), (0.001, "x", ["alt+x"]), (0.05, "[C", ["right"])],
)
def test_a_key_between_escape_and_the_next_tick_is_not_taken_for_alt(clock, pause, then, wanted):
    terminal = TerminalInput()
    messages = list(terminal.feed("\x1b"))
    clock.now += pause
    messages += terminal.feed(then)
    clock.now += 0.2
    messages += terminal.tick()
    assert described(messages) == wanted


@pytest.mark.parametrize("key", [0, 13, 32])  # none, or the Enter or Space that chose the text
@pytest.mark.parametrize("text", ["雷", "扫雷游戏记录", "マインスイーパー replay " * 20], ids=len)
def test_an_input_methods_text_is_typed_whole_wherever_its_report_is_cut(key, text):
    report = f"\x1b[{key};;{':'.join(str(ord(character)) for character in text)}u"
    for cut in (0, len(report) // 2, len(report) - 1):
        terminal = TerminalInput()
        keys = [*terminal.feed(report[:cut]), *terminal.feed(report[cut:])]
        assert "".join(each.character for each in keys) == text
        assert "enter" not in described(keys)


@pytest.mark.parametrize(
    ("report", "key", "character"),
    [
        ("47:63;2", "question_mark", "?"),
        ("59:58;130", "colon", ":"),  # with Num Lock
        ("114:82;2", "R", "R"),
        ("114:82;6", "ctrl+shift+r", None),
        ("9;2", "shift+tab", None),
        ("13", "enter", "\r"),
    ],
)
def test_a_key_report_with_no_text_gives_the_shifted_key(report, key, character):
    [event] = TerminalInput().feed(f"\x1b[{report}u")
    assert (event.key, event.character) == (key, character)


async def test_a_question_mark_with_no_text_opens_the_help(play):
    async with play(*T) as player:
        await send(player, "\x1b[47:63;2u")
        await player.until("Mouse")


@pytest.mark.parametrize(
    "junk",
    [
        "\x1b[<128;5;5M\x1b[<128;5;5m",
        "\x1b[<0;NaN;NaNM",
        "\x1b[99999999u",
        "\x1b[97:99999999;2u",
        pytest.param(f"\x1b[97;{'9' * 5000}u", id="more digits than int() takes"),
        "\x1b[?62;22c\x1b[>1;4000;0c",
        "\x1b[97;;99999999u",
        "\x1b[?2048;2$y",
    ],
)
def test_junk_gives_no_event(junk):
    assert described(TerminalInput().feed(junk + "f")) == ["f"]


@pytest.mark.parametrize("size", ["\x1b[48;24;80;0;0t", "\x1b[48;24;80;480;800t"])
def test_clicks_stay_in_characters_whatever_the_terminal_says_of_pixels(size):
    assert described(TerminalInput().feed(f"\x1b[?2048;1$y{size}\x1b[<0;41;13M")) == [
        ("MouseDown", 1, 40, 12)
    ]


@pytest.mark.parametrize(
    "key",
    [
        "F",
        "\x1b[102;65;70u",  # Caps Lock
        "а",
        "А",
        "φ",
        "\x1b[1072;;1072u",
        "\x1b[1072:1040:102;65;1040u",
        "\x1b[1576::102;;1576u",  # Arabic, known only by the place that the terminal reports
    ],
)
async def test_the_flag_key_works_under_caps_lock_and_other_layouts(play, key):
    async with play(*T) as player:
        await send(player, key)
        assert player.mines_left == 1


@pytest.mark.parametrize(("key", "runs"), [("\x1b[120;65;88u", False), ("\x1b[120;66;120u", True)])
async def test_only_shift_and_not_caps_lock_lets_the_solver_run(play, key, runs):
    async with play(settings=Settings(16, 30, 99, seed=1)) as player:
        await send(player, key)
        assert (player.state, player.app.game_screen.autopilot.running) == ("playing", runs)


@pytest.mark.parametrize("keys", ["\x1b[1089;5uн", "\x1b[1572::99;5uY", "й\x1b[1089;5u", "\x1b[99;69u\x03"])
async def test_quitting_works_in_any_layout(play, keys):
    async with play(*T) as player:
        await player.click("2B")
        await send(player, keys)
        await player.until(lambda: player.app.return_code == 0)


async def test_a_field_is_given_the_letters_as_they_were_typed(play):
    async with play(*T) as player:
        await send(player, "O")
        await send(player, "аY\x1b[102;65;70u\x1b[1072::102;;1072u")
        await player.until("аYFа")


async def test_a_letter_of_an_unknown_layout_says_why_it_does_nothing(play):
    async with play(*T) as player:
        await send(player, "ب")
        assert "Latin keyboard layout" in player.text


async def test_a_key_of_ones_own_in_another_script_keeps_its_action(play, home):
    home.mkdir()
    (home / "config.toml").write_text('[keys]\nreveal = "а"\n', encoding="utf-8")
    async with play(*T) as player:
        await send(player, "\x1b[1072::102;;1072u")
        assert (player.state, player.mines_left) == ("playing", 2)


@pytest.mark.parametrize(
    ("script", "board"),
    [
        ("2M@1A 2m@1A 35M@1B 0m@1B", ["F1##", *ONLY_2B[1:]]),  # right, then left
        ("0M@1B 0m@1B 35M@1A 2m@1A", ["F1##", *ONLY_2B[1:]]),  # left, then right
        ("0M@1B 0m@1B 35M@1A 34M@2A 2m@2A", ["F1##", *ONLY_2B[1:]]),  # the flag is where the press was
        ("2M@1A 34M@2B 0m@2B", ["F100", "1111", "001*"]),  # the 1.5-click
        ("2M@1B 34M@2B 0m@2B 35M@3D", None),  # it loses, as it should
        ("2M@1A 2m@1A 32M@3D 0m@3D", ["F###", *ONLY_2B[1:]]),  # this may be the end of a chord
        ("2M@1A 2m@1A 0m@3D", ["F###", *ONLY_2B[1:]]),  # so may this, with its drag dropped
        ("0M@2B 0m@2B 34M@1A 0M@1A 0m@1A", ONLY_2B),  # the right button is down, so this is a chord
        ("0m@1A", ONLY_2B),  # the press was in another pane
        ("2M@1B 2m@1B 35M@1C 0m@1B 35M@1A 0m@1A", ["#F##", *ONLY_2B[1:]]),  # only one press is dropped
    ],
)
async def test_under_an_old_tmux_a_dropped_press_is_put_back_where_that_is_certain(play, script, board):
    async with play(*T, start="2B", left_chords=False) as player:
        await send(player, IN_TMUX + reports(player, script))
        assert player.board == board if board else player.state == "lost"
        assert not player.app.page.board.looks_pressed


async def test_after_a_chord_whose_last_release_was_dropped_no_button_sticks(play):
    async with play(*T, start="2B") as player:
        await send(player, IN_TMUX + reports(player, "2M@3D 34M@2C 0m@2C 35M@1B 0M@1B 0m@1B"))
        assert player.board == ["#1##", "#1##", "###F"]
        assert len(player.app.in_play.warnings) == 1 and "tmux 3.5" in player.text


@pytest.mark.parametrize("name", ["", "\x1bP>|tmux 3.5a\x1b\\"])
async def test_elsewhere_a_lone_release_does_nothing(play, name):
    async with play(*T, start="2B") as player:
        await send(player, name + reports(player, "2M@1B 2m@1B 35M@1A 0m@1A"))
        assert (player.board, player.app.in_play.warnings) == (["#F##", *ONLY_2B[1:]], [])


@pytest.mark.parametrize(
    ("pause", "first", "rest"), [(0.5, "2M@1B 2m@1B", "35M@1A 0m@1A"), (2, "2M@1B 2m@1B 35M@1A", "0m@1A")]
)
async def test_a_release_long_after_the_other_button_is_no_click(play, monkeypatch, pause, first, rest):
    monkeypatch.setenv("TERM_PROGRAM", "tmux")
    monkeypatch.setenv("TERM_PROGRAM_VERSION", "3.3a")
    async with play(*T, start="2B") as player:
        monkeypatch.setattr("app.tui.compat.terminal_input.perf_counter", player.clock)
        reader = TerminalInput()
        await send(player, reports(player, first), reader)
        player.clock.now += pause
        await send(player, reports(player, rest), reader)
        assert player.board == ["#F##", *ONLY_2B[1:]]


async def test_a_click_is_timed_when_it_arrives_and_not_when_the_screen_gets_to_it(monkeypatch):
    async with testing.play(Layout(T)) as public:
        player, clock = Player(public.pilot, None), Clock()
        clock.now = time.perf_counter() - 100
        monkeypatch.setattr("app.tui.compat.terminal_input.perf_counter", clock)
        for name in ("1D", "3A"):
            await send(player, reports(player, f"0M@{name} 0m@{name}"))
            clock.now += 2.5005
        assert (player.state, player.snapshot.time_ms) == ("won", 2500)


PASTE = "\x1b[200~1#\n##\x1b[201~"


async def test_the_setting_that_makes_vs_code_paste_on_a_right_click_is_named_once(play, monkeypatch, clock):
    monkeypatch.setenv("TERM_PROGRAM", "vscode")
    async with play(*T, start="2B") as player:
        await send(player, reports(player, "2M@1A") + PASTE + reports(player, "2m@1A"))
        assert "rightClickBehavior" in player.text
        player.app.page.panel.clear_notices(warnings_too=True)
        await send(player, reports(player, "2M@3D 2m@3D") + PASTE)
        assert player.board == ["F###", "#1##", "###F"]
        assert "paste" not in player.text


async def test_in_vs_code_a_later_paste_is_the_players_own(play, monkeypatch, clock):
    monkeypatch.setenv("TERM_PROGRAM", "vscode")
    async with play(*T, start="2B") as player:
        await send(player, reports(player, "2M@1A 2m@1A"))
        clock.now += 2
        await send(player, PASTE)
        await player.until("That paste was ignored")


async def test_in_vs_code_a_right_click_still_pastes_into_a_dialog(play, monkeypatch):
    monkeypatch.setenv("TERM_PROGRAM", "vscode")
    async with play(*T) as player:
        await send(player, "O")
        await send(player, "\x1b[<2;1;1M\x1b[200~pasted.txt\x1b[201~")
        await player.until("pasted.txt")
