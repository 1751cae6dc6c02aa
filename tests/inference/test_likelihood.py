from functools import partial

import numpy as np
import pytest
import torch
from support import CPU, paragraphs

from seamline.errors import SeamlineError
from seamline.inference.inserter import Inserter
from seamline.inference.knockout import knock_out, past_horizon
from seamline.inference.likelihood import Likelihood
from seamline.inference.torch_backend.networks import TorchLanguageModel
from seamline.models.remembered import remembering
from seamline.text.question import Question


def scorer_of(checkpoint, **settings):
    return Likelihood(TorchLanguageModel(checkpoint, CPU), checkpoint, **settings)


def every_gap(sentences, taken):
    return Question(["", *sentences[:taken], *sentences[taken + 1 :], ""], sentences[taken])


@torch.no_grad()
def plain_log_likelihood(scorer, tokens):
    ids = torch.tensor(tokens)
    chances = scorer.model.loaded[1](input_ids=ids[None]).logits[0, :-1].log_softmax(1)
    return chances.gather(1, ids[1:, None]).double().sum().item()


@pytest.mark.parametrize("ends", [{}, {"before": "\n", "after": "\n"}])
def test_shared_prefixes_give_the_scores_of_one_pass_for_each_slot(tiny_lm, ends):
    scorer = scorer_of(tiny_lm, window=512, **ends)
    twice = Question(["", "It fell.", "It fell.", ""], "It fell.")
    for question in [every_gap(paragraphs(1)[0], 2), twice, Question(["", "", ""], "Alone.")]:
        filled = [plain_log_likelihood(scorer, scorer.tokens(t)) for t in question.fillings()]
        [gains] = scorer.gains([question])
        assert np.diff(gains) == pytest.approx(np.diff(filled), abs=1e-3)


def test_the_links_of_a_gap_are_those_of_plain_passes(tiny_lm):
    scorer = scorer_of(tiny_lm, window=512, before="\n", after="\n")
    gaps = [("Tom ran.", "He cried."), ("", "He cried."), ("Tom ran.", "")]
    candidates = ["He fell.", "It is May."]

    def plain(*texts, ended=False):
        tokens = scorer.tokens(" ".join(texts))
        return plain_log_likelihood(scorer, tokens if ended else tokens[:-1])

    expected = [
        [
            [
                plain(before, each) - plain(before) - plain(each),
                plain(before, each, after, ended=not after) - plain(before, each),
            ]
            for each in candidates
        ]
        for before, after in gaps
    ]
    assert scorer.links(gaps, candidates) == pytest.approx(np.array(expected), abs=1e-3)
    assert np.isfinite(scorer.links([("Go on. " * 900,) * 2], ["So long. " * 900])).all()


def test_a_long_text_is_read_through_a_window_around_each_slot(tiny_lm):
    sentences = [sentence for paragraph in paragraphs(9) for sentence in paragraph]
    question, scorer = every_gap(sentences, 5), scorer_of(tiny_lm, window=128)
    assert (
        len(scorer.tokens(question.paragraph))
        > scorer.model.loaded[1].config.max_position_embeddings
    )
    [gains] = scorer.gains([question])
    far_end_changed = Question(
        [*question.segments[:-2], "Quite another end.", ""], question.missing
    )
    [others] = scorer.gains([far_end_changed])
    assert len(gains) == len(sentences)
    assert np.isclose(gains, others, atol=1e-3).tolist()[:: len(gains) - 1] == [True, False]

    plain, filled = scorer.tokens(question.paragraph), scorer.tokens(question.filled(1))
    end = len(scorer.tokens(question.segments[1])) + 32
    expected = plain_log_likelihood(scorer, filled[: end + len(filled) - len(plain)])
    assert gains[1] == pytest.approx(expected - plain_log_likelihood(scorer, plain[:end]), abs=1e-3)


@pytest.mark.parametrize("last", [[""], []], ids=["a slot at the end", "none"])
def test_a_horizon_gives_the_knockout_of_plain_passes(tiny_lm, tmp_path, last):
    whole, near, far = (
        scorer_of(tiny_lm, window=512, horizon=horizon) for horizon in (None, 3, 500)
    )

    def gain(plain, filled, unread):
        ours, theirs = (plain_log_likelihood(near, t[: len(t) - unread]) for t in (filled, plain))
        return ours - theirs

    for missing, *rest in paragraphs(3):
        question = Question(["", *rest, *last], missing)
        # One cache serves all three, and must keep them apart.
        cores = (remembering(Inserter(np.ones(1), s), tmp_path) for s in (whole, near, far))
        [exact], [rough], [uncut] = (core.likelihood.gains([question]) for core in cores)
        assert np.diff(uncut) == pytest.approx(np.diff(exact), abs=1e-3)

        plain, filled = near.tokens(question.paragraph), map(near.tokens, question.fillings())
        slots = [(partial(gain, plain, f), past_horizon(plain, f, 3)) for f in filled]
        assert rough.tolist() == pytest.approx(knock_out(*zip(*slots, strict=True)), abs=1e-3)
        assert slots[1][1] == len(plain) - len(near.tokens(rest[0])) - 3


def test_a_horizon_copes_with_repeated_and_empty_text(tiny_lm):
    scorer = scorer_of(tiny_lm, window=512, horizon=1)
    twice = Question(["", "It fell.", "It fell.", ""], "It fell.")
    for gains in scorer.gains([twice, Question(["", "", ""], "Alone.")]):
        assert abs(gains).max() < 1e-3  # every slot gives the same text


def test_a_slot_that_trails_at_its_horizon_is_out_and_one_that_leads_must_lead_on_equal_text():
    # By tokens unread; a gain that is not listed may not be asked for.
    first, trails, seems_to_lead, leads = {9: 1, 4: 5, 0: 6}, {7: 0}, {4: 3}, {0: 8}
    gains = [gain.__getitem__ for gain in (first, trails, seems_to_lead, leads)]
    assert knock_out(gains, [9, 7, 4, 0]) == [0, -1, -2, 2]


def test_a_sentence_longer_than_the_model_can_read_is_refused(tiny_lm):
    scorer = scorer_of(tiny_lm, window=128)
    with pytest.raises(SeamlineError, match="too long"):
        scorer.gains([Question(["One.", "Two.", ""], "word " * 600)])


def test_a_special_tokens_name_in_a_paragraph_is_text(tiny_lm):
    scorer = scorer_of(tiny_lm, window=128)
    start, *rest = scorer.tokens("<|im_start|> and <|endoftext|>")
    assert start in scorer.model.tokenizer.wrapped.all_special_ids
    assert not set(rest) & set(scorer.model.tokenizer.wrapped.all_special_ids)
