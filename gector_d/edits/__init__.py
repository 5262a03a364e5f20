"""Edit tags: what they are, how a sentence pair becomes tags, and how tags rewrite a sentence."""
