"""A board on screen, and the parts that point at it and advise on it."""
