"""The inputs and needs of the jobs from a download to graphs."""

from pathlib import Path

from seamline.config.sources import Sources
from seamline.linguistics.resolver_kinds import LEAKING, PIPELINE_OF
from seamline.models.preparation import encoder_key
from seamline.planning.files import corpus_files
from seamline.planning.needs import Need, Wildcards, is_worker
from seamline.planning.places import Paths, Places


class PreparingJobs:
    """The functions by which the preparing rules get a job's inputs and needs.

    `encoders`, `embeddings` and `graphs` hold settings by the key in their files' names. Rows with
    the same settings share a key, and so share the files.
    """

    def __init__(self, places: Places, sources: Sources) -> None:
        self.places = places
        self.sources = sources
        self.config = places.plan.config
        rows = places.plan.experiments.values()
        encoders = (row.recipe.features.encoder for row in rows)
        self.encoders = {encoder_key(name): name for name in encoders}
        preparations = [stages for row in rows for stages in row.preparations.values()]
        embeddings = [stages.embedding for stages in preparations if stages.embedding]
        self.embeddings = {embedding.key: embedding for embedding in embeddings}
        self.graphs = {stages.graphs.key: stages.graphs for stages in preparations}
        # Now, so that a missing file stops the run before any job.
        self._raw = {name: corpus_files(self.config, sources, name) for name in places.plan.corpora}

    def encoder_folder(self, wildcards: Wildcards) -> list[str]:
        """Return the files of an encoder that is a local folder. One from the hub has none."""
        paths = Path(self.encoders[wildcards.key]).expanduser().rglob("*")
        return sorted(str(path) for path in paths if path.is_file() and ".git" not in path.parts)

    def raw_files(self, wildcards: Wildcards) -> list[tuple[str, str]]:
        """Return each of the corpus's raw files with its split."""
        name = wildcards.corpus
        return self._raw.get(name) or corpus_files(self.config, self.sources, name)

    def filter_inputs(self, wildcards: Wildcards) -> list[str]:
        """Return the corpus's raw files, except those with braces in their paths.

        Snakemake would take braces for wildcards; `contents` still follows such a file.
        """
        return [path for _, path in self.raw_files(wildcards) if not {"{", "}"} & set(path)]

    def parsing_inputs(self, wildcards: Wildcards) -> dict[str, Paths]:
        return {
            "puzzles": self.places.puzzles(wildcards.corpus),
            "pipeline": self.places.pipeline(wildcards.parser),
        }

    def resolving_inputs(self, wildcards: Wildcards) -> dict[str, Paths]:
        corpus = wildcards.corpus
        resolver = wildcards.coreference
        pipeline = PIPELINE_OF.get(resolver)
        return {
            "puzzles": self.places.puzzles(corpus),
            "answers": [self.places.answers(corpus)] if resolver in LEAKING else [],
            "parses": self.places.corpus(corpus, f"parses/{wildcards.parser}.parquet"),
            "pipeline": [self.places.pipeline(pipeline)] if pipeline else [],
        }

    def resolving_shards(self, wildcards: Wildcards) -> list[str]:
        """Return the file that lists the shards' work, if the resolver is a costly one."""
        job = f"resolve/{wildcards.corpus}/{wildcards.parser}-{wildcards.coreference}"
        return [self.places.joined(job)] if wildcards.coreference in PIPELINE_OF else []

    def resolving_memory(self, wildcards: Wildcards) -> Need:
        """Return the MB that the job's resolver needs, and the MB for each MB of input."""
        if self.runs_stanzas_resolver(wildcards):
            return 5000, 20
        # The job that gathers the shards starts Java too, if it has to check or mend the cache.
        if PIPELINE_OF.get(wildcards.coreference) == "corenlp":
            return 3000, 20
        return 600, 20

    def embedding_inputs(self, wildcards: Wildcards) -> dict[str, Paths]:
        corpus = wildcards.corpus
        embedding = self.embeddings[wildcards.key]
        return {
            "puzzles": self.places.puzzles(corpus),
            "resolved": self.places.resolved(corpus, embedding.resolution),
            "graphs": self.places.graphs(corpus, embedding.graphs),
            "encoder": self.places.encoder(embedding),
        }

    def graph_inputs(self, wildcards: Wildcards) -> dict[str, Paths]:
        corpus = wildcards.corpus
        graphs = self.graphs[wildcards.key]
        return {
            "puzzles": self.places.puzzles(corpus),
            "resolved": self.places.resolved(corpus, graphs.resolution),
            "embedding": self.places.embedding(corpus, graphs.embedding),
            "encoder": self.places.encoder(graphs.embedding),
        }

    def is_worker(self, wildcards: Wildcards) -> bool:
        """Return whether this job does the stage's work, and does not just gather its shards'."""
        return is_worker(self.config, wildcards)

    def runs_stanzas_parser(self, wildcards: Wildcards) -> bool:
        return wildcards.parser == "stanza" and self.is_worker(wildcards)

    def runs_stanzas_resolver(self, wildcards: Wildcards) -> bool:
        return wildcards.coreference == "stanza" and self.is_worker(wildcards)
