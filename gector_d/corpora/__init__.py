"""Reading and writing corpora of sentence pairs."""
