import pytest

from seamline.errors import SeamlineError
from seamline.exams.key_lines import key_in
from seamline.exams.keys import order_key, slot_key

LETTERS, NUMBERS = [None] * 4, ["1", "2", "3", "4"]


@pytest.mark.parametrize("labels", [LETTERS, NUMBERS])
@pytest.mark.parametrize("key", [-1, "-1", "-1.0", -2.0])
def test_a_negative_key_names_no_slot(key, labels):
    with pytest.raises(SeamlineError, match="is negative"):
        slot_key(key, labels, keys_from=0)


def test_a_dash_after_the_word_answer_is_no_minus():
    assert slot_key(key_in("Ans:-2"), NUMBERS) == 1


@pytest.mark.parametrize("labels", [LETTERS, NUMBERS])
@pytest.mark.parametrize("spelling", [int, str])
@pytest.mark.parametrize("first", [0, 1])
def test_numbers_count_as_the_user_says_whatever_the_marks_are(labels, spelling, first):
    keys = [spelling(first + slot) for slot in range(4)]
    assert [slot_key(key, labels, keys_from=first) for key in keys] == [0, 1, 2, 3]


def test_a_mark_in_brackets_stays_a_mark_in_a_file_that_counts_from_zero():
    assert slot_key("(2)", NUMBERS, keys_from=0) == 1


def test_an_order_may_list_sentences_that_look_like_numbers():
    assert order_key([2.5, 1.5], ["1.5", "2.5"], [None, None]) == [1, 0]
