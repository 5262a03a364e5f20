"""LaTeX documents, and the chapters that they include."""
