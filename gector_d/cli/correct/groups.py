"""Letting a command take its options in groups."""

from collections.abc import Callable
from dataclasses import is_dataclass
from functools import wraps
from inspect import Parameter, Signature, signature
from typing import Any


def with_groups(command: Callable[..., None]) -> Callable[..., None]:
    """Show Typer each parameter that is a dataclass as its fields, and gather their values for `command`."""
    parameters = signature(command).parameters
    groups: dict[str, Any] = {
        name: each.annotation for name, each in parameters.items() if is_dataclass(each.annotation)
    }
    members = {name: signature(group).parameters for name, group in groups.items()}
    flat = [
        member.replace(kind=Parameter.KEYWORD_ONLY)
        for name, parameter in parameters.items()
        for member in members.get(name, {name: parameter}).values()
    ]

    @wraps(command)
    def gathering(**values: Any) -> None:
        for name, group in groups.items():
            values[name] = group(**{key: values.pop(key) for key in members[name]})
        command(**values)

    gathering.__signature__ = Signature(flat)  # type: ignore[attr-defined]
    gathering.__annotations__ = {each.name: each.annotation for each in flat}
    return gathering
