"""The old place of `core.budget`."""

from core.budget import Budget

__all__ = ["Budget"]
