"""Commands that prepare training data."""


def preprocess() -> None:
    """Turn sentence pairs into a GECToR label file."""
