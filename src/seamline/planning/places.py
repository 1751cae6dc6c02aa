"""Where the workflow keeps each thing. A name may be a wildcard, such as "{corpus}"."""

from collections.abc import Iterable
from dataclasses import dataclass

from snakemake.io import ancient

from seamline.config.schema import Features
from seamline.models.preparation import Embedding, Graphs, encoder_key
from seamline.planning.plan import Plan
from seamline.runtime.run_folder import FILES

Paths = str | list[str]  # an input that a job does without is an empty list


@dataclass(frozen=True)
class Places:
    """The paths of a plan's files. A method that is given None returns an empty list."""

    plan: Plan

    @property
    def out(self) -> str:
        """The preset's folder of results."""
        return f"results/{self.plan.config.preset}"

    def corpus(self, target: str, name: str) -> str:
        """Return the path of the file `name` in the folder of a target's corpus."""
        return f"{self.out}/corpora/{self.plan.corpus_of(target)}/{name}"

    def puzzles(self, target: str) -> str:
        return self.corpus(target, "puzzles.parquet")

    def answers(self, target: str) -> str:
        return self.corpus(target, "answers.parquet")

    def resolved(self, corpus: str, resolution: str | None) -> Paths:
        return self.corpus(corpus, f"resolved/{resolution}.parquet") if resolution else []

    def embedding(self, corpus: str, embedding: Embedding | None) -> Paths:
        return self.corpus(corpus, f"embedded/{embedding.key}.json") if embedding else []

    def graphs(self, corpus: str, graphs: Graphs | None) -> Paths:
        return self.corpus(corpus, f"graphs/{graphs.key}.pt") if graphs else []

    def encoder(self, settings: Features | Embedding | None) -> Paths:
        """Return the file that records which revision of the settings' encoder was fetched."""
        return f"results/encoders/{encoder_key(settings.encoder)}.json" if settings else []

    def pipeline(self, name: str) -> str:
        """Return the file that records which parser's or resolver's model was fetched."""
        return f"results/pipelines/{name}.json"

    def run(self, row: str, seed: int | str | None = None) -> str:
        """Return a row's shipped folder, or else that of its run: by default, its first seed's."""
        experiment = self.plan.experiments[row]
        seed = experiment.seeds[0] if seed is None else seed
        return str(experiment.shipped or f"{self.out}/runs/{row}/seed-{seed}")

    def run_files(self, row: str, seed: int | str | None = None) -> list[str]:
        """Return the files of a row's run.

        Shipped ones are marked ancient and count by content alone, as installing gives them new
        dates.
        """
        files = [f"{self.run(row, seed)}/{name}" for name in FILES]
        return list(map(ancient, files)) if self.plan.experiments[row].shipped else files

    def predictions(self, row: str, seed: int, target: str) -> str:
        seed, target = self.plan.predicted_as(row, seed, target)
        return f"{self.out}/predictions/{row}/seed-{seed}/{target}.parquet"

    def part(self, job: str, shard: int | str = "{shard}", shards: int | str = "{shards}") -> str:
        """Return the path of what one shard of a job writes."""
        return f"{self.out}/shards/{job}/{shard}-of-{shards}"

    def joined(self, job: str) -> str:
        """Return the file that lists what a job's shards wrote.

        It must not be marked ancient. Snakemake looks for no change in any job that follows a
        planned one, and so would take outdated results for current whenever a shard runs.
        """
        return f"{self.out}/shards/{job}/parts.txt"


def one_of(names: Iterable[str]) -> str:
    """Return a wildcard's constraint: a pattern that matches these names and no other."""
    return "|".join(sorted(names)) or "(?!)"
