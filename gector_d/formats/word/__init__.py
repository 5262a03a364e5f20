"""Word documents (.docx), whose edits are written as tracked changes."""
