"""Learn resources/text/punkt.json from the training side of the arXiv abstracts.

Usage: python scripts/learn_punkt.py DATA_DIR/arxiv/*.jsonl.gz
"""

import json
import re
import sys
from collections import Counter, defaultdict
from pathlib import Path

from nltk.tokenize import punkt

from seamline.corpora.punkt import mask
from seamline.corpora.readers import read_documents_from
from seamline.corpora.splits import split_of
from seamline.records.settings import Reading
from seamline.runtime.atomic import write_text
from seamline.runtime.paths import resource

MIN_COUNT = 5
# A word that is this many times commoner in one case is taken to be always written so.
DOMINANCE = 10


def main(paths: list[Path]) -> None:
    """Train Punkt on these files' training abstracts, and write the parameters that we trust."""
    abstracts = {
        document.id: " ".join(document.body.split())
        for path in paths
        for document in read_documents_from(path, Reading(format="abstracts_jsonl"))
        if split_of(document.group) == "train"
    }
    text = "\n\n".join(mask(abstracts[key]) for key in sorted(abstracts))
    parameters = punkt.PunktTrainer(text).get_params()

    # In a corpus this large, titles show nearly every word capitalised in mid-sentence once, which
    # would stop Punkt from ever taking it for the start of a sentence.
    mid_sentence_counts = Counter(re.findall(r"(?<=[\w,] )[A-Za-z]+\b", text))
    counts = Counter(re.findall(r"[a-z]+", text.lower()))
    orthography = defaultdict(list)
    for word, flags in sorted(parameters.ortho_context.items()):
        if counts[word] >= MIN_COUNT and flags & punkt._ORTHO_LC:
            lower_count, upper_count = (
                mid_sentence_counts[word],
                mid_sentence_counts[word.capitalize()],
            )
            if upper_count <= DOMINANCE * lower_count:
                if lower_count >= DOMINANCE * upper_count:
                    flags &= ~punkt._ORTHO_MID_UC
                orthography[flags].append(word)

    learnt = {
        "abstracts": len(abstracts),
        # Punkt also takes acronyms and units that often end a sentence for abbreviations, and
        # single letters, which are variables here. Those with an inner stop are safe.
        "abbreviations": sorted(
            word
            for word in parameters.abbrev_types
            if re.fullmatch(r"[a-z]{1,2}(\.[a-z]{1,2})+", word)
        ),
        "sentence_starters": sorted(word for word in parameters.sent_starters if word.isalpha()),
        "orthography": {flags: " ".join(words) for flags, words in sorted(orthography.items())},
    }
    write_text(resource("text/punkt.json"), json.dumps(learnt, indent=0) + "\n")


if __name__ == "__main__":
    main([Path(argument) for argument in sys.argv[1:]])
