"""The pages, in each of headless Chromium and Firefox that is installed."""

import re
import shutil
from io import BytesIO

import docx
import pytest
from scripted import Scripted

from gector_d.server.batches import SharedCorrector
from gector_d.server.service import Service

playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect

CHROMIUM = {
    "executable_path": shutil.which("chromium") or shutil.which("chromium-browser"),
    "args": [
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-gpu",
        "--disable-quic",
        "--no-proxy-server",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    ],
}
FIREFOX = {
    "executable_path": shutil.which("firefox"),
    "channel": "moz-firefox",  # the stock browser, over WebDriver BiDi
    "firefox_user_prefs": {"network.dns.disabled": True, "network.proxy.type": 0},
}
HTML = "<img src=x onerror=\"document.title='run'\"><b>bold</b>"
TEXT = "🙂🙂 She go home. He owns dog and three ticket."


@pytest.fixture(scope="module")
def downloads(tmp_path_factory):
    return tmp_path_factory.mktemp("downloads")


@pytest.fixture(scope="module", params=["chromium", "firefox"])
def tab(request, downloads):
    options = {"chromium": CHROMIUM, "firefox": FIREFOX | {"downloads_path": downloads}}[request.param]
    if not options["executable_path"]:
        pytest.skip(f"needs {request.param} on the PATH")
    expect.set_options(timeout=30_000)
    with playwright.sync_playwright() as driver, getattr(driver, request.param).launch(**options) as browser:
        try:
            page = browser.new_page(has_touch=True)
        except playwright.Error as error:
            if "unknown command" not in error.message:
                raise
            pytest.skip(f"this playwright cannot drive this {request.param}")
        yield page


@pytest.fixture
def page(tab, client):
    """An empty editor that may throw nothing, and ask only the server for anything."""
    urls, errors = [], []
    tab.on("request", lambda request: urls.append(request.url))
    tab.on("pageerror", lambda error: errors.append(error))
    tab.set_viewport_size({"width": 1100, "height": 700})
    tab.goto(client.url)
    yield tab
    tab.goto(f"{client.url}/docs")  # where no late answer can store a draft again
    tab.evaluate("sessionStorage.clear()")
    assert not errors
    assert all(url.removeprefix("blob:").startswith((client.url, "data:")) for url in urls)


def button(page, name, card=None):
    within = page.locator(".tools, #bar") if card is None else page.locator("#cards li").nth(card)
    return within.get_by_role("button", name=name, exact=True)


def write(page, text, status):
    """Replace the text at one stroke. In Firefox, `fill` would type it key by key."""
    insert = "(box, text) => { box.focus(); box.select(); document.execCommand('insertText', false, text); }"
    page.get_by_role("textbox").evaluate(insert, text)
    says(page, status)


def says(page, status):
    expect(page.get_by_role("status")).to_contain_text(status)


def holds(page, text):
    expect(page.get_by_role("textbox")).to_have_value(text)


@pytest.fixture
def save(page, downloads):
    """Press Save, and give the file's name and bytes."""

    def in_chromium():
        with page.expect_download() as saving:
            button(page, "Save").click()
        return saving.value.suggested_filename, saving.value.path().read_bytes()

    def in_firefox():  # which does not tell playwright of its downloads
        button(page, "Save").click()
        for _ in range(300):
            page.wait_for_timeout(100)
            if len(files := list(downloads.iterdir())) == 1 and (content := files[0].read_bytes()):
                files[0].unlink()
                return files[0].name, content
        pytest.fail("nothing was downloaded")

    return in_firefox if page.context.browser.browser_type.name == "firefox" else in_chromium


def clipboard(page, text=None):
    """Put `text` on the clipboard, or read what is there, by the keys that a user would press."""
    event = "paste" if text is None else "copy"
    page.evaluate(
        """([type, text]) => addEventListener(type, (event) => {
            event.preventDefault();
            event.stopPropagation();
            if (text) event.clipboardData.setData("text/plain", text);
            window.pasted = event.clipboardData.getData("text/plain");
        }, { capture: true, once: true })""",
        [event, text],
    )
    page.get_by_role("textbox").press("Control+v" if text is None else "Control+c")
    return page.evaluate("window.pasted")


