"""What programmers write beside their code: docstrings, comments and commit messages."""
