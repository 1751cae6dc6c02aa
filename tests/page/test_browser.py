"""The local page in Chromium, with the real server and models."""

import io
import json
import re
import zipfile
from dataclasses import asdict

import docx
import pytest
from playwright.sync_api import expect
from support import prose

from seamline.lessons.judged import JudgedQuestion
from seamline.lessons.questions import OrderingQuestion
from seamline.page.lesson import shown
from seamline.page.uploads import MOST_BYTES
from seamline.runtime.paths import ROOT

pytestmark = pytest.mark.slow

PATIENCE = 300_000  # milliseconds, since the models may have to be downloaded
MARKUP = "<img src=x onerror=alert(1)> & <b>bold</b>"
PASTED = ROOT / "tests/data/pasted"
GLACIER, PAPER, DOG, CLOCKS = prose()
BLOCKS = (ROOT / "tests/data/lessons/article.md").read_text().split("\n\n")
# Its title, and four paragraphs in which each sentence leans on the one before.
ARTICLE = "\n\n".join(BLOCKS[index] for index in (0, 3, 4, 7, 8))
MISPLACED = [[PAPER[i] for i in (0, 2, 3, 1, 4)], [CLOCKS[i] for i in (0, 2, 3, 1, 4)]]


class Tab:
    def __init__(self, context, server, job):
        self.page = context.new_page()
        self.page.goto(f"{server.address}/#{job}")
        self.job = self.page.locator(f"[data-job={job}]")
        self.text, self.error = self.job.locator("textarea"), self.job.locator("form .error")
        expect(self.job).to_be_visible()

    def __call__(self, selector):
        return self.job.locator(selector)

    def button(self, name):
        return self.job.get_by_role("button", name=name, exact=True)

    def press(self, name):
        self.button(name).press("Enter")

    def start(self, text=None):
        if text is not None:
            self.text.fill(text)
        self(".start").press("Enter")
        return self

    def finish(self):
        expect(self(".working")).to_be_hidden(timeout=PATIENCE)

    def reload(self):
        self.page.reload()
        expect(self.job).to_be_visible()

    def choose(self, name, content):
        file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
        self.job.get_by_label("Choose a file").set_input_files(file)

    def download(self, name):
        with self.page.expect_download() as download:
            self.press(name)
        return download.value.suggested_filename, download.value.path().read_bytes()

    def assert_is_usable(self):
        """In a narrow window, with a name for each control and no element of the user's."""
        self.page.set_viewport_size({"width": 320, "height": 600})
        assert self.page.evaluate("document.documentElement.scrollWidth") <= 320
        controls = r"- (?:button|textbox|checkbox|radio|progressbar)\b(.*)"
        names = re.findall(controls, self.job.aria_snapshot())
        assert len(names) > 3
        assert all(name.startswith(' "') for name in names)
        assert not self("img").count()


@pytest.fixture
def open_tab(browser, server):
    """The tabs of one test share their storage. None may fail, or ask another host for anything."""
    context, faults, addresses = browser.new_context(), [], []
    context.on("weberror", lambda fault: faults.append(fault.error))
    context.on("request", lambda request: addresses.append(request.url))
    yield lambda job: Tab(context, server, job)
    context.close()
    assert faults == []
    assert all(address.removeprefix("blob:").startswith(server.address) for address in addresses)


