"""How few clicks a layout takes: ZiNi, and the true minimum. This package knows where the mines are."""
