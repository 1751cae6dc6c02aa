"""The pupil's page, in Chromium."""

from dataclasses import replace

import pytest
from lesson_examples import GAPPED, HEADING, HOSTILE, INSERTION, ORDERING, QUESTIONS
from playwright.sync_api import expect

from seamline.lessons.exports import as_page

pytestmark = pytest.mark.slow

PHONE = {"width": 340, "height": 640}


@pytest.fixture
def opened(browser, tmp_path):
    """Opens a quiz at a phone's width. No page may fail, or ask for another file."""
    faults, contexts = [], []

    def show(questions=QUESTIONS, name="quiz.html", **settings):
        if not contexts:
            contexts.append(browser.new_context(viewport=PHONE, **settings))
        page, path = contexts[0].new_page(), tmp_path / name
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda request: request.url == path.as_uri() or faults.append(request))
        path.write_bytes(as_page(questions, HEADING))
        page.goto(path.as_uri())
        return page

    yield show
    contexts[0].close()
    assert faults == []


def press(page, name):
    page.get_by_role("button", name=name).click()


def order_in(page, number):
    return "".join(page.locator(f"#q{number} li > b").all_inner_texts())


def answers(page):
    gaps = [gap.input_value() for gap in page.locator("#q4 select").all()]
    slots = [slot.input_value() for slot in page.locator(":checked[type=radio]").all()]
    return slots, order_in(page, 2), gaps


def answer_some(page):
    page.get_by_role("radio", name="D").check()
    page.locator("#q2").get_by_label("Move C up").click()
    page.get_by_label("Gap 1").select_option("D")
    page.get_by_label("Gap 2").select_option("C")


SOME, NONE = (["D"], "ACBD", ["D", "C", ""]), ([], "ABCD", ["", "", ""])


def mark_anyway(page):
    press(page, "Mark my answers")
    press(page, "Mark anyway")
    expect(page.locator(".mark")).to_contain_text("right")


def test_a_users_text_stays_text_and_fits_a_narrow_screen(opened):
    page = opened()
    page.get_by_label("Gap 2").select_option("B")
    mark_anyway(page)
    assert page.inner_text("body").count(HOSTILE) == 11
    assert (page.title(), page.locator("img").count()) == (HEADING.title, 0)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_a_pupil_answers_every_kind_by_keyboard_alone(opened):
    page = opened()
    slot = "Tab ArrowRight ArrowRight"
    order = "Tab Tab Enter Tab Tab Tab Enter Enter"  # A down, and then D up twice
    blocks = "Tab " * 7 + "Enter Enter"
    for key in f"{slot} {order} {blocks} Tab d Tab b Tab a Tab Enter".split():
        page.keyboard.press(key)
    assert page.inner_text(".mark") == "6 of 6 right."
    assert page.locator("#q3 .result .tie").all_inner_texts() == ["pots", "Her pots", "She", "They"]


def test_answers_and_the_mark_outlast_a_reload_going_back_and_closing(opened):
    page = opened()
    answer_some(page)
    page.reload()
    assert answers(page) == SOME
    page.goto("about:blank")
    page.go_back()
    assert answers(page) == SOME
    mark_anyway(page)
    page.close()
    again = opened()
    assert (answers(again), again.inner_text(".mark")[:12]) == (SOME, "1 of 6 right")


def test_answers_are_kept_by_the_quizs_content_and_not_by_its_file(opened):
    answer_some(opened())
    other = [replace(INSERTION, sentence="It had cracked."), *QUESTIONS[1:]]
    assert answers(opened(other)) == NONE
    assert answers(opened(name="copy.html")) == SOME


def test_where_nothing_can_be_kept_leaving_asks_first(opened):
    page, asked = opened(), []
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full') } }")
    answer_some(page)
    page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.accept()))
    page.reload()
    assert asked == ["beforeunload"]


def test_starting_again_asks_first(opened):
    page = opened()
    answer_some(page)
    press(page, "Start again")
    press(page, "Go back")
    assert answers(page) == SOME
    press(page, "Start again")
    press(page, "Clear them")
    expect(page.locator("#q1")).to_be_focused()
    page.reload()
    assert answers(page) == NONE


