"""The text that the benchmarks read."""

from dataclasses import dataclass
from itertools import chain, islice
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
    """Reads the corpora in `data_dir`, or else as much as the bundled sample has."""

    data_dir: Path | None

    def stories(self, count: int) -> list[list[str]]:
        path = self._file("rocstories/valid.tsv", "stories.tsv")
        read = read_documents_from(path, Reading(format="story_tsv"))
        return [story.sentences for story in islice(read, count)]

    def every_story(self, count: int) -> list[list[str]]:
        """Return exactly `count` stories, from all three splits."""
        names = ("train", "valid", "test")
        paths = dict.fromkeys(self._file(f"rocstories/{name}.tsv", "stories.tsv") for name in names)
        reading = Reading(format="story_tsv")
        read = chain.from_iterable(read_documents_from(path, reading) for path in paths)
        stories = [story.sentences for story in islice(read, count)]
        if len(stories) < count:
            raise SeamlineError(f"{count:,} stories are needed, but there are {len(stories):,}")
        return stories

    def sentences(self, count: int) -> list[str]:
        """Return up to `count` different sentences of the stories."""
        every = (sentence for story in self.stories(count // 4) for sentence in story)
        return list(dict.fromkeys(every))[:count]

    def abstracts(self, count: int) -> list[list[str]]:
        """Return up to `count` abstracts that have five sentences or more."""
        path = self._file("arxiv/*.jsonl*", "paragraphs.jsonl")
        read = read_documents_from(path, Reading(format="abstracts_jsonl"))
        split = (split_sentences(document.body) for document in read)
        return list(islice((sentences for sentences in split if len(sentences) >= 5), count))

    def _file(self, pattern: str, sample: str) -> Path:
        """Return the first file in `data_dir` that matches, or without one the sample's file."""
        if self.data_dir is None:
            return resource("sample") / sample
        matches = sorted(self.data_dir.glob(pattern))
        if not matches:
            raise SeamlineError(f"there is no {self.data_dir / pattern}")
        return matches[0]


def puzzles_of(documents: list[list[str]], task: Task) -> tuple[list[Puzzle], list[Answer]]:
    """Return the puzzles that the documents make for a task, and their answers."""
    made: list[tuple[Puzzle, Answer]] = []
    for number, sentences in enumerate(documents):
        document = Document(str(number), str(number), "train", None, sentences)
        made += make_puzzles(document, task, 0)
    return [puzzle for puzzle, _ in made], [answer for _, answer in made]


def recipe_of(row: str) -> Recipe:
    """Return a built-in row's recipe under the `laptop` preset."""
    return Plan(load_config({"preset": "laptop"})).experiments[row].recipe
