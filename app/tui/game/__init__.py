"""The screen where games are played, and the dialogs that choose one."""
