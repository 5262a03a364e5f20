"""English: its tokens, lexicon, guards, explanations and synthetic errors."""
