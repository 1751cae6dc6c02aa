"""Ordering stories with `fast`, against B-TSort's inference."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np
import torch

import seamline
from benchmarks.harness import Agreement, Ratio, race
from benchmarks.texts import Texts, puzzles_of
from seamline.decoding.topological import topological_order
from seamline.runtime.batching import batched
from seamline.runtime.pretrained import fetch


@torch.no_grad()
def ratios(texts: Texts) -> Iterator[Ratio]:
    stories = [puzzle.parts for puzzle in puzzles_of(texts.stories(32), "ordering")[0]]
    # The next-sentence head costs what a fine-tuned one would.
    bert = fetch("google-bert/bert-base-uncased")
    tokenizer, model = bert.load_transformer("AutoModelForNextSentencePrediction")

    def by_pairs() -> list[list[int]]:
        pairs = [pair for story in stories for pair in combinations(story, 2)]
        chances: dict[tuple[str, str], float] = {}
        for batch in batched(sorted(pairs, key=lambda pair: len("".join(pair))), 32):
            logits = model(**tokenizer(batch, padding=True, return_tensors="pt")).logits
            chances.update(zip(batch, logits.softmax(1)[:, 0].tolist(), strict=True))
        tables = (
            [[chances.get((a, b), 1 - chances.get((b, a), 1)) for b in story] for a in story]
            for story in stories
        )
        return [topological_order(np.array(table), range(len(table))) for table in tables]

    timed = race(by_pairs, lambda: seamline.order_many(stories, model="fast", device="cpu"))
    alone = (seamline.order(story, model="fast", device="cpu") for story in stories)
    same = sum(a.order == b.order for a, b in zip(alone, timed.ours, strict=True))
    agreement = Agreement(same == len(stories), f"{same} orders as `fast` gives them one by one")
    work = f"Ordering {len(stories)} stories with `fast`"
    yield timed.ratio(work, "BERT-base over the ten pairs, batched by length", 20, agreement)
