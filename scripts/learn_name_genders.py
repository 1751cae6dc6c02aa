"""Learn resources/text/name_genders.json from the training stories.

A story that opens with a name and names nobody else votes for that name's gender with its pronouns.

Usage: python scripts/learn_name_genders.py DATA_DIR/rocstories/train.tsv
"""

import json
import re
import sys
from collections import Counter, defaultdict
from pathlib import Path

from seamline.corpora.readers import read_documents_from
from seamline.linguistics.mentions import PRONOUNS
from seamline.records.settings import Reading
from seamline.runtime.atomic import write_text
from seamline.runtime.paths import resource

MIN_STORIES = 2
MIN_SHARE = 0.8  # of the votes, for a name to have one gender


def main(path: Path) -> None:
    """Write the lists of male, female and either names that the stories in this file give."""
    stories = [story.body for story in read_documents_from(path, Reading(format="story_tsv"))]
    mid_sentence_counts = Counter(
        word for story in stories for word in re.findall(r"(?<=[\w,] )[A-Za-z]+\b", story)
    )

    def is_name(word: str) -> bool:
        # Any word is capitalised at the start of a sentence; a name is so inside one too.
        return (
            len(word) > 1
            and word.istitle()
            and mid_sentence_counts[word] >= mid_sentence_counts[word.lower()] / 4
        )

    votes: dict[str, Counter[str]] = defaultdict(Counter)
    for story in stories:
        words = re.findall(r"[A-Za-z]+", story)
        genders = {PRONOUNS.get(word.lower()) for word in words} & {"male", "female"}
        if len(genders) == 1 and {word for word in words if is_name(word)} == {words[0]}:
            votes[words[0].lower()][str(genders.pop())] += 1

    names: dict[str, list[str]] = {"male": [], "female": [], "either": []}
    for name, gender_votes in sorted(votes.items()):
        if gender_votes.total() >= MIN_STORIES:
            [(gender, top_votes)] = gender_votes.most_common(1)
            is_clear = top_votes >= MIN_SHARE * gender_votes.total()
            names[gender if is_clear else "either"].append(name)
    lists = {gender: " ".join(members) for gender, members in names.items()}
    learnt = {"stories": len(stories)} | lists
    write_text(resource("text/name_genders.json"), json.dumps(learnt, indent=0) + "\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
