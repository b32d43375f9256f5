"""The old home of a name that the replay screen still imports."""

from app.tui.widgets.bar import key_item

__all__ = ["key_item"]
