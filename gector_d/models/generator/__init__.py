"""Correctors that write the sentence out: encoder-decoder and decoder-only models."""
