"""The pages, in headless Chromium."""

import shutil

import pytest

playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
HTML = "<img src=x onerror=\"document.title='run'\"><b>bold</b>"

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs chromium on the PATH")


@pytest.fixture
def page(client):
    """A page that may complain of nothing, and ask only the server for anything."""
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)
        page = browser.new_page(permissions=["clipboard-read", "clipboard-write"])
        playwright.expect.set_options(timeout=30_000)
        urls, errors = [], []
        page.on("request", lambda request: urls.append(request.url))
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda message: "413" in message.text or errors.append(message.text))
        yield page
        browser.close()
    assert not errors
    assert all(url.startswith(client.url) for url in urls)


def test_a_writer_reviews_a_text_and_a_programmer_reads_the_docs(page, client):
    """One test, since a browser is slow to start."""
    page.goto(client.url)
    page.get_by_label("Your text").first.fill(f"🙂🙂 She go home.\n\n{HTML}\n\nHe owns dog and three ticket.")
    page.keyboard.press("Control+Enter")
    explanations = ['Use the "-s" form here', 'Add the article "a"', "Use the plural here"]
    expect(page.locator("#edits .explanation")).to_have_text(explanations)
    expect(page.locator("#result del")).to_have_text(["go", "", "ticket"])
    expect(page.locator("#result")).to_contain_text(HTML)
    assert (page.locator("img, b").count(), page.title()) == (0, "gector-d")

    for key in ["r", "ArrowUp", "a", "r", "a", "Enter"]:
        page.keyboard.press(key)
    expect(page.get_by_role("status")).to_have_text("Copied, with 2 of 3 suggestions accepted.")
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied == f"🙂🙂 She goes home.\n\n{HTML}\n\nHe owns dog and three tickets."

    page.get_by_role("button", name="Accept", exact=True).nth(1).click()
    page.get_by_role("button", name="Reject").last.click()
    page.get_by_role("button", name="Edit text").click()
    expect(page.locator("#text")).to_have_value(
        f"🙂🙂 She goes home.\n\n{HTML}\n\nHe owns a dog and three ticket."
    )

    page.locator("#text").fill("a" * 10_001)
    page.get_by_role("button", name="Check").click()
    expect(page.get_by_role("status")).to_contain_text("the limit is 10,000")
    expect(page.locator("#text")).to_have_value("a" * 10_001)

    page.get_by_role("link", name="API").click()
    expect(page.locator("section", has_text="POST /api/correct")).to_contain_text("Read the text as Markdown")
    expect(page.locator("section", has_text="POST /v2/check")).to_contain_text("disabledRules")
