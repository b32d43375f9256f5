"""The tool that made the puzzles. docs/coach.md says what they promise."""
