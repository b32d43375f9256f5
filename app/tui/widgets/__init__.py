"""The pages, dialogs, bars and other widgets that several features share."""
