"""The parts of the rules: the flood fill, regions, the frontier, mouse buttons, and parsers of settings."""
