"""The inputs and parameters of the rows that train nothing."""

import json
from dataclasses import dataclass
from pathlib import Path

from seamline.planning.needs import Wildcards
from seamline.planning.places import Paths, Places


@dataclass(frozen=True)
class CombiningJobs:
    places: Places

    def members(self, wildcards: Wildcards) -> list[str]:
        """Return the prediction files of the rows that this row is made of."""
        names = self.places.plan.every[wildcards.row].members
        return [self.places.predictions(name, wildcards.seed, wildcards.corpus) for name in names]

    def leaked_answers(self, wildcards: Wildcards) -> Paths:
        """Return the corpus's answers if the decoding reads the true order, and else no file."""
        is_gold = self.places.plan.config.decodings[wildcards.row].method == "topological_gold"
        return self.places.answers(wildcards.corpus) if is_gold else []

    def outside_file(self, wildcards: Wildcards) -> str:
        """Return the file with another system's answers to the job's corpus."""
        plan = self.places.plan
        files = plan.config.outside[wildcards.row].files
        by_corpus = {plan.really_read(corpus): path for corpus, path in files.items()}
        return str(Path(by_corpus[wildcards.corpus]).expanduser())

    def weights(self, wildcards: Wildcards) -> str:
        """Return the weights of a vote's members as JSON, in the members' order."""
        vote = self.places.plan.config.votes[wildcards.row]
        return json.dumps([vote.weights.get(member, 1.0) for member in vote.members])
