"""From checked requests to texts with their gaps filled."""

from collections.abc import Iterable, Iterator

from seamline.inference import filler
from seamline.inputs.gap_requests import ToFill
from seamline.text.layout import plain_text
from seamline.tool import models
from seamline.tool.results import Filling


def fill(requests: Iterable[ToFill], model: models.Model, device: str) -> Iterator[Filling]:
    """Yield each request's text, with the candidate that the model chooses in each gap."""
    for request in requests:
        segments = request.slots.readings()
        candidates = [plain_text(candidate) for candidate in request.candidates]
        inserter = models.load_filler(model, device)
        chosen, probabilities = filler.fill(inserter, segments, candidates)
        sentences = {gap: request.candidates[index] for gap, index in enumerate(chosen)}
        yield Filling(request.id, chosen, probabilities, request.slots.filled(sentences))
