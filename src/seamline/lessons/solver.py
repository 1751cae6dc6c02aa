"""An outside solver for every kind of question: a language model's likelihood, and nothing else.

It takes no part in making questions, so its score shows how fair they are.
"""

from itertools import pairwise
from typing import Any, NamedTuple

from seamline.decoding.assignment import assign
from seamline.inference.likelihood import Likelihood
from seamline.inference.onnx_backend.sessions import OnnxBackend
from seamline.lessons.questions import GappedQuestion, InsertionQuestion, QuizQuestion
from seamline.runtime.paths import model_dir
from seamline.runtime.pretrained import Checkpoint
from seamline.text.layout import plain_text
from seamline.text.question import Question
from seamline.text.splitting import split_sentences

# It is larger than the model of `--model likelihood`, which misses many plainly fair questions.
CHECKPOINT = Checkpoint(
    "HuggingFaceTB/SmolLM2-360M", "f8027fd0eaeea54caa13c31d31b9fdc459c38b49", is_folder=False
)
WINDOW = 512  # tokens
CONTEXT = 3  # sentences before a gap


class _Beginning(NamedTuple):
    order: list[int]
    log_probability: float
    tokens: list[int]
    memory: Any  # the model's key-value cache of the tokens


def load() -> Likelihood:
    """Return the solver's language model, which runs on the CPU."""
    model = OnnxBackend(model_dir(None) / "converted").language_model(CHECKPOINT)
    return Likelihood(model, CHECKPOINT, WINDOW, before="\n", after="\n")


def marks(likelihood: Likelihood, question: QuizQuestion) -> list[bool]:
    """Return whether the solver is right: once for each gap, or else once for the question."""
    if isinstance(question, InsertionQuestion):
        asked = Question(list(map(plain_text, question.segments)), plain_text(question.sentence))
        [gains] = likelihood.gains([asked])
        return [int(gains.argmax()) == question.answer]
    if isinstance(question, GappedQuestion):
        chosen = likeliest_filling(likelihood, question.segments, question.candidates)
        return [given == right for given, right in zip(chosen, question.answer, strict=True)]
    return [likeliest_order(likelihood, question.sentences, question.first) == question.answer]


def likeliest_filling(
    likelihood: Likelihood, segments: list[str], candidates: list[str]
) -> list[int]:
    """Return the index of each gap's candidate, in the assignment that is likeliest as a whole."""
    sentences = [split_sentences(plain_text(segment)) for segment in segments]
    gaps = [
        (" ".join(before[-CONTEXT:]), " ".join(after[:1])) for before, after in pairwise(sentences)
    ]
    links = likelihood.links(gaps, list(map(plain_text, candidates)))
    chosen, _ = assign(links.sum(axis=-1))
    return chosen


def likeliest_order(likelihood: Likelihood, items: list[str], first: int) -> list[int]:
    """Return the items' indices in their likeliest order, of those that open with `first`.

    Every order is scored, since a narrow beam often loses the likeliest one, and a question has few
    items. Each beginning goes on from what the model has read of it.
    """
    model = likelihood.model
    texts = list(map(plain_text, items))
    [line_break] = model.tokenizer.encode(["\n"])
    tokens_after_a_space = model.tokenizer.encode([f" {text}" for text in texts])

    def likeliest_ending(beginning: _Beginning) -> tuple[float, list[int]]:
        """Return the log-probability and the order of the likeliest text that begins so."""
        order, log_probability, tokens, memory = beginning
        unplaced = [index for index in range(len(texts)) if index not in order]
        ending = line_break if len(unplaced) == 1 else []
        finished = []
        for index in unplaced:
            added = [*tokens_after_a_space[index], *ending]
            # The last token is read again, since the first that is read gets no probability.
            of_tokens, new_memory = model.read([tokens[-1], *added], memory, len(tokens) - 1)
            total = log_probability + float(of_tokens.sum())
            longer = _Beginning([*order, index], total, [*tokens, *added], new_memory)
            finished.append(likeliest_ending(longer))
        return max(finished, default=(log_probability, order))

    [opening] = model.tokenizer.encode([texts[first]])
    tokens = [*line_break, *opening]
    _, memory = model.read(tokens)
    _, order = likeliest_ending(_Beginning([first], 0.0, tokens, memory))
    return order
