"""What is particular to a language, behind one protocol."""
