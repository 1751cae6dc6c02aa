"""The language model's shared prefixes, against one full pass for each slot."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from benchmarks.harness import Agreement, Ratio, Timed, race_each
from benchmarks.texts import Texts, puzzles_of, recipe_of
from seamline.config.options import LikelihoodOptions
from seamline.corpora.questions import question_of
from seamline.inference.knockout import knock_out, past_horizon
from seamline.inference.likelihood import Likelihood
from seamline.runtime.pretrained import fetch
from seamline.text.question import Question

HORIZON = 16


@torch.no_grad()
def ratios(texts: Texts) -> Iterator[Ratio]:
    recipe = recipe_of("likelihood")
    checkpoint = fetch(recipe.features.encoder)
    scorer, nearsighted = (
        Likelihood(
            checkpoint, LikelihoodOptions.model_validate(recipe.options | {"horizon": horizon})
        )
        for horizon in (None, HORIZON)
    )
    _, model = checkpoint.load_transformer("AutoModelForCausalLM")
    questions = list(map(question_of, puzzles_of(texts.abstracts(8), "insertion")[0]))

    def whole(tokens: list[int]) -> Tensor:
        ids = torch.tensor(tokens)
        logits = model(ids[None], use_cache=False).logits[0, :-1]
        return -cross_entropy(logits, ids[1:], reduction="none").double().sum()

    def to_the_end(question: Question) -> Tensor:
        return torch.stack([whole(scorer.tokens(text)) for text in question.fillings()])

    def gain(plain: list[int], filled: list[int], unread: int) -> float:
        return float(whole(filled[: -unread or None]) - whole(plain[: -unread or None]))

    def to_the_horizon(question: Question) -> Tensor:
        plain, filled = scorer.tokens(question.paragraph), map(scorer.tokens, question.fillings())
        slots = [(partial(gain, plain, f), past_horizon(plain, f, HORIZON)) for f in filled]
        return torch.tensor(knock_out(*zip(*slots, strict=True)), dtype=torch.double)

    def race_with(ours: Likelihood) -> Timed:
        """Only the differences between a question's slots mean anything."""
        return race_each(
            lambda question: to_the_end(question).diff(),
            lambda question: ours.gains([question], torch.device("cpu"))[0].diff(),
            questions,
        )

    timed = race_with(scorer)
    work = f"Inserting with the language model, {len(questions)} four-slot questions"
    yield timed.ratio(work, "one full pass for each slot", 1.25, timed.within(1e-2))

    timed = race_with(nearsighted)
    cut_short = replace(timed, theirs=torch.cat([to_the_horizon(q).diff() for q in questions]))
    holds, evidence = cut_short.within(1e-2)
    agreement = Agreement(holds, f"{evidence}, from plain passes cut there")
    yield timed.ratio(
        f"The same, with `horizon: {HORIZON}`", "one full pass for each slot", 2, agreement
    )
