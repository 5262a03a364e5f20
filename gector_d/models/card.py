"""The metadata at the top of a model's card, by which the Hugging Face hub files and finds it."""

import json
from pathlib import Path
from typing import Any

from gector_d.files import read_lines, write_text
from gector_d.models.folder import CARD, read_settings
from gector_d.models.hub import is_hub_id

_FENCE = "---"


def metadata(folder: Path, *, base: str | None = None, dev: str = "", f05: float | None = None) -> str:
    """The block for the model in `folder`, which was made from `base` and scored `f05` on `dev`."""
    settings = read_settings(folder)
    kind, language = settings.get("kind", "tagger"), settings.get("language", "en")
    fields: dict[str, Any] = {"library_name": "gector-d", "tags": ["grammatical-error-correction", kind]}
    if language != "generic":
        fields["language"] = [language]
    if base and is_hub_id(base):
        fields["base_model"] = base
    if f05 is not None:
        result = {
            "task": {"type": "grammatical-error-correction"},
            "dataset": {"type": "development-set", "name": dev},
            "metrics": [{"type": "f0.5", "name": "F0.5 (gector-d tags)", "value": round(f05, 2)}],
        }
        fields["model-index"] = [{"name": f"gector-d {kind}", "results": [result]}]
    lines = (
        f"{key}: {json.dumps(value, ensure_ascii=False)}" for key, value in fields.items()
    )  # JSON is YAML
    return "\n".join([_FENCE, *lines, _FENCE, "", ""])


def save_card(folder: Path, text: str, **facts: Any) -> None:
    """Write the card of a complete folder. `facts` are for `metadata`."""
    with write_text(folder / CARD) as file:
        file.write(metadata(folder, **facts) + text)


def read_card(folder: Path) -> str:
    """A folder's card, with metadata even if it has none, or there is no card."""
    lines = list(read_lines(folder / CARD)) if (folder / CARD).is_file() else ["# A gector-d model"]
    return ("" if lines[:1] == [_FENCE] else metadata(folder)) + "\n".join(lines) + "\n"


def card_text(folder: Path) -> str:
    """A folder's card without its metadata."""
    return read_card(folder).partition(f"\n{_FENCE}\n")[2].lstrip("\n")
