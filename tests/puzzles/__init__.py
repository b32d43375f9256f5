"""The tool that made the puzzles. See "Puzzles" in docs/architecture.md."""
