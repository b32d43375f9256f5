"""What the rules are made of: floods, regions, the frontier and the mouse's buttons."""
