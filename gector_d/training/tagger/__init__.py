"""Training and tuning taggers."""
