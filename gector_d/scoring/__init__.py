"""Scoring corrections: counts for each sentence, then totals."""
