import io
import re
import zipfile
from pathlib import Path

import docx
import pytest
from lxml import etree
from scripted import Wild

from gector_d import Corrector
from gector_d.formats.word.reader import Word

W = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def r(text, style=""):
    return f'<w:r><w:rPr>{style}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def package(body, notes="", before="", **more):
    """A .docx whose one paragraph holds `body`."""
    link = f'<Relationships><Relationship Type="{LINKS}/%s" Target="%s"/></Relationships>'
    parts = {
        "_rels/.rels": link % ("officeDocument", "/word/main.xml"),
        "word/_rels/main.xml.rels": link % ("footnotes", "notes.xml"),
        "word/main.xml": f'{before}<w:document xmlns:w="{W}"><w:body><w:p>{body}</w:p></w:body></w:document>',
        "word/notes.xml": f'<w:footnotes xmlns:w="{W}"><w:p>{notes}</w:p></w:footnotes>',
    }
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as file:
        for name, text in (parts | more).items():
            file.writestr(name, text)
    return data.getvalue()


def parts(data):
    with zipfile.ZipFile(io.BytesIO(data)) as file:
        return {name: file.read(name) for name in file.namelist()}


def shown(data, part="word/main.xml"):
    """A part's text, with bold as *a*, deletions as [a] and insertions as {a}."""

    def show(element):
        name, inside = etree.QName(element).localname, (element.text or "") + "".join(map(show, element))
        bold = name == "r" and element.find(f"{{{W}}}rPr/{{{W}}}b") is not None
        return {"del": "[%s]", "ins": "{%s}", "tab": "\t%s"}.get(name, "*%s*" if bold else "%s") % inside

    return show(etree.fromstring(parts(data)[part]))


THEIRS = '<w:{0} w:id="7" w:author="A">{1}</w:{0}>'
FIELD = '<w:r><w:fldChar w:fldCharType="begin"/></w:r>{}<w:r><w:fldChar w:fldCharType="end"/></w:r>'


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (r("She go very far &amp; he go."), "She [go]{goes} [very ]far & he [go]{goes}."),
        (r("She ") + r("g", "<w:b/>") + r("o home."), "She [*g*][o]{*goes*} home."),
        ("<w:r><w:t>A.</w:t><w:tab/><w:t>He go</w:t><w:tab/></w:r>", "A.\tHe [go]{goes}\t"),
        (r("She ") + f"<w:hyperlink>{r('go')}</w:hyperlink>" + r(" up."), "She [go]{goes} up."),
        (THEIRS.format("ins", r("She go home.")), "{She [go]}{goes}{ home.}"),
        (r("She ") + THEIRS.format("del", r("go ")) + r("is here."), "She [go ]is here."),
        (r("See ") + FIELD.format(r("He go")) + r(" and it go."), "See He go and it [go]{goes}."),
        (r("Type ") + r("go", '<w:rFonts w:ascii="Consolas"/>') + r(" now."), "Type go now."),
        (r("She go.", "<w:noProof/>") + r(" He go.", "<w:vanish/>"), "She go. He go."),
    ],
)
def test_edits_become_tracked_changes(run, tree, body, expected):
    tree({"a.docx": package(body)})
    assert run("correct", "a.docx", "-o", "b.docx") == (0, "", "")
    assert shown(Path("b.docx").read_bytes()) == expected
    assert run("correct", "b.docx", "--check").status == 0


