"""All that touches Textual's private names. Each has a contract test in tests/app/tui/compat."""
