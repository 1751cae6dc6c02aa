"""The inputs and parameters of the jobs that measure the tool."""

import json
from dataclasses import dataclass
from importlib.util import find_spec

from seamline.config.sources import Sources
from seamline.planning.files import contents, corpus_files, gold_file
from seamline.planning.needs import Wildcards
from seamline.planning.places import Places
from seamline.runtime.paths import ROOT
from seamline.runtime.run_folder import DESCRIPTION, SHIPPED, WEIGHTS, partners_of
from seamline.runtime.settings import ConfigError

SHIPPED_MODELS = "best|fast"
_NEWS = "onestop"
_SPLITTING_LIBRARIES = ("yasbd", "pysbd", "sentencex")


@dataclass(frozen=True)
class MeasureJobs:
    places: Places
    sources: Sources

    def gum(self, wildcards: Wildcards) -> str:
        """Return the file of GUM's gold annotations."""
        return gold_file(self.places.plan.config, self.sources, "en_gum-ud-dev.conllu")

    def prose(self, wildcards: Wildcards) -> list[str]:
        """Return the raw files of the prose corpus."""
        return [path for _, path in corpus_files(self.places.plan.config, self.sources, "prose")]

    def news(self, wildcards: Wildcards) -> str:
        """Return the prose corpus's file of news articles."""
        for path in self.prose(wildcards):
            if f"/{_NEWS}.jsonl" in path:
                return path
        raise ConfigError("data_dir", f"its prose has no {_NEWS}.jsonl.gz")

    def unseen_genres(self, wildcards: Wildcards) -> str:
        """Return, as JSON, the genres of the prose that are kept from training."""
        return json.dumps(self.places.plan.config.corpora["prose"].unseen or [])

    def prose_puzzles(self, task: str) -> dict[str, str]:
        """Return the files of the prose's puzzles for a task, and of their answers."""
        corpus = self.places.plan.really_read("prose" if task == "ordering" else "prose_questions")
        return {"puzzles": self.places.puzzles(corpus), "answers": self.places.answers(corpus)}

    def splitting_cases(self, wildcards: Wildcards) -> list[str]:
        """Return the files of test cases for the sentence splitter."""
        return sorted(map(str, ROOT.glob("tests/data/splitting-*.jsonl")))

    def splitting_libraries(self, wildcards: Wildcards) -> str:
        """Return, as JSON, the other sentence splitters that are installed."""
        return json.dumps([name for name in _SPLITTING_LIBRARIES if find_spec(name)])

    def model_contents(self, wildcards: Wildcards) -> str:
        """Return a hash of a shipped model and of those that it uses."""
        folder = SHIPPED / wildcards.model
        runs = [folder, *partners_of(folder)]
        return contents(str(run / name) for run in runs for name in (DESCRIPTION, WEIGHTS))
