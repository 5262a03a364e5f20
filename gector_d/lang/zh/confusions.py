"""Lists of Chinese characters that are mistaken for one another, in the form of ChERRANT's."""

from pathlib import Path

from gector_d.errors import InputError
from gector_d.files import read_lines


def read_confusions(path: Path) -> dict[str, str]:
    """Each line is a character and then those that it is confused with, with spaces between."""
    confusions = {}
    for number, line in enumerate(read_lines(path), 1):
        if items := line.split():
            if len(items[0]) != 1:
                raise InputError(f"{path}:{number}: expected a character, a space and its confusions")
            confusions[items[0]] = "".join(item for item in items[1:] if len(item) == 1)
    if not any(confusions.values()):
        raise InputError(f"{path}: holds no confusions")
    return confusions
