"""Uploading a model folder to the Hugging Face hub."""

from os import PathLike
from pathlib import Path

from gector_d.errors import InputError, first_line
from gector_d.models.card import read_card
from gector_d.models.folder import CARD, NOTES, SETTINGS, BaseSettings, is_generator
from gector_d.models.generator.folder import GeneratorSpec
from gector_d.models.hub import HUB_ID
from gector_d.models.tagger.folder import ModelSpec


def publish(model: str | PathLike[str], name: str, *, public: bool = False) -> str:
    """Upload a model to the Hugging Face hub in one commit, and return its address.

    Only the model's own files are sent, and never a run's checkpoint, logs or corpora.

    Args:
        model: A model folder.
        name: The repository, as `owner/name`. It is made if it does not exist.
        public: Whether everyone can see a new repository. One that exists keeps its visibility.
    """
    from huggingface_hub import CommitOperationAdd, HfApi, get_token

    folder = Path(model)
    if not HUB_ID.fullmatch(name):
        raise InputError(f"{name}: expected a name like owner/model")
    notes = [each for each in NOTES if each != CARD and (folder / each).is_file()]
    files: dict[str, Path | bytes] = {
        each: folder / each for each in (SETTINGS, *_checked_settings(folder).files, *notes)
    }
    files[CARD] = read_card(folder).encode()
    if not get_token():
        raise InputError("publishing needs a token that may write: run hf auth login, or set HF_TOKEN")
    try:
        hub = HfApi()
        address = hub.create_repo(name, private=not public, exist_ok=True)
        operations = [CommitOperationAdd(each, content) for each, content in files.items()]
        hub.create_commit(name, operations, commit_message="Upload a gector-d model")
    except Exception as error:  # the hub lets through the errors of whichever HTTP library it uses
        raise InputError(f"{name}: the hub did not take the model: {first_line(error)}") from error
    return str(address)


def _checked_settings(folder: Path) -> BaseSettings:
    if not is_generator(folder):
        return ModelSpec.load(folder).settings
    settings = GeneratorSpec.load(folder).settings
    if settings.adapted and Path(settings.adapted.base).is_absolute():
        raise InputError(f"{folder}: adapts {settings.adapted.base}, a folder that nobody else can load")
    return settings
