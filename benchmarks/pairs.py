"""B-TSort's inference, as a program: BERT-base reads every pair of each story's sentences.

Usage: python -m benchmarks.pairs STORIES.jsonl
"""

import json
import sys
from itertools import combinations
from pathlib import Path

import numpy as np
import torch

from seamline.decoding.topological import topological_order
from seamline.runtime.batching import batched
from seamline.runtime.pretrained import Checkpoint

BERT = Checkpoint(
    "google-bert/bert-base-uncased", "86b5e0934494bd15c9632b12f734a8a67f723594", False
)


@torch.no_grad()
def main(path: Path) -> None:
    """Print an order for each story of a file of JSON Lines."""
    stories = [json.loads(line)["sentences"] for line in path.read_text().splitlines()]
    # The next-sentence head costs what a fine-tuned one would.
    tokenizer, model = BERT.load_transformer("AutoModelForNextSentencePrediction")
    pairs = [pair for story in stories for pair in combinations(story, 2)]
    probabilities: dict[tuple[str, str], float] = {}
    for batch in batched(sorted(pairs, key=lambda pair: len("".join(pair))), 32):
        logits = model(**tokenizer(batch, padding=True, return_tensors="pt")).logits
        probabilities.update(zip(batch, logits.softmax(1)[:, 0].tolist(), strict=True))

    def probability_before(first: str, second: str) -> float:
        """Return the probability that `first` precedes `second`. A pair was read only one way."""
        if (first, second) in probabilities:
            return probabilities[first, second]
        return 1 - probabilities.get((second, first), 1)

    for story in stories:
        table = [[probability_before(first, second) for second in story] for first in story]
        print(topological_order(np.array(table), range(len(story))))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