def test_all_else_in_the_package_stays(run, tree):
    document = docx.Document()
    document.add_heading("Its late")
    document.add_paragraph("She go home.", style="List Bullet")
    document.add_table(1, 1).cell(0, 0).text = "He go out."
    document.save("a.docx")
    tree({"~$a.docx": b"\1"})
    before = parts(Path("a.docx").read_bytes())
    assert [line[:10] for line in run("correct", ".").out.splitlines()] == [
        "a.docx:1:1",
        "a.docx:2:5",
        "a.docx:3:4",
    ]
    assert run("correct", "a.docx").out == "It's late\nShe goes home.\nHe goes out.\n"
    assert run("correct", "a.docx", "--interactive", stdin=b"n\ny\nn\n").status == 0
    after = parts(Path("a.docx").read_bytes())
    assert [name for name in after if after[name] != before[name]] == ["word/document.xml"]
    assert list(after) == list(before)
    assert shown(Path("a.docx").read_bytes(), "word/document.xml") == "Its lateShe [go]{goes} home.He go out."
    assert docx.Document("a.docx").paragraphs[1].style.name == "List Bullet"


def test_notes_are_corrected_in_place(run, tree):
    tree({"a.docx": (before := package(r("Fine."), r("She go home.")))})
    assert run("correct", "a.docx", "--in-place") == (0, "", "a.docx: 1 edit\n")
    after = Path("a.docx").read_bytes()
    assert shown(after, "word/notes.xml") == "She [go]{goes} home."
    assert parts(after)["word/main.xml"] == parts(before)["word/main.xml"]


def test_any_edits_can_be_accepted_or_rejected():
    body = r("The old do") + r("g was ", "<w:b/>") + "<w:r><w:t>in a</w:t><w:tab/><w:t>big</w:t></w:r>"
    data = package((body + r(" ") + r("x", '<w:rFonts w:ascii="Courier"/>') + r(" house, at last. ")) * 3)
    made = 0
    for seed in range(30):
        document = Word(data)
        model = Wild(seed, ["a", "cat", ",", "<"])
        result = Corrector(model, guards=False, thresholds={"rounds": 1}).correct(document)
        tracked = document.tracked(result.edits)
        made += len(result.edits)
        assert Word(tracked).source == result.text
        assert re.sub(r"{.*?}|[]*[]", "", shown(tracked)) == shown(data).replace("*", "")
        ids = re.findall(rb'w:id="(\d+)"', parts(tracked)["word/main.xml"])
        assert len(ids) == len(set(ids))
    assert made > 30


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"She go home.", "not a Word document"),
        (package(r("She go."))[:-30], "not a Word document"),
        (package("<w:r>"), "not a Word document: word/main.xml"),
        (package("", **{"_rels/.rels": "<a/>"}), "it has no body"),
        (b"\xd0\xcf\x11\xe0", "has a password"),
        (package(r("&e;"), before='<!DOCTYPE a [<!ENTITY e SYSTEM "secret.txt">]>'), "DOCTYPE"),
        (package("", big="0" * 200_000), "can unpack to at most"),
        (package(r(" " * 50_000)), "bytes of XML"),
    ],
    ids=range(8),
)
def test_a_bad_document_is_named_and_the_rest_go_on(run, tree, monkeypatch, data, cause):
    monkeypatch.setattr("gector_d.formats.word.package.MOST_BYTES", 100_000)
    monkeypatch.setattr("gector_d.formats.word.package.MOST_XML_BYTES", 10_000)
    tree({"a.docx": data, "b.docx": package(r("She go.")), "secret.txt": "Private"})
    status, out, err = run("correct", "a.docx", "-o", "out.docx")
    assert (status, out, err.count("\n"), Path("out.docx").exists()) == (2, "", 1, False)
    assert err.startswith("gector-d: a.docx: ") and cause in err
    assert run("correct", ".", "--in-place").status == 2
    assert (Path("a.docx").read_bytes(), shown(Path("b.docx").read_bytes())) == (data, "She [go]{goes}.")


@pytest.mark.parametrize("arguments", ["a.txt", "a.docx a.txt", "a.docx --format jsonl", "a.docx --check"])
def test_nothing_else_is_written_under_the_name_of_a_document(run, tree, arguments):
    tree({"a.txt": "She go.", "a.docx": package(r("She go."))})
    assert (run("correct", *arguments.split(), "-o", "b.docx").status, Path("b.docx").exists()) == (2, False)
