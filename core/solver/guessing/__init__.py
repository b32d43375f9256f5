"""Choosing among cells when none is safe."""
