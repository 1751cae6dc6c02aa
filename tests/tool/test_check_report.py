"""The report of `check`, in Chromium."""

import pytest
from check_drafts import file_at, finding_in

from seamline import Checked, Finding
from seamline.inputs.passages import FileSet, ReadFile, passage_of
from seamline.records.settings import Reading
from seamline.tool.check_report import report_page

pytestmark = pytest.mark.slow

HOSTILE = (
    """Tom & Ann wrote <script>document.title = "run"</script> and '</p><img src=x>' &amp; left."""
)
LONG = f"See https://example.org/{'long' * 40} now."
MARKUP = "Cy wrote <script>document.title = 1</script> and <img src=x> there."
FILLER = "\n\n".join(["Go on. Stop. Wait."] * 30)
DRAFT = f"""# A <b>title</b>

- One item,
  on two lines
- Another

3. Third

{FILLER}

Ann came. Bob left. `{MARKUP}` Then Di ran. Ed sat. Fay swam.

Gus ate. Hal slept.
"""
# The contrast of an element's text with the nearest background, as WCAG defines it.
CONTRAST = """element => {
  const luminance = colour => colour.match(/[\\d.]+/g).slice(0, 3)
    .map(part => ((part / 255 + 0.055) / 1.055) ** 2.4)
    .reduce((sum, part, index) => sum + part * [0.2126, 0.7152, 0.0722][index], 0.05);
  let holder = element;
  while (getComputedStyle(holder).backgroundColor.startsWith('rgba')) holder = holder.parentElement;
  const pair = [getComputedStyle(element).color, getComputedStyle(holder).backgroundColor];
  return pair.map(luminance);
}"""


@pytest.fixture
def opened(browser, tmp_path):
    """Opens a report at a phone's width. It may not fail, or ask for another file."""
    path = tmp_path / "report.html"
    page, events = browser.new_page(viewport={"width": 340, "height": 640}), []
    page.on("pageerror", events.append)
    page.on("request", lambda request: events.append(request.url))

    def show(report):
        path.write_text(report, encoding="utf-8")
        page.goto(path.as_uri())
        return page

    yield show
    assert events == [path.as_uri()]


@pytest.fixture
def page(opened, tmp_path):
    """The report of DRAFT, with a move and a stray in one paragraph."""
    file = file_at(tmp_path / "a.md", DRAFT)
    findings = [finding_in(file, 30, 0, 30, 1), finding_in(file, 30, 4, 31, 1)]
    results = [
        Checked(passage.id, [], [item.finding for item in findings if item.passage is passage])
        for passage in file.passages
    ]
    return opened(report_page(FileSet([file]), results, "2 findings"))


@pytest.fixture
def hostile_page(opened):
    """A report with markup in its text, its file's name, its error and its summary."""
    passage = passage_of(0, {"sentences": ["One.", LONG, HOSTILE]}, Reading())
    checked = Checked(0, passage.sentences, [Finding(2, "move", 0, 0.9)])
    file_set = FileSet([ReadFile(HOSTILE, [passage.document], [passage])], errors=[HOSTILE])
    return opened(report_page(file_set, [checked], HOSTILE))


def test_a_users_text_stays_text_and_fits_a_narrow_screen(hostile_page):
    assert hostile_page.inner_text("body").count(HOSTILE) >= 3
    assert hostile_page.title() != "run"
    assert hostile_page.locator("img").count() == 0
    assert hostile_page.evaluate("document.documentElement.scrollWidth") <= 340


def test_the_report_shows_the_paragraph_before_and_after(hostile_page):
    before, after = hostile_page.locator("h3 + p").all_inner_texts()
    assert (before, after) == (f"One. {LONG} {HOSTILE}", f"{HOSTILE} One. {LONG}")


def test_it_opens_with_a_list_of_findings_that_lead_to_their_places(page):
    assert page.locator("nav a").all_inner_texts() == ["Ann came.", "Fay swam."]
    assert page.locator("#finding-2").bounding_box()["y"] > 640
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    assert page.inner_text(":target").endswith("Fay swam.")
    assert 0 <= page.locator(":target").bounding_box()["y"] < 640


def test_two_findings_in_a_paragraph_have_their_own_numbers_and_mends(page):
    assert page.locator("mark .number").all_inner_texts() == ["1", "2"]
    move, stray = page.locator(".finding h3 + p").all_inner_texts()
    assert move.startswith("Bob left. Ann came. Cy wrote")
    assert stray == "Gus ate. Fay swam. Hal slept."
    assert page.inner_text("p:has(a.home)") == "Gus ate. finding 2 may go here Hal slept."


def test_headings_and_lists_are_such_and_the_writers_text_stays_text(page):
    assert page.get_by_role("heading", name="A title").count() == 1
    assert page.locator("main ul li").all_inner_texts() == ["One item, on two lines", "Another"]
    assert page.inner_text("main ol[start='3']") == "Third"
    assert MARKUP in page.inner_text("main")
    assert page.locator("main img, main script").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= 340


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_it_follows_the_theme_and_can_be_read_in_it(page, theme):
    page.emulate_media(color_scheme=theme)
    text, background = page.locator("h1").evaluate(CONTRAST)
    assert (text > background) == (theme == "dark")
    for selector in ("h1", "nav a", "mark", "mark.after", "ul.left", ".number", "a.home"):
        luminances = page.locator(selector).first.evaluate(CONTRAST)
        assert max(luminances) / min(luminances) >= 4.5, selector