def test_a_lesson_from_paste_to_files(open_tab):
    tab, other = open_tab("lesson"), open_tab("lesson")
    other.start("Too short. Really.")
    expect(other.error).to_contain_text("A question needs 4 sentences in a row")

    tab.job.get_by_label("Fill the gaps").uncheck()
    tab.start(ARTICLE)
    cards = tab("#kept article")
    expect(cards.first).to_be_visible(timeout=PATIENCE)
    tab.job.get_by_label("Title").fill(MARKUP)
    first = cards.first.locator(".restored").text_content()
    tab.reload()
    tab.finish()
    expect(tab(".unfinished")).to_be_hidden()
    found = cards.locator(".restored").all_text_contents()
    assert len(found) == len(set(found)) > 1
    assert found[0] == first

    tab.press("Move question 2 up")
    expect(tab.button("Move question 1 down")).to_be_focused()
    tab.press("Drop question 2")
    tab.reload()
    assert cards.locator(".restored").all_text_contents() == [found[1], *found[2:]]
    dropped = tab("#dropped article > p").all_text_contents()
    tab.press("Find another question")
    tab.finish()
    assert cards.count() == len(found) or "No other" in tab("#no-more").inner_text()
    assert cards.last.locator("> p").all_text_contents() != dropped

    name, worksheet = tab.download("Word worksheet")
    text = "\n".join(line.text for line in docx.Document(io.BytesIO(worksheet)).paragraphs)
    assert name == "img src x onerror alert 1 b bold b.docx"
    assert MARKUP in text
    keys = [key.removeprefix("Key: ") for key in cards.locator(".key").all_inner_texts()]
    assert re.findall(r"^\d\.\s([A-E](?: [A-E])*)\b", text, re.M) == keys
    assert b"&lt;img src=x" in tab.download("Pupil's page")[1]
    assert tab.download("Moodle XML")[1].count(b"<questiontext") == len(keys)
    assert "imsmanifest.xml" in zipfile.ZipFile(io.BytesIO(tab.download("QTI")[1])).namelist()
    tab.assert_is_usable()
    other.reload()
    expect(other.text).to_have_value("Too short. Really.")
    expect(other(".outcome")).to_be_hidden()


def test_a_doubtful_question_stands_apart_until_it_is_added(open_tab):
    """The server's reply is made here, since no text is sure to give a doubtful question."""
    events = [{"type": "read", "notes": [], "title": "Paper", "source": ""}]
    for sentences, numbers, is_fair in ((PAPER, [0, 1], True), ([MARKUP, *DOG[1:]], [1, 2], False)):
        question = OrderingQuestion("1", "order", sentences, [0, 1, 2, 3, 4], "harder")
        found = JudgedQuestion("order", [question], numbers, [1.0], is_fair)
        events.append({"type": "question", "found": asdict(found), "shown": shown(found)})
    tab = open_tab("lesson")
    reply = "".join(json.dumps(event) + "\n" for event in [*events, {"type": "done"}])
    tab.page.route("**/lesson/search", lambda route: route.fulfill(body=reply))
    tab.start("Any text.").finish()
    assert b"cardboard" not in tab.download("Pupil's page")[1]

    tab("#doubtful > summary").press("Enter")
    expect(tab("#doubtful")).to_contain_text("To add it, drop question 1")
    expect(tab.button("Add to the sheet")).to_be_disabled()
    tab.press("Drop question 1")
    tab.press("Add to the sheet")
    expect(tab("#kept h3")).to_contain_text("doubtful")
    expect(tab("#kept")).to_contain_text(MARKUP)
    assert b"cardboard" in tab.download("Pupil's page")[1]
    tab.assert_is_usable()

    tab.page.once("dialog", lambda dialog: dialog.dismiss())
    tab.press("Clear")
    expect(tab("#kept article")).to_have_count(1)


def draft_of(first, second):
    parts = ["# Notes", " ".join(first), f"```\r\n{MARKUP}\r\n```", "## More", " ".join(second)]
    return "\r\n\r\n".join(parts).encode()


def test_a_draft_gets_only_the_accepted_changes_and_outlasts_the_server(open_tab, server):
    tab, other = open_tab("draft"), open_tab("draft")
    tab.choose("my notes.md", draft_of(*MISPLACED))
    expect(tab(".file")).to_contain_text("my notes.md")
    tab.start()
    other.start(" ".join(MISPLACED[0]))
    expect(tab(".outcome")).to_be_visible()
    tab.reload()
    tab.finish()
    expect(tab(".summary")).to_have_text("2 findings")
    expect(tab(".notes")).to_contain_text("read 2 paragraphs; left 2 headings and 1 code block")
    expect(tab("pre.left")).to_contain_text(MARKUP)

    tab.press("Next finding")
    tab.page.keyboard.press("Enter")
    expect(tab.button("Undo finding 1")).to_be_focused()
    tab.press("Accept finding 2")
    tab.press("Undo finding 2")
    tab.press("Dismiss finding 2")
    expect(tab(".summary")).to_have_text("2 findings, none still open")
    other.finish()
    other.press("Accept finding 1")
    assert other.download("The draft with 1 change")[1] == " ".join(PAPER).encode()

    assert server.stop() == 0
    tab.press("The draft with 1 change")
    expect(tab(".download-error")).to_contain_text("Seamline is not running")
    tab.page.close()
    server.start()
    tab = open_tab("draft")
    name, content = tab.download("The draft with 1 change")
    assert (name, content) == ("my notes-mended.md", draft_of(PAPER, MISPLACED[1]))
    assert b"1 finding in 2 paragraphs" in tab.download("Report")[1]
    tab.assert_is_usable()


