"""LanguageTool's codes and names for the variants of each language that a model can have."""

from collections.abc import Iterable

from gector_d.errors import InputError

# The first is what `auto` means, unless the client prefers another.
_DIALECTS = {
    "en": {
        "en-US": "English (US)",
        "en-GB": "English (GB)",
        "en-AU": "English (Australian)",
        "en-CA": "English (Canadian)",
        "en-NZ": "English (New Zealand)",
        "en-ZA": "English (South African)",
        "en": "English",
    },
    "zh": {"zh-CN": "Chinese"},
}


def dialects(language: str) -> dict[str, str]:
    """The names of a language's variants, by their codes."""
    return _DIALECTS.get(language, {language: language})


def choose_dialect(language: str, asked: str, preferred: Iterable[str]) -> dict[str, str]:
    """The name and code under which a model of `language` answers a request for the language `asked`."""
    names = dialects(language)
    default = next(iter(names))
    for wanted in [*preferred, default] if asked == "auto" else [asked]:
        first, _, region = wanted.replace("_", "-").partition("-")
        if language in (first.lower(), "generic"):
            code = f"{language}-{region.upper()}".rstrip("-")
            code = code if code in names else default
            return {"name": names[code], "code": code}
    raise InputError(f"language: {asked[:20]!r} is not served; use auto, {', '.join(names)}")
