"""The tools that make the manual's pictures: `python -m tests.pictures`."""
