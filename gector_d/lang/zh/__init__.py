"""Chinese, which models read a character at a time."""
