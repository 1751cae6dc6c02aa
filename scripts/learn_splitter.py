"""Learn resources/text/splitter.json from the training side of the prose and the stories.

It needs no labels. A stop between two longer words is a sure end, and two capitalised words with
nothing between them are surely none. It takes about two minutes.

Usage: python scripts/learn_splitter.py DATA_DIR
"""

import json
import random
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import islice, pairwise
from pathlib import Path

import spacy
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression

from seamline.corpora.splits import split_of
from seamline.linguistics.spacy_backend import FOLDER, fetch
from seamline.records.lines import read_lines
from seamline.runtime.atomic import write_text
from seamline.runtime.paths import model_dir, resource
from seamline.text.boundaries import features
from seamline.text.lexicon import lexicon_of

LEAST_COUNT, FREQUENT, TAGGED, EXAMPLES = 6, 150, 5000, 120_000
_END = re.compile(r"(?<=[a-z]{3}[.!?]) (?=[A-Z])")


def read_texts(data_dir: Path) -> list[str]:
    files = (path for path in sorted(data_dir.glob("prose/*.jsonl*")) if "onestop" not in path.name)
    records = (json.loads(line) for path in files for line in read_lines(path))
    texts = [record["text"] for record in records if split_of(record["document"]) == "train"]
    texts += (" ".join(line.split()) for line in read_lines(data_dir / "rocstories/train.tsv"))
    return random.Random(0).sample(texts, len(texts))


def word_lists(texts: list[str]) -> dict[str, str]:
    inside = Counter(w for text in texts for w in re.findall(r"(?<=[a-z,] )[A-Za-z]+\b", text))
    often = [word for word, count in inside.most_common() if count >= LEAST_COUNT]
    common = [w for w in often if w.islower() and inside[w] > inside[w.title()] / 2]
    names = [w for w in often if w.istitle() and inside[w] > 10 * inside[w.lower()]]
    tags: dict[str, Counter[str]] = defaultdict(Counter)
    for document in tagger().pipe(texts[:TAGGED]):
        for token in document:
            tags[token.text].update([token.tag_, "any"])

    def share(word: str, *names: str) -> float:
        return sum(tags[word][name] for name in names) / max(1, tags[word]["any"])

    verbs = [word for word in common if share(word, "VBD", "VBZ", "VBP", "MD") > 0.35]
    perhaps = [w for w in common if share(w, "VBD", "VBZ", "VBP", "VB") > 0.1 and w not in verbs]
    frequent = [word for word in common if word not in verbs and word not in perhaps][:FREQUENT]
    lists = {"common": common, "Name": names[:6000], "Verb": verbs, "verb": perhaps}
    lists["frequent"] = frequent
    return {name: " ".join(sorted(words)) for name, words in lists.items()}


def tagger() -> spacy.Language:
    fetch(model_dir(None))
    return spacy.load(model_dir(None) / FOLDER, disable=["parser", "ner", "lemmatizer"])


def examples(texts: list[str], is_end: bool) -> Iterator[tuple[str, str]]:
    for text in texts:
        sentences = _END.split(text)
        for sentence, following in pairwise(sentences):
            last_name = re.search(r" ([A-Z][a-z]{3,}\.)$", sentence)
            if is_end and last_name:
                yield sentence[: last_name.start(1)], following
            if not is_end and ". " not in sentence:
                for pair in re.finditer(r"(?<= )[A-Z][a-z]+ (?=[A-Z])", sentence):
                    yield sentence[: pair.start()], sentence[pair.end() :]


def ordinary_ends(texts: list[str]) -> Iterator[tuple[str, str]]:
    """After any word. They show far more of the ways in which a sentence begins."""
    for sentences in map(_END.split, texts):
        for sentence, following in pairwise(sentences):
            yield sentence.rpartition(" ")[0] + " ", following


def main(data_dir: Path) -> None:
    texts = read_texts(data_dir)
    words = word_lists(texts)
    known = lexicon_of({"words": words, "weights": {}})
    ends = list(islice(examples(texts, True), EXAMPLES // 2))
    ends += islice(ordinary_ends(texts), EXAMPLES - len(ends))
    others = list(islice(examples(texts, False), EXAMPLES))
    counter = CountVectorizer(
        analyzer=lambda pair: features(pair[0], pair[1], known), min_df=8, binary=True
    )
    table = counter.fit_transform([*ends, *others])
    model = LogisticRegression(C=0.5, fit_intercept=False, solver="liblinear", random_state=0)
    model.fit(table, [True] * len(ends) + [False] * len(others))
    by_weight = defaultdict(list)
    for name, weight in zip(counter.get_feature_names_out(), model.coef_[0], strict=True):
        by_weight[round(weight, 1)].append(name)
    weights = {
        f"{weight:.1f}": " ".join(names)
        for weight, names in sorted(by_weight.items())
        if abs(weight) > 0.1
    }
    learnt = json.dumps({"words": words, "weights": weights}, indent=0)
    write_text(resource("text/splitter.json"), learnt + "\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
