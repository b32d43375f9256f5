"""The full screen. Each feature's folder builds on `board`, then `widgets`, then `theme` and `compat`."""