def test_text_and_decisions_outlive_a_reload_and_the_link_until_they_are_cleared(page):
    write(page, TEXT, "3 suggestions.")
    expect(page.locator("mark")).to_have_text(["go", "", "ticket"])
    button(page, "Accept", 0).click()
    button(page, "Reject", 2).click()
    page.reload()
    page.get_by_role("link", name="API").click()
    example = page.locator("section", has_text="POST /api/correct")
    example.get_by_role("button", name="Run it").click()
    expect(example).to_contain_text(re.compile(r"curl '.*/api/correct'.*She goes to \*school\*", re.S))
    page.go_back()
    says(page, "1 suggestion, 1 accepted, 1 rejected.")
    holds(page, TEXT.replace("go", "goes"))
    button(page, "Undo", 0).click()
    holds(page, TEXT)
    button(page, "Clear").click()
    assert page.evaluate("sessionStorage.length") == 0
    holds(page, "")


def test_typing_decides_nothing_and_keeps_its_place_and_rejections(page):
    write(page, TEXT, "3 suggestions.")
    button(page, "Reject", 0).click()
    page.keyboard.type("ar")
    says(page, "2 suggestions, 1 rejected.")
    page.get_by_role("textbox").press("Control+Home")
    page.keyboard.type("So ")
    holds(page, f"So {TEXT}")
    says(page, "2 suggestions, 1 rejected.")
    write(page, f"{HTML} We go now. {TEXT} Bye.", "3 suggestions, 1 rejected.")
    assert (page.locator("img, b").count(), page.title()) == (0, "gector-d")
    button(page, "Accept all").click()
    holds(page, f"{HTML} We goes now. 🙂🙂 She go home. He owns a dog and three tickets. Bye.")
    page.keyboard.press("Control+z")
    holds(page, f"{HTML} We go now. {TEXT} Bye.")
    write(page, "Das ist gut.", "No suggestions. It reads only English")


def test_a_tap_in_a_narrow_window_does_what_it_hit(page):
    can_tap = page.context.browser.browser_type.name == "chromium"
    page.set_viewport_size({"width": 360, "height": 640})
    write(page, "".join(f"She go home. It is day {day}.\n\n" for day in range(30)), "30 suggestions.")
    for card, name in [(29, "Reject"), (15, "Accept"), (1, "Accept")]:
        target = button(page, name, card)
        target.scroll_into_view_if_needed()
        box = page.locator("#cards li").nth(card).bounding_box()
        target.tap() if can_tap and card != 15 else target.click(delay=50)
        assert page.locator("#cards li").nth(card).bounding_box() == box
        expect(page.locator("mark").nth(card)).to_be_in_viewport()
    says(page, "27 suggestions, 2 accepted, 1 rejected.")
    expect(page.get_by_role("status")).to_be_in_viewport()
    sizes = "() => ['text', 'marks'].map((id) => document.getElementById(id).scrollHeight)"
    assert len(set(page.evaluate(sizes))) == 1


def test_pasted_markdown_keeps_its_code_and_line_ends_by_every_way_of_copying(page):
    text = "She go home.\r\n\r\n```\r\nShe go home.\r\n```\n"
    write(page, "x", "No suggestions")
    page.keyboard.press("Control+a")
    clipboard(page, text)
    page.keyboard.press("Control+v")
    says(page, "1 suggestion.")
    page.keyboard.press("Control+a")
    page.keyboard.press("Control+c")
    assert clipboard(page) == text

    button(page, "Accept all").click()
    button(page, "Copy").click()
    says(page, "Copied.")
    assert clipboard(page) == text.replace("go", "goes", 1)

    page.evaluate("delete Navigator.prototype.clipboard")  # as on a page that is neither local nor HTTPS
    button(page, "Undo").click()
    button(page, "Copy").click()
    says(page, "Copied.")
    assert clipboard(page) == text

    page.evaluate("document.execCommand = () => false")
    button(page, "Copy").click()
    says(page, "The text is selected. Press Ctrl+C")
    assert page.get_by_role("textbox").evaluate("(box) => box.selectionEnd - box.selectionStart") == 35


