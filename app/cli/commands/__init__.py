"""One module a command. Each has `run(options)`, and is imported only when it is asked for."""
