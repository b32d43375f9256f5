"""The keys that the game screen offers at each stage of a game."""

from app.play.games_in_play import GamesInPlay
from app.store.config.keys import Keymap
from app.tui.widgets.bar import BarItem, key_item, key_items


def offered_keys(
    keymap: Keymap, in_play: GamesInPlay, *, solver_runs: bool, review_label: str, course_offer: str
) -> list[BarItem]:
    """Return the key bar's items for a game that is paused, over, on autopilot, running or not begun.

    A `course_offer` is a label for the course's key, which then comes before the other keys.
    """
    session = in_play.current
    main: list[BarItem] = []  # these stay however narrow the window is
    quit_rank = 4
    if session.paused:
        main = [key_item(keymap, "pause", "Resume")]
        actions = ["restart", "stats", "drills", "daily", "new_game"]
    elif session.snapshot.over:
        main = [key_item(keymap, "restart"), key_item(keymap, "review", review_label)]
        actions = ["retry", "undo", "copy", "new_game", "figures", "stats", "drills"]
        quit_rank = 3
        if session.snapshot.state == "won":
            actions = ["figures", "copy", "new_game", "retry", "stats", "drills"]
        elif not session.game.can_undo:
            actions.remove("undo")
    elif solver_runs:
        main = [key_item(keymap, "solver_run", "Stop")]
        actions = []
    elif session.game.clock_started:
        actions = ["hint", "odds", "undo", "pause", "restart", "flag_mode", "solver_step", "analyse"]
    else:
        actions = ["new_game", "daily", "drills", "stats", "review", "hint", "open", "preferences"]
        if in_play.replaced and not session.touched:
            actions.insert(0, "back")
    others = key_items(keymap, *actions)
    if course_offer and "drills" in actions:
        main.append(key_item(keymap, "drills", course_offer, rank=int(session.snapshot.over)))
        others = [item._replace(rank=item.rank + 2) for item in others if item.action != "drills"]
        quit_rank = 2
    last = [key_item(keymap, "menu"), key_item(keymap, "help"), key_item(keymap, "quit", rank=quit_rank)]
    return [*main, *others, *last]
