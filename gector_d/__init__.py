"""Grammatical error correction with edit taggers."""
