"""The history: a SQLite index of the saved games, and the queries on it. Start at `history.History`."""
