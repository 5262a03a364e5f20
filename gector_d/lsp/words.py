"""Adding a word to a project's word list, with the rest of the file left as it is."""

from pathlib import Path

import tomlkit

from gector_d.files import BOM, LINE_END, read_raw_lines, write_text
from gector_d.workflow.settings import OWN_FILE, find_config, read_settings


def add_word(word: str, folder: Path, root: Path, config: Path | None = None) -> Path:
    """Add to the settings of `folder`, or to new ones in `root`, and return the file that has the word."""
    config = config or find_config(folder) or root / OWN_FILE
    listed = read_settings(config).words_file if config.exists() else None
    path = config.parent / listed if listed else config
    saved = "".join(read_raw_lines(path)) if path.exists() else ""
    mark = BOM if saved.startswith(BOM) else ""
    end = found[0] if (found := LINE_END.search(saved)) else "\n"
    text = saved.removeprefix(BOM)
    if text and not text.endswith(("\r", "\n")):
        text += end
    with write_text(path) as file:
        file.write(mark + (text + word + end if listed else LINE_END.sub(end, _with_word(text, word))))
    return path


def _with_word(toml: str, word: str) -> str:
    document = tomlkit.parse(toml)
    table = document.get("tool", {}).get("gector-d", document)
    if "words" in table:
        table["words"].append(word)
    else:
        table["words"] = [word]
    return tomlkit.dumps(document)
