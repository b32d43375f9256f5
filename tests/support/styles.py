"""Finds the ways in which a dialog can differ from what its styles say."""

from textual.css.match import match


def overruled(dialog):
    """Return each rule of the dialog's own `DEFAULT_CSS` that loses to the sheet that all dialogs share."""
    names = {each.__name__ for each in type(dialog).__mro__ if each.__module__.startswith("app.")}
    own_rules = [
        rule
        for rule in dialog.app.stylesheet.rules
        if rule.is_default_rules and rule.selector_set[0].selectors[0].name in names
    ]
    return [
        f"{rule.selectors}: {name}"
        for rule in own_rules
        for widget in dialog.query("*")
        if match(rule.selector_set, widget)
        for name, value in rule.styles.get_rules().items()
        if not name.startswith("auto_") and widget.styles.base.get_rule(name) != value
    ]


async def stale_layout(player):
    """Return each widget that moves, or changes its size, when the screen is laid out again."""
    before = {widget: widget.region for widget in player.app.screen.query("*")}
    for widget in before:
        widget.refresh(layout=True)
    await player.pilot.pause()
    await player.settle()
    return [widget for widget, region in before.items() if widget.region != region]
