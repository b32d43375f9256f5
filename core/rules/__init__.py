"""The parts of the rules: the flood fill, the frontier, mouse buttons, and parsers of settings."""
