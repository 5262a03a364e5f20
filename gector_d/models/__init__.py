"""Model folders, and the two kinds of model that they hold: taggers and generators."""
