"""The tool that made the puzzles. docs/puzzles.md says what they promise."""
