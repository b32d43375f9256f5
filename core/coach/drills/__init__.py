"""Drills: small positions with a provable answer, where they come from, and when each comes back."""
