"""Setting systems side by side: their scores as a table, and their edits as a page."""
