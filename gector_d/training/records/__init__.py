"""What a run writes down: to resume it, to reuse its stages, and to compare and share its model."""
