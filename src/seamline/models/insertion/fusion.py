"""Seamline's own inserters, as they are fitted. inference/inserter.py applies them."""

from collections.abc import Mapping
from dataclasses import replace

import torch
from torch import Tensor
from torch.nn.functional import pad

from seamline.config.options import FusionOptions, LikelihoodOptions
from seamline.inference.inserter import Inserter
from seamline.inference.judge import Judge
from seamline.inference.likelihood import Likelihood
from seamline.inference.orderer import Orderer
from seamline.inference.torch_backend.networks import TorchLanguageModel
from seamline.models.calibration import fitted_to_choices
from seamline.models.core_solver import CoreSolver, as_array, core_of
from seamline.models.insertion.slots import questions_of
from seamline.models.joining import BELONGING, WEIGHT, fitted_belonging
from seamline.models.remembered import remembering
from seamline.models.solver import Inputs, Solver, Validation, device_of


class Fusion(CoreSolver):
    """Any of a causal language model, an orderer and a judge, added up. It follows no paper.

        slot's logit = a log p(filled paragraph) + b orderer's score of the order that it gives
                       + c judge's score of the filled paragraph
        fits = sigmoid(u logit p(foreign) + v logit p(foreign or stray) + w
                       + x log(1 + words shared with the text) + y log(1 + other words))

    a, b and c maximise the likelihood of the validation answers, which also calibrates the softmax.
    The chances in `fits` are the judge's for the missing sentence, as a mean over the slots by the
    judge's own softmax. u to y are fitted on the same questions, and on copies of them that ask
    for another one's sentence, so the prior is even.

    With `rivals_within`, the orderer and the judge first screen the slots, by two weights of their
    own. The language model reads only the leading ones, which then share their probability anew.
    With `judged_within`, the judge in turn skips the slots that the orderer rules out. The weights
    are still fitted on its scores of all slots.
    """

    weights: Tensor
    belonging: Tensor
    screening: Tensor

    def __init__(self, options: LikelihoodOptions | FusionOptions, inputs: Inputs) -> None:
        super().__init__()
        self.likelihood = None
        self.rivals_within = None
        self.judged_within = None
        if isinstance(options, LikelihoodOptions):
            self._language_model = TorchLanguageModel(inputs.encoder, torch.device("cpu"))
            settings = options.model_dump(exclude={"rivals_within", "judged_within"})
            self.likelihood = Likelihood(self._language_model, inputs.encoder, **settings)
            self.rivals_within = options.rivals_within
            self.judged_within = options.judged_within
        self.orderer: Orderer | None = None
        self.judge: Judge | None = None
        scorers = 1 if self.likelihood else 0  # `join` adds the others
        self.register_buffer("weights", torch.full([scorers], WEIGHT))
        self.register_buffer("screening", torch.zeros(0))
        self.register_buffer("belonging", torch.tensor(BELONGING))

    @property
    def core(self) -> Inserter:
        if self.likelihood:
            self._language_model.device = device_of(self)
        return Inserter(
            as_array(self.weights),
            self.likelihood,
            self.orderer,
            self.judge,
            as_array(self.belonging),
            self.rivals_within if self._screens else None,
            as_array(self.screening),
            self.judged_within,
        )

    def join(self, partner: Solver, revision: str) -> None:
        """Take the partner as the judge or the orderer, and add an unfitted weight for it."""
        core = core_of(partner, revision)
        if isinstance(core, Judge):
            self.judge = core
        else:
            self.orderer = core
        self.weights = self.weights.new_full([len(self.weights) + 1], WEIGHT)
        self.screening = self.weights.new_full([len(self.screening) + 1], WEIGHT)

    def calibrate(self, validation: Validation) -> None:
        """Fit the weights of the screening, then of the finalists' scores, then of `fits`."""
        questions, true_slots = [], []
        for batch, answers in validation:
            questions += questions_of(batch)
            true_slots += answers
        judging_all_slots = replace(self.core, judged_within=None)
        evidence = remembering(judging_all_slots, self.cache_dir).evidence(questions)
        if self._screens:
            slot_scores = [of_question.scores for of_question in evidence]
            screened = list(zip(slot_scores, true_slots, strict=True))
            self.screening = fitted_to_choices(torch.full_like(self.screening, WEIGHT), screened)
        core = remembering(self.core, self.cache_dir)
        choices = [
            (finalists.scores, finalists.slots.index(true_slot))
            for finalists, true_slot in zip(
                core.finalists(questions, evidence), true_slots, strict=True
            )
            if len(finalists.slots) > 1 and true_slot in finalists.slots
        ]
        self.weights = fitted_to_choices(torch.full_like(self.weights, WEIGHT), choices)
        if core.judge:
            self.belonging = fitted_belonging(core.judge, questions).to(self.weights)

    def stored_weights(self) -> dict[str, Tensor]:
        stored = {"weights": self.weights}
        if self.judge:
            stored["belonging"] = self.belonging
        if self._screens:
            stored["screening"] = self.screening
        return stored

    def load_weights(self, stored: Mapping[str, Tensor]) -> None:
        shapes = {name: values.shape for name, values in self.stored_weights().items()}
        if "belonging" in stored:  # an older run has no weights for the last features
            lacking = len(BELONGING) - len(stored["belonging"])
            stored = {**stored, "belonging": pad(stored["belonging"], (0, lacking))}
        if shapes != {name: values.shape for name, values in stored.items()}:
            raise RuntimeError("these are the weights of another model")
        for name, values in stored.items():
            setattr(self, name, values.to(self.weights))

    @property
    def _screens(self) -> bool:
        """Say whether the orderer or the judge picks the slots that the language model reads."""
        return self.rivals_within is not None and bool(self.orderer or self.judge)
