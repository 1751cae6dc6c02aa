"""The inputs, parameters and needs of the jobs that train and predict."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from seamline.models.registry import lookup, options_of
from seamline.planning.code import step_code
from seamline.planning.files import contents
from seamline.planning.needs import Need, Wildcards, is_worker
from seamline.planning.places import Places
from seamline.runtime.run_folder import DESCRIPTION, FILES


class ModelJobs:
    """The functions by which the rules that train and predict get a job's particulars.

    Three sets name rows: `light` ones neither train nor run an encoder, `asking` ones call a chat
    server, and `sweeps` choose among settings.
    """

    def __init__(self, places: Places) -> None:
        self.places = places
        self.plan = places.plan
        self.rows = places.plan.experiments
        self.options = {name: options_of(row.recipe) for name, row in self.rows.items()}
        self.light = {
            name
            for name, options in self.options.items()
            if not (options.trains or options.runs_encoder)
        }
        self.asking = {
            name for name, row in self.rows.items() if row.recipe.model == "chat_endpoint"
        }
        self.sweeps = {name for name, row in self.rows.items() if row.candidates}

    def training_inputs(self, wildcards: Wildcards) -> dict[str, Any]:
        row = self.rows[wildcards.row]
        glove = row.recipe.features.word_vectors
        return self._inputs([wildcards.row], row.train) | {
            "answers": list(map(self.places.answers, row.train)),
            "word_vectors": [str(Path(glove).expanduser())] if glove else [],
            "puzzles": list(map(self.places.puzzles, row.train)),
            "earlier": [path for name in row.builds_on for path in self.places.run_files(name)],
        }

    def prediction_inputs(self, wildcards: Wildcards) -> dict[str, Any]:
        trained = self.places.run_files(wildcards.row, wildcards.seed)
        points = self.plan.points_of(wildcards.row)
        return self._inputs(points, [wildcards.corpus]) | {"trained": trained}

    def prediction_parts(self, wildcards: Wildcards) -> list[str]:
        """Return the file that lists the shards' predictions, if the row's model is divisible.

        Only one that runs an encoder is.
        """
        job = f"predict/{wildcards.row}/seed-{wildcards.seed}/{wildcards.corpus}"
        return [self.places.joined(job)] if self.options[wildcards.row].runs_encoder else []

    def protocol_inputs(self, wildcards: Wildcards) -> dict[str, Any]:
        """Return the files that a row reads to be trained and scored under a protocol.

        For a sweep, "chosen" is its run's description: it keeps the settings that its own
        validation data chose.
        """
        name, target = wildcards.row, wildcards.corpus
        chosen = [f"{self.places.run(name)}/{DESCRIPTION}"] if name in self.sweeps else []
        return self._inputs(self.plan.points_of(name), [target]) | {
            "puzzles": self.places.puzzles(target),
            "answers": self.places.answers(target),
            "chosen": chosen,
        }

    def sweep_runs(self, wildcards: Wildcards) -> dict[str, list[str]]:
        """Return each setting's runs, one for each of the row's seeds."""
        row = self.rows[wildcards.row]
        return {
            setting: [self.places.run(name, seed) for seed in row.seeds]
            for name, setting in row.candidates.items()
        }

    def candidate_runs(self, wildcards: Wildcards) -> dict[str, str]:
        """Return each setting's run with this job's seed."""
        candidates = self.rows[wildcards.row].candidates.items()
        return {setting: self.places.run(name, wildcards.seed) for name, setting in candidates}

    def choosing_inputs(self, wildcards: Wildcards) -> list[str]:
        """Return the files of all the runs among which a sweep chooses."""
        runs = set(self.candidate_runs(wildcards).values())
        runs.update(*self.sweep_runs(wildcards).values())
        return [f"{run}/{name}" for run in sorted(runs) for name in FILES]

    def recipe(self, wildcards: Wildcards) -> str:
        """Return the row's recipe as JSON."""
        return self.rows[wildcards.row].recipe.model_dump_json()

    def protocol(self, wildcards: Wildcards) -> str:
        """Return the protocol as JSON, without its label or other seeds, which need no rerun."""
        neutral = {"label": wildcards.corpus, "seeds": [int(wildcards.seed)]}
        return self.plan.protocols[wildcards.corpus].model_copy(update=neutral).model_dump_json()

    def training_corpora(self, wildcards: Wildcards) -> str:
        """Return, as JSON, the name and the label of each corpus that the row trains on."""
        corpora = self.plan.config.corpora
        return json.dumps([[name, corpora[name].label] for name in self.rows[wildcards.row].train])

    def partners(self, wildcards: Wildcards) -> list[str]:
        """Return the run folders of the rows that this one uses."""
        return list(map(self.places.run, self.rows[wildcards.row].uses))

    def starting_run(self, wildcards: Wildcards) -> list[str]:
        """Return the folder of the run that the row starts from, as a list of one or none."""
        start = self.rows[wildcards.row].start_from
        if isinstance(start, str):
            return [self.places.run(start)]
        return [str(start)] if start else []

    def stored_contents(self, wildcards: Wildcards) -> str:
        """Return a hash of the runs behind a row that the workflow does not make."""
        row = self.rows[wildcards.row]
        shipped = (self.rows[name].shipped for name in (wildcards.row, *row.builds_on))
        folders = [run for run in (*shipped, row.start_from) if isinstance(run, Path)]
        return contents(str(path) for folder in folders for path in sorted(folder.iterdir()))

    def code(self, step: str, wildcards: Wildcards) -> str:
        """Return the fingerprint of a step's code, with that of the row's and partners' models.

        The registry imports a model lazily, so the step's own imports do not reach it.
        """
        names = [wildcards.row, *self.rows[wildcards.row].uses]
        return step_code(step, *(lookup(self.rows[name].recipe.model).module for name in names))

    def precision(self, wildcards: Wildcards) -> str:
        """Return the config's precision, or float32 for a row that no precision can change."""
        computes = wildcards.row not in self.light or self.options[wildcards.row].reads_vectors
        return self.plan.config.precision if computes else "float32"

    def is_fitted(self, wildcards: Wildcards) -> bool:
        """Return whether the row's model is trained or calibrated."""
        entry = lookup(self.rows[wildcards.row].recipe.model)
        return self.options[wildcards.row].trains or entry.is_calibrated

    def predicts_heavily(self, wildcards: Wildcards) -> bool:
        """Return whether this job does heavy work, which a light row or a gathering job does not.

        Only a model that runs a pretrained one is worth dividing between jobs.
        """
        if self.options[wildcards.row].runs_encoder:
            return is_worker(self.plan.config, wildcards)
        return wildcards.row not in self.light

    def memory(self, wildcards: Wildcards, least: int) -> Need:
        """Return the MB that a job needs, with room for an encoder, and the MB per MB of input."""
        encoder = 1500 if self.options[wildcards.row].runs_encoder else 0
        return least + encoder, 20

    def training_memory(self, wildcards: Wildcards) -> Need:
        """Return the MB that training needs, and the MB for each MB of input.

        Fine-tuning keeps every layer's states for each puzzle of a batch.
        """
        batch = self.rows[wildcards.row].recipe.training.batch_size
        states = 150 * batch if self.options[wildcards.row].fine_tunes else 0
        least, _ = self.memory(wildcards, 2000 + states)
        return least, 30

    def _inputs(self, names: list[str], corpora: Sequence[str]) -> dict[str, Any]:
        """Return what any of these experiments reads of the corpora."""
        graphs, embeddings, encoders = [], [], []
        for name in names:
            for reader in (name, *self.rows[name].uses):
                encoders.append(self.places.encoder(self.rows[reader].recipe.features))
            for corpus in corpora:
                stages = self.plan.preparation_for(name, corpus)
                graphs.append(self.places.graphs(corpus, stages.graphs))
                if stages.embedding:
                    embeddings.append(self.places.embedding(corpus, stages.embedding))
        inputs = {"graphs": graphs, "embedding": embeddings, "encoders": encoders}
        return {kind: list(dict.fromkeys(paths)) for kind, paths in inputs.items()}
