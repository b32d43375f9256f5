"""Playing, apart from any screen. The full screen and line mode both build on this."""