def test_a_file_is_saved_as_it_was_but_for_its_edits(page, save, tmp_path):
    path = tmp_path / "notes.md"
    path.write_bytes("\ufeff    She go.\r\n\r\nShe go home.\r\n".encode())
    page.locator("#file").set_input_files(path)
    button(page, "Accept all").click()
    page.get_by_role("textbox").press("Control+End")
    page.keyboard.type("Bye.\n")
    name, copy = save()
    assert name == "notes.md"
    assert copy.decode() == "\ufeff    She go.\r\n\r\nShe goes home.\r\nBye.\r\n"

    path.write_bytes("She go home.".encode("utf-16"))
    page.locator("#file").set_input_files(path)
    says(page, "notes.md:1: not UTF-8 text")
    holds(page, "    She go.\n\nShe goes home.\nBye.\n")


def test_only_the_chosen_columns_of_a_table_are_checked_and_a_cell_is_quoted_as_needed(page, save, tmp_path):
    text = "\ufeffid,note,by\r\n1,However we left.,She go home.\r\n2,He go home.,cy\r\n"
    (path := tmp_path / "a.csv").write_bytes(text.encode())
    page.locator("#file").set_input_files(path)
    says(page, "Choose what to check")
    page.get_by_role("checkbox", name="note").check()
    says(page, "2 suggestions.")
    button(page, "Accept", 0).click()
    assert save()[1].decode() == text.replace("However we left.", '"However, we left."')


def test_a_word_document_is_saved_with_tracked_changes_even_after_a_reload(page, save, tmp_path):
    document = docx.Document()
    document.add_paragraph(TEXT)
    document.save(path := tmp_path / "a.docx")
    page.locator("#file").set_input_files(path)
    button(page, "Accept", 2).click()
    expect(page.get_by_role("textbox")).not_to_be_editable()
    page.reload()
    body = docx.Document(BytesIO(save()[1])).element
    assert [body.xpath(f"//w:{name}//text()") for name in ("del", "ins")] == [["ticket"], ["tickets"]]

    page.evaluate("sessionStorage.removeItem('gector-d: original')")  # as if it had been too large
    page.reload()
    button(page, "Save").click()
    says(page, "Open a.docx again")
    page.locator("#file").set_input_files(path)
    says(page, "2 suggestions, 1 accepted.")
    assert docx.Document(BytesIO(save()[1])).element.xpath("//w:ins//text()") == ["tickets"]


def test_a_learner_gets_more_style(page, monkeypatch):
    quiet = SharedCorrector(Scripted({}))
    monkeypatch.setattr(Service, "corrector_for", lambda self, learner: self.corrector if learner else quiet)
    write(page, TEXT, "No suggestions")
    page.get_by_role("checkbox", name="I am a learner").check()
    says(page, "3 suggestions.")


def test_a_check_can_be_cancelled_and_says_why_it_failed(page):
    write(page, "a" * 10_001, "the limit is 10,000")
    page.evaluate("""() => {
        window.real = fetch;
        window.fetch = (_, { signal }) => new Promise((_, reject) => (signal.onabort = reject));
    }""")
    write(page, TEXT, "Checking…")
    page.keyboard.press("Control+Enter")
    button(page, "Cancel").click()
    says(page, "The check was cancelled.")
    page.evaluate(
        "() => { const real = AbortSignal.timeout; AbortSignal.timeout = () => real.call(AbortSignal, 1); }"
    )
    button(page, "Check").click()
    says(page, "the server took too long")
    page.evaluate(
        "() => { AbortSignal.timeout = () => new AbortController().signal; fetch = () => Promise.reject(); }"
    )
    button(page, "Try again").click()
    says(page, "the server does not answer")
    page.evaluate("() => { fetch = real; }")
    button(page, "Try again").click()
    says(page, "3 suggestions.")