def test_marking_warns_of_skipped_questions_and_puts_no_answer_in_a_pupils_mouth(opened):
    page = opened()
    answer_some(page)
    press(page, "Mark my answers")
    assert page.inner_text("#warning") == "You have not finished questions 3 and 4."
    press(page, "Go back")
    expect(page.locator("#q3")).to_be_focused()
    assert page.locator(".result:visible").count() == 0
    mark_anyway(page)
    assert page.locator(".verdict").all_inner_texts() == [
        "You chose D. The answer is C.",
        "You chose A C B D. The answer is B D A C.",
        "Not answered. The answer is B C A.",
        "1 of 3 gaps right. Gap 2: you chose C; it is B. Gap 3: not answered; it is A.",
    ]


def test_the_mark_leads_to_the_wrong_questions(opened):
    page = opened()
    page.get_by_role("radio", name="C").check()
    mark_anyway(page)
    links = page.locator(".mark a")
    assert links.all_inner_texts() == ["question 2", "question 3", "question 4"]
    links.first.click()
    expect(page.locator("#q2")).to_be_focused()
    expect(page.locator("#q2 h2")).to_be_in_viewport()


def test_printing_gives_a_clean_sheet_even_after_marking_or_else_the_key(opened):
    page = opened()

    def on_paper():
        page.emulate_media(media="print")
        text = page.inner_text("body")
        page.emulate_media(media="screen")
        return text

    blank = on_paper()
    assert (blank.count("Your answer:"), "Name: ___" in blank, "easier" in blank) == (
        4,
        True,
        False,
    )
    answer_some(page)
    mark_anyway(page)
    assert on_paper() == blank
    page.evaluate("() => { window.prints = 0; window.print = () => window.prints++ }")
    press(page, "Print the key")
    assert on_paper().startswith("Answer key")
    assert "2. B D A C (harder)" in on_paper()
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    assert on_paper() == blank
    press(page, "Print a clean sheet")
    assert (on_paper(), page.evaluate("window.prints")) == (blank, 2)


def test_a_chosen_slot_shows_its_focus(opened):
    page = opened()
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowRight")
    style = page.locator(".slot:has(:checked)").evaluate("slot => ({ ...getComputedStyle(slot) })")
    assert (style["outlineStyle"], style["outlineWidth"]) == ("solid", "3px")
    assert style["outlineColor"] != style["backgroundColor"]


def test_a_sentence_that_is_moved_by_keyboard_stays_on_screen_and_is_announced(opened):
    page = opened([replace(ORDERING, sentences=[f"{'Word ' * 45}{n}." for n in range(4)])])
    button = page.get_by_label("Move A down")
    button.focus()
    for _ in range(3):
        page.keyboard.press("Enter")
        expect(button).to_be_in_viewport(ratio=0.99)
        expect(button).to_be_focused()
    assert page.inner_text("[aria-live]") == "A is now 4 of 4. The order is B, C, D, A."


@pytest.mark.parametrize(("name", "order"), [("Move D up", "DABC"), ("Move A down", "BCDA")])
def test_taps_on_one_spot_keep_moving_one_sentence(opened, name, order):
    page = opened([ORDERING], has_touch=True, is_mobile=True)
    page.get_by_label(name).scroll_into_view_if_needed()
    box = page.get_by_label(name).bounding_box()
    assert min(box["width"], box["height"]) >= 44
    for _ in range(3):
        page.touchscreen.tap(box["x"] + 22, box["y"] + 22)
    assert order_in(page, 1) == order


def test_with_scripts_off_nothing_erases_the_answers_and_each_can_be_checked(opened):
    page = opened(java_script_enabled=False)
    page.get_by_role("radio", name="D").check()
    page.get_by_label("Gap 1").select_option("D")
    written = page.get_by_label("Your order").first
    written.fill("BDAC")
    written.press("Enter")
    assert page.locator("button:visible").count() == 0
    assert "The answer is" not in page.inner_text("body")
    page.locator("#q2 summary").click()
    assert "The answer is B D A C." in page.inner_text("#q2")
    assert (answers(page), written.input_value()) == ((["D"], "ABCD", ["D", "", ""]), "BDAC")


def test_a_pupil_opens_one_version_and_stays_in_it(opened):
    page = opened([replace(q, version=letter) for letter in "AB" for q in (INSERTION, GAPPED)])
    assert page.locator(".question:visible").count() == 0
    page.get_by_role("link", name="Version B").click()
    page.get_by_role("radio", name="C").check()
    press(page, "Mark my answers")
    press(page, "Mark anyway")
    page.get_by_role("link", name="question 2").click()
    page.reload()
    assert page.locator(".version:visible").all_inner_texts() == ["Version B"]
    assert page.locator(".mark").all_text_contents()[0] == ""
    assert page.locator(".verdict:visible").first.inner_text() == "Right."
