"""The zip file of XML parts that a Word document is."""

import posixpath
import shutil
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from copy import copy
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from lxml import etree

from gector_d.formats.reader import ParseError

type Element = etree._Element

MOST_BYTES = 1_000_000_000
MOST_XML_BYTES = 100_000_000
MOST_TAGS = 4_000_000

_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"


class Package:
    """Nothing is unpacked past the size that the file states for it, so the limits are checked first."""

    def __init__(self, data: bytes) -> None:
        if data.startswith(_COMPOUND_FILE):
            raise ParseError("has a password or is in Word's old format; save it as a plain .docx")
        with _unpacking():
            self._zip = ZipFile(BytesIO(data))
        members = self._zip.infolist()
        if sum(member.file_size for member in members) > MOST_BYTES:
            raise ParseError(f"a Word document can unpack to at most {MOST_BYTES:,} bytes")
        if any(member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for member in members):
            raise ParseError("not a Word document: it is compressed in another way")
        self._members = {member.filename.lower(): member for member in members}
        if len(self._members) < len(members):
            raise ParseError("not a Word document: two of its parts have the same name")
        self._xml_bytes = self._tags = 0

    def related(self, part: str, kind: str) -> list[str]:
        """The parts of a `kind`, such as `footnotes`, that `part` refers to. The package itself is ""."""
        folder, name = posixpath.split(part)
        links = posixpath.join(folder, "_rels", f"{name}.rels")
        targets = (
            posixpath.normpath(posixpath.join("/", folder, link.get("Target", ""))).lstrip("/").lower()
            for link in (self.parse(links) if links in self._members else ())
            if link.get("Type", "").endswith(f"/{kind}")
        )
        return [target for target in dict.fromkeys(targets) if target in self._members]

    def parse(self, part: str) -> Element:
        self._xml_bytes += self._members[part].file_size
        with _unpacking(), self._zip.open(self._members[part]) as file:
            data = file.read(MOST_XML_BYTES if self._xml_bytes <= MOST_XML_BYTES else 0)
        self._tags += data.count(b"<")
        if self._xml_bytes > MOST_XML_BYTES or self._tags > MOST_TAGS:
            raise ParseError(
                f"a Word document can have {MOST_XML_BYTES:,} bytes of XML and {MOST_TAGS:,} tags"
            )
        try:
            root = etree.fromstring(data, etree.XMLParser(resolve_entities=False, no_network=True))
        except etree.XMLSyntaxError as error:
            raise ParseError(f"not a Word document: {part}: {error.msg}") from error
        if root.getroottree().docinfo.doctype:  # type: ignore[union-attr]
            raise ParseError(f"not a Word document: {part} has a DOCTYPE, which Word does not allow")
        return root

    def packed(self, changed: Mapping[str, Element]) -> bytes:
        """The package with the `changed` parts, and all others as they are."""
        packed = BytesIO()
        with _unpacking(), ZipFile(packed, "w") as new:
            new.comment = self._zip.comment
            for part, member in self._members.items():
                if part in changed:
                    tree = changed[part].getroottree()
                    new.writestr(copy(member), etree.tostring(tree, encoding="UTF-8", standalone=True))
                    continue
                with self._zip.open(member) as old, new.open(copy(member), "w") as file:
                    shutil.copyfileobj(old, file)
        return packed.getvalue()


@contextmanager
def _unpacking() -> Iterator[None]:
    try:
        yield
    except (BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        raise ParseError(f"not a Word document, or a damaged one: {error}") from error
