"""The screen of past games."""
