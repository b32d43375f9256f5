"""How things look: colours, glyphs and tiles."""