def test_bad_input_is_named_and_loses_nothing(open_tab, tmp_path):
    tab = open_tab("draft").start()
    expect(tab.error).to_have_text("Paste some text, or choose a file.")
    tab.start(" ".join(GLACIER)).finish()
    expect(tab(".summary")).to_have_text("No sentence seems out of place")

    dropped = tab.page.evaluate_handle(
        """name => {
          const transfer = new DataTransfer();
          transfer.items.add(new File(["%PDF-1.7"], name));
          return transfer;
        }""",
        "<img src=x>.pdf",
    )
    tab.text.dispatch_event("drop", {"dataTransfer": dropped})
    expect(tab(".stale")).to_be_visible()
    tab.start()
    expect(tab.error).to_contain_text("<img src=x>.pdf is a PDF file")
    with (tmp_path / "film.docx").open("wb") as film:
        film.truncate(MOST_BYTES + 1)
    tab.job.get_by_label("Choose a file").set_input_files(film.name)
    expect(tab.error).to_contain_text("film.docx is over 30 MB")
    tab.press("Remove the file")
    expect(tab.text).to_have_value(" ".join(GLACIER))
    expect(tab(".summary")).to_have_text("No sentence seems out of place")
    expect(tab(".stale")).to_be_hidden()

    tab.page.once("dialog", lambda dialog: dialog.accept())
    tab.page.get_by_role("button", name="Forget everything").click()
    tab.reload()
    expect(tab.text).to_have_value("")
    expect(tab(".outcome")).to_be_hidden()


def test_questions_are_answered_in_their_own_terms(open_tab):
    tab, other = open_tab("answer"), open_tab("answer")
    jumble = (PASTED / "jumble-fixed-ends.txt").read_text() + "Answer: (b)\n"
    tab.start(jumble)
    other.start((PASTED / "gapped-text.txt").read_text())
    expect(tab(".outcome")).to_be_visible()
    tab.reload()
    tab.finish()
    expect(tab("h3")).to_have_text("Answer: option (a), Q S P R")
    expect(tab(".key")).to_have_text("The key says option (b), S Q R P.")
    shares = tab("td progress").evaluate_all("bars => bars.map(bar => bar.value)")
    assert len(shares) == 4
    assert sum(shares) == pytest.approx(1)
    assert tab.download("Download as text")[1].startswith(b"1. Answer: option (a), Q S P R\n")
    other.finish()
    expect(other("h3")).to_have_text("Answer: 1 C, 2 D, 3 A")
    expect(other("tr")).to_have_count(12)
    other.assert_is_usable()

    passage = f"{PAPER[0]} [A] {PAPER[1]} [B] {PAPER[3]} [C] {PAPER[4]} [D]"
    tab.start(passage)
    expect(tab.error).to_contain_text("choose the kind")
    expect(tab.text).to_have_value(passage)
    tab.job.get_by_label("Insert a sentence").check()
    tab.job.get_by_label("Sentence to insert").fill(PAPER[2])
    tab.start().finish()
    expect(tab("h3")).to_have_text("Answer: B")
    expect(tab("mark")).to_have_text(PAPER[2])


def test_long_work_can_be_stopped_and_goes_on_where_it_was(open_tab, server):
    question = (PASTED / "toefl-sentence-below.txt").read_text()
    tab = open_tab("answer").start("\n\n".join([question] * 8))
    expect(tab("article").first).to_be_visible(timeout=PATIENCE)
    tab.page.keyboard.press("Enter")  # Stop has the focus
    expect(tab.button("Go on")).to_be_focused()
    tab.reload()
    expect(tab(".summary")).to_have_text(re.compile("[1-7] answers? so far"))

    tab.press("Go on")
    tab.finish()
    expect(tab(".summary")).to_have_text("8 answers")
    assert "Traceback" not in server.log.read_text()
