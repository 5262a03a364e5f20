"""The reports that `correct` writes. A new one is a `Report` and a row in `formats`."""
