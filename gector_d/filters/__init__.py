"""From a model's proposals to the fixes that are made."""
