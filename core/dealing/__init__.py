"""From a seed to a layout. A seed gives the same board for ever, so these results never change."""
