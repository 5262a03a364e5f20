"""Raw text to tokens with offsets, changes back into the text, and the guards on what may change."""
