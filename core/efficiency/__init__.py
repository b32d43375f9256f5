"""How few clicks a layout takes. All of it knows where the mines are."""
