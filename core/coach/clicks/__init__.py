"""Where the clicks went: a cause for each one beyond the fewest."""
