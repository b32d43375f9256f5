"""What the rules are made of: floods, regions, the frontier, the mouse's buttons and typed settings."""
