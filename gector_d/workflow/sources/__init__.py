"""What to correct: the files that the user's paths, settings and repository choose."""
