"""A module for each command, with `add_options(parser)` and `run(options)`. Only one is ever imported."""
