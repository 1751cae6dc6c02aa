"""The text that the benchmarks read."""

from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from seamline.config.loading import load_config
from seamline.config.schema import Recipe
from seamline.corpora.puzzles import make_puzzles
from seamline.corpora.readers import read_documents_from
from seamline.corpora.records import Answer, Document, Puzzle
from seamline.errors import SeamlineError
from seamline.planning.plan import Plan
from seamline.records.settings import Reading
from seamline.runtime.choices import Task
from seamline.runtime.paths import resource
from seamline.text.splitting import split_sentences

MINILM = "sentence-transformers/all-MiniLM-L6-v2"


@dataclass(frozen=True)
class Texts:
    """From `data_dir`, or else as much as the bundled sample has."""

    data_dir: Path | None

    def stories(self, count: int) -> list[list[str]]:
        path = self._file("rocstories/valid.tsv", "stories.tsv")
        read = read_documents_from(path, Reading(format="story_tsv"))
        return [story.sentences for story in islice(read, count)]

    def every_story(self, count: int) -> list[list[str]]:
        """Exactly as many, from all three splits."""
        names = ("train", "valid", "test")
        paths = dict.fromkeys(self._file(f"rocstories/{name}.tsv", "stories.tsv") for name in names)
        read = (each for p in paths for each in read_documents_from(p, Reading(format="story_tsv")))
        if len(stories := [story.sentences for story in islice(read, count)]) < count:
            raise SeamlineError(f"{count:,} stories are needed, but there are {len(stories):,}")
        return stories

    def sentences(self, count: int) -> list[str]:
        every = (sentence for story in self.stories(count // 4) for sentence in story)
        return list(dict.fromkeys(every))[:count]

    def abstracts(self, count: int) -> list[list[str]]:
        path = self._file("arxiv/*.jsonl*", "paragraphs.jsonl")
        read = read_documents_from(path, Reading(format="abstracts_jsonl"))
        split = (split_sentences(document.body) for document in read)
        return list(islice((sentences for sentences in split if len(sentences) >= 5), count))

    def _file(self, pattern: str, sample: str) -> Path:
        if self.data_dir is None:
            return resource("sample") / sample
        if found := sorted(self.data_dir.glob(pattern)):
            return found[0]
        raise SeamlineError(f"there is no {self.data_dir / pattern}")


def puzzles_of(documents: list[list[str]], task: Task) -> tuple[list[Puzzle], list[Answer]]:
    named = (Document(str(n), str(n), "train", None, text) for n, text in enumerate(documents))
    made = [pair for document in named for pair in make_puzzles(document, task, 0)]
    return [puzzle for puzzle, _ in made], [answer for _, answer in made]


def recipe_of(row: str) -> Recipe:
    return Plan(load_config({"preset": "laptop"})).experiments[row].recipe
