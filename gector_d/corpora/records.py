"""Corpora whose values have names and types: JSON, JSON Lines and Parquet."""

import json
import math
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any

from gector_d.corpora.columns import Columns
from gector_d.corpora.tables import HEAD, Row, named_layout
from gector_d.errors import InputError, needs_extra
from gector_d.files import read_lines

_HALF_A_CHARACTER = re.compile("[\ud800-\udfff]")  # JSON can escape these, but UTF-8 cannot hold them


def read_json_lines(path: Path, columns: Columns) -> Iterator[Row]:
    lines = enumerate(read_lines(path), 1)
    return _rows(
        ((number, _parse(line, path, number)) for number, line in lines if line.strip()), columns, path
    )


def load_json(path: Path) -> Any:
    """The whole file, or None if it is really JSON Lines."""
    first = list(islice(filter(str.strip, read_lines(path)), 2))
    if len(first) == 2 and re.fullmatch(r"\s*(\{.*\}|\[.*\])\s*", first[0]):
        return None
    return _parse("\n".join(read_lines(path)), path, 1) if first else []


def json_rows(content: Any, columns: Columns, path: Path) -> Iterator[Row]:
    """The rows of what `load_json` gave. A row's `line` is its place among them."""
    if content is None:
        return read_json_lines(path, columns)
    return _rows(enumerate(_records(content, path), 1), columns, path)


def read_parquet(path: Path, columns: Columns) -> Iterator[Row]:
    with needs_extra("parquet"):
        from pyarrow import ArrowException, parquet
    try:
        with path.open("rb") as file:  # given a name, pyarrow would take some for addresses
            table = parquet.ParquetFile(file)
            names = table.schema_arrow.names
            layout = named_layout(names, columns, path)
            wanted = [names[index] for index in (layout.source, *layout.targets)]
            records = (
                each for batch in table.iter_batches(4096, columns=wanted) for each in batch.to_pylist()
            )
            for number, record in enumerate(records, 1):
                yield _row(number, [record[name] for name in wanted], path)
    except (OSError, ArrowException) as error:
        cause = getattr(error, "strerror", None) or f"not Parquet: {error}".splitlines()[0]
        raise InputError(f"{path}: {cause}") from error


def _parse(text: str, path: Path, line: int) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise InputError(f"{path}:{line + error.lineno - 1}: not JSON: {error.msg}") from error
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path}:{line}: has a number too long or a value too deeply nested") from error


def _records(content: Any, path: Path) -> Iterable[Any]:
    """A list of records, which may be inside an object, be keyed by id, or be stored by column."""
    if not isinstance(content, dict):
        return content if isinstance(content, list) else [content]
    if isinstance(content.get("columns"), list) and isinstance(content.get("data"), list):  # pandas' "split"
        return [dict(zip(map(str, content["columns"]), _list(row), strict=False)) for row in content["data"]]
    lists = [key for key, value in content.items() if isinstance(value, list)]
    tables = [key for key in lists if content[key] and isinstance(content[key][0], dict)]
    if len(tables) > 1:
        raise InputError(
            f"{path}: holds several lists of pairs ({', '.join(tables)}); give each its own file"
        )
    if tables:
        return _list(content[tables[0]])
    if content and len(lists) == len(content):
        if len({len(each) for each in content.values()}) > 1:
            raise InputError(f"{path}: its lists ({', '.join(lists)}) differ in length")
        content = {key: dict(enumerate(value)) for key, value in content.items()}
    if not all(isinstance(value, dict) for value in content.values()):
        return [content]
    ids = dict.fromkeys(key for value in content.values() for key in value)
    if not all(str(key).isdigit() for key in ids):
        return list(content.values())
    return ({name: column.get(key) for name, column in content.items()} for key in ids)


def _rows(records: Iterator[tuple[int, Any]], columns: Columns, path: Path) -> Iterator[Row]:
    head = list(islice(records, HEAD))
    if not head:
        return
    names = list(dict.fromkeys(key for _, each in head if isinstance(each, dict) for key in each))
    keys = []
    if names:
        layout = named_layout(names, columns, path)
        keys = [names[index] for index in (layout.source, *layout.targets)]
    for number, record in chain(head, records):
        if keys and isinstance(record, dict):
            yield _row(number, [record.get(key) for key in keys], path)
        elif not keys and isinstance(record, list) and len(record) == 2:
            yield _row(number, record, path)
        else:
            raise InputError(f"{path}:{number}: expected a source and its correction, not {record!r:.40}")


def _row(number: int, values: list[Any], path: Path) -> Row:
    """A list is of corrections, unless the source is a list of tokens."""
    source, *targets = values
    if not isinstance(source, list):
        targets = [each for target in targets for each in _list(target)]
    texts = [_text(each, f"{path}:{number}") for each in (source, *targets)]
    return Row(number, texts[0], texts[1:] if texts[0] or source == "" else [])


def _text(value: Any, where: str) -> str:
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return ""
    parts = _list(value)
    if not all(type(part) in (str, int) for part in parts):
        raise InputError(f"{where}: expected text, not {value!r:.40}")
    text = " ".join(map(str, parts))
    if _HALF_A_CHARACTER.search(text):
        raise InputError(f"{where}: has half of a character, a lone surrogate")
    return text


def _list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]
