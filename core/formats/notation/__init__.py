"""Boards as people write them: `wrappers`, `blocks`, `cuts`, `rows` and `meanings` each read one layer."""
