"""Markdown as prose for the model, and which edits leave its structure as it is."""
