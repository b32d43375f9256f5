"""Everything here sees only a `Position`, so none of it can cheat."""
