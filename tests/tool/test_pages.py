"""The check's report, in Chromium."""

import shutil

import pytest
from playwright.sync_api import sync_playwright

from seamline import Checked, Finding
from seamline.inputs.passages import ReadFile, Shelf, passage_of
from seamline.records.settings import Reading
from seamline.tool.check_report import report_page

BROWSER = next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
)
pytestmark = [pytest.mark.slow, pytest.mark.skipif(not BROWSER, reason="needs Chromium")]

HOSTILE = (
    """Tom & Ann wrote <script>document.title = "run"</script> and '</p><img src=x>' &amp; left."""
)
LONG = f"See https://example.org/{'long' * 40} now."


def report():
    passage = passage_of(0, {"sentences": ["One.", LONG, HOSTILE]}, Reading())
    checked = Checked(0, passage.sentences, [Finding(2, "move", 0, 0.9)])
    shelf = Shelf([ReadFile(HOSTILE, [passage.document], [passage])], errors=[HOSTILE])
    return report_page(shelf, [checked], HOSTILE)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=BROWSER)


@pytest.fixture
def opened(browser, tmp_path):
    """On a phone's width. No page may fail, or ask for another file."""
    page, events = browser.new_page(viewport={"width": 340, "height": 640}), []
    page.on("pageerror", events.append)
    page.on("request", lambda request: events.append(request.url))

    def show(content):
        (tmp_path / "page.html").write_text(content, encoding="utf-8")
        page.goto((tmp_path / "page.html").as_uri())
        return page

    yield show
    assert events == [(tmp_path / "page.html").as_uri()]


def test_a_users_text_stays_text_and_fits_a_narrow_screen(opened):
    page = opened(report())
    assert page.inner_text("body").count(HOSTILE) >= 3
    assert (page.title() != "run", page.locator("img").count()) == (True, 0)
    assert page.evaluate("document.documentElement.scrollWidth") <= 340


def test_the_report_shows_the_paragraph_before_and_after(opened):
    before, after = opened(report()).locator("h3 + p").all_inner_texts()
    assert (before, after) == (f"One. {LONG} {HOSTILE}", f"{HOSTILE} One. {LONG}")
