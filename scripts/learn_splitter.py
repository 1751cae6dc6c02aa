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

LEAST_COUNT = 6  # of a word in mid-sentence, for it to be listed
FREQUENT = 150  # words that are a class of their own
TAGGED = 5000  # texts whose parts of speech are counted
EXAMPLES = 120_000  # of ends, and as many of places that are none
_END = re.compile(r"(?<=[a-z]{3}[.!?]) (?=[A-Z])")


def read_texts(data_dir: Path) -> list[str]:
    """Return the training texts of the prose and the stories, in a fixed random order."""
    files = (path for path in sorted(data_dir.glob("prose/*.jsonl*")) if "onestop" not in path.name)
    records = (json.loads(line) for path in files for line in read_lines(path))
    texts = [record["text"] for record in records if split_of(record["document"]) == "train"]
    texts += (" ".join(line.split()) for line in read_lines(data_dir / "rocstories/train.tsv"))
    return random.Random(0).sample(texts, len(texts))


def word_lists(texts: list[str]) -> dict[str, str]:
    """Return the lexicon's lists of words, each as one string with spaces.

    `common` words are usually in lower case, and a `Name` seldom is. A `Verb` is often a finite
    verb, and a `verb` sometimes. The `frequent` words are the commonest of the other common ones.
    """
    # Only in mid-sentence does a capital say something about the word.
    counts = Counter(
        word for text in texts for word in re.findall(r"(?<=[a-z,] )[A-Za-z]+\b", text)
    )
    listed = [word for word, count in counts.most_common() if count >= LEAST_COUNT]
    common = [word for word in listed if word.islower() and counts[word] > counts[word.title()] / 2]
    names = [word for word in listed if word.istitle() and counts[word] > 10 * counts[word.lower()]]
    tag_counts: dict[str, Counter[str]] = defaultdict(Counter)
    for document in tagger().pipe(texts[:TAGGED]):
        for token in document:
            tag_counts[token.text].update([token.tag_, "any"])

    def share(word: str, *tags: str) -> float:
        """Return the share of the word's uses that have one of these tags."""
        return sum(tag_counts[word][tag] for tag in tags) / max(1, tag_counts[word]["any"])

    verbs = [word for word in common if share(word, "VBD", "VBZ", "VBP", "MD") > 0.35]
    others = [word for word in common if word not in verbs]
    possible_verbs = [word for word in others if share(word, "VBD", "VBZ", "VBP", "VB") > 0.1]
    lists = {
        "common": common,
        "Name": names[:6000],
        "Verb": verbs,
        "verb": possible_verbs,
        "frequent": [word for word in others if word not in possible_verbs][:FREQUENT],
    }
    return {name: " ".join(sorted(words)) for name, words in lists.items()}


def tagger() -> spacy.Language:
    """Return spaCy's English pipeline for parts of speech, and fetch it if it is missing."""
    fetch(model_dir(None))
    return spacy.load(model_dir(None) / FOLDER, disable=["parser", "ner", "lemmatizer"])


def examples(texts: list[str], is_end: bool) -> Iterator[tuple[str, str]]:
    """Yield the text before and after each capitalised word that ends a sentence.

    Unless `is_end`, the words are instead those that another capitalised word follows in the same
    sentence.
    """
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
    """Yield the text before and after the last word of each sentence, whatever that word is.

    These show far more of the ways in which a sentence begins.
    """
    for sentences in map(_END.split, texts):
        for sentence, following in pairwise(sentences):
            yield sentence.rpartition(" ")[0] + " ", following


def main(data_dir: Path) -> None:
    """Learn the word lists and the logistic model's weights, and write both."""
    texts = read_texts(data_dir)
    words = word_lists(texts)
    known = lexicon_of({"words": words, "weights": {}})
    ends = list(islice(examples(texts, is_end=True), EXAMPLES // 2))
    ends += islice(ordinary_ends(texts), EXAMPLES - len(ends))
    non_ends = list(islice(examples(texts, is_end=False), EXAMPLES))
    vectorizer = CountVectorizer(
        analyzer=lambda pair: features(pair[0], pair[1], known), min_df=8, binary=True
    )
    feature_matrix = vectorizer.fit_transform([*ends, *non_ends])
    model = LogisticRegression(C=0.5, fit_intercept=False, solver="liblinear", random_state=0)
    model.fit(feature_matrix, [True] * len(ends) + [False] * len(non_ends))
    by_weight = defaultdict(list)
    for name, weight in zip(vectorizer.get_feature_names_out(), model.coef_[0], strict=True):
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
