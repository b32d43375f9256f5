"""Sapper's screens and commands. Other programs may import `app.testing`, and nothing else."""
