"""The old home of a name that the replay screen still imports."""

from app.tui.widgets.panel import highlight_cell_names

with_names = highlight_cell_names
