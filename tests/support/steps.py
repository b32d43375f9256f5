"""A player's steps, written as one line of words."""

from core import Cell


async def take_steps(player, steps):
    """A cell is clicked, and after a minus flagged. `sweep` wins, `=text` is typed, and the rest are keys."""
    for step in steps.split():
        player.clock.now += 1.25
        if step == "sweep":
            await _sweep(player)
        elif step.startswith("="):
            await player.keys(*step[1:])
        elif step.lstrip("-")[0].isdigit():
            click = player.right_click if step[0] == "-" else player.click
            await click(str(Cell.parse(step.lstrip("-"))))
        else:
            await player.keys(step)


async def _sweep(player):
    layout, seen = player.session.game.layout, player.session.snapshot
    terminal, player.terminal = player.terminal, None  # to check it after each click would be slow
    for cell in seen.cells_showing("#"):
        if not layout.is_mine(cell) and player.session.snapshot[cell] == "#":
            await player.click(str(cell))
    player.terminal = terminal
    await player.settle()
