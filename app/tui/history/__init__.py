"""The history screen, which lists, charts and reports on past games."""
