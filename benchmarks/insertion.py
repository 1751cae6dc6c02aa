"""The language model's shared prefixes, against one full pass for each slot."""

from collections.abc import Iterator

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from benchmarks.harness import Ratio, race
from benchmarks.texts import Texts, puzzles_of, recipe_of
from seamline.config.options import LikelihoodOptions
from seamline.corpora.questions import question_of
from seamline.embedding.checkpoint import fetch
from seamline.language.likelihood import Likelihood


@torch.no_grad()
def ratios(texts: Texts) -> Iterator[Ratio]:
    recipe = recipe_of("likelihood")
    checkpoint = fetch(recipe.features.encoder)
    scorer = Likelihood(checkpoint, LikelihoodOptions.model_validate(recipe.options))
    _, model = checkpoint.load_transformer("AutoModelForCausalLM")
    questions = list(map(question_of, puzzles_of(texts.abstracts(8), "insertion")[0]))

    def whole(text: str) -> Tensor:
        ids = torch.tensor(scorer.tokens(text))
        logits = model(ids[None], use_cache=False).logits[0, :-1]
        return -cross_entropy(logits, ids[1:], reduction="none").double().sum()

    def against_neighbours(scores: list[Tensor]) -> Tensor:
        return torch.cat([of_slots.diff() for of_slots in scores])

    timed = race(
        lambda: against_neighbours([torch.stack([*map(whole, q.fillings())]) for q in questions]),
        lambda: against_neighbours(scorer.gains(questions, torch.device("cpu"))),
    )
    work = f"Inserting with the language model, {len(questions)} four-slot questions"
    yield timed.ratio(work, "one full pass for each slot", 1.25, timed.within(1e-2))
