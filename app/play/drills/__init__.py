"""Drills as one player meets them."""
