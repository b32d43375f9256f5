"""Sapper's screens and commands. Nothing here is for other programs to import."""
