"""MkDocs hooks that bring the Markdown files from outside docs/ into the site.

Every link is written to work in the repository. Here it is turned into the matching link of the site.
"""

import os
import re
from pathlib import Path

from mkdocs.structure.files import File

ROOT = Path(__file__).resolve().parent.parent
DOCS = ROOT / "docs"
PLACES = {
    ROOT / "README.md": DOCS / "index.md",
    ROOT / "CHANGELOG.md": DOCS / "changelog.md",
    ROOT / "LICENSE": DOCS / "LICENSE.txt",
    ROOT / "data/README.md": DOCS / "reference/sample-corpora.md",
    ROOT / "gector_d/bundled/README.md": DOCS / "results/bundled-model.md",
}
LINK = re.compile(r"(?<=\]\()[^)#:\s]+(?=[)#])")


def on_files(files, config):
    for source, place in PLACES.items():
        files.append(File.generated(config, place.relative_to(DOCS).as_posix(), abs_src_path=str(source)))
    return files


def on_page_markdown(markdown, page, **_):
    folder = Path(page.file.abs_src_path).parent

    def relink(match):
        target = (folder / match[0]).resolve()
        if not target.exists():  # an example, or a broken link that MkDocs will report
            return match[0]
        return Path(os.path.relpath(PLACES.get(target, target), (DOCS / page.file.src_uri).parent)).as_posix()

    return LINK.sub(relink, markdown)
