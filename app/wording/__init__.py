"""What Sapper says, as plain text that the screens and the commands share."""
