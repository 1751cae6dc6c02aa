"""The quiz's page and the check's report, in Chromium."""

import shutil

import pytest
from playwright.sync_api import sync_playwright

from seamline import Checked, Finding, InsertionQuestion, OrderingQuestion
from seamline.inputs.passages import ReadFile, Shelf, passage_of
from seamline.records.settings import Reading
from seamline.tool.check_report import report_page
from seamline.tool.quiz_sheets import as_page

BROWSER = next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
)
pytestmark = [pytest.mark.slow, pytest.mark.skipif(not BROWSER, reason="needs Chromium")]

HOSTILE = (
    """Tom & Ann wrote <script>document.title = "run"</script> and '</p><img src=x>' &amp; left."""
)
LONG = f"See https://example.org/{'long' * 40} now."
QUESTIONS = [
    InsertionQuestion("0", "insert", HOSTILE, ["", HOSTILE, LONG, "Three.", ""], 2, "easier"),
    OrderingQuestion("1", "order", [HOSTILE, "First.", LONG], [1, 0, 2], "harder"),
]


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


@pytest.mark.parametrize("make", [lambda: as_page(QUESTIONS), report], ids=["quiz", "report"])
def test_a_users_text_stays_text_and_fits_a_narrow_screen(opened, make):
    page = opened(make())
    assert page.inner_text("body").count(HOSTILE) >= 3
    assert (page.title() != "run", page.locator("img").count()) == (True, 0)
    assert page.evaluate("document.documentElement.scrollWidth") <= 340


def test_the_report_shows_the_paragraph_before_and_after(opened):
    before, after = opened(report()).locator("h3 + p").all_inner_texts()
    assert (before, after) == (f"One. {LONG} {HOSTILE}", f"{HOSTILE} One. {LONG}")


def test_a_pupil_answers_by_keyboard_alone_and_gets_a_mark(opened):
    page = opened(as_page(QUESTIONS))
    assert not page.locator(".result").first.is_visible()
    for key in [
        "Tab",
        "ArrowRight",
        "ArrowRight",
        "Enter",
        "Tab",
        "Tab",
        "Enter",
        "Tab",
        "Tab",
        "Tab",
        "Enter",
    ]:
        page.keyboard.press(key)
    assert page.inner_text("#mark") == "2 of 2 right"
    assert page.locator(".result").last.inner_text().endswith(f"First. {HOSTILE} {LONG}")


def test_wrong_answers_are_told_the_key_and_can_start_again(opened):
    page = opened(as_page(QUESTIONS))
    page.click("label:has-text('D')")
    page.get_by_label("Move C up").click()
    page.click("text=Mark my answers")
    verdicts = ["You chose D. The answer is C.", "You chose A C B. The answer is B A C."]
    assert (page.inner_text("#mark"), page.locator(".verdict").all_inner_texts()) == (
        "0 of 2 right",
        verdicts,
    )
    page.click("text=Start again")
    assert page.locator("li b").all_inner_texts() == ["A", "B", "C"]
    assert page.locator("input:checked").count() == 0


def test_a_printed_quiz_has_blanks_and_neither_buttons_nor_keys(opened):
    page = opened(as_page(QUESTIONS))
    page.emulate_media(media="print")
    assert [
        page.locator(f"{part}:visible").count() for part in ("button", ".result", ".blank")
    ] == [0, 0, 2]
