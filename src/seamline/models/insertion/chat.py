"""A chat model, as an inserter and as an orderer."""

from collections import Counter
from collections.abc import Mapping

import torch
from torch import Tensor
from torch_geometric.data import Batch

from seamline.config.chat_options import ChatOptions, EndpointOptions, LocalChatOptions
from seamline.models.insertion.chat_clients import Context, EndpointChat, LocalChat
from seamline.models.insertion.chat_orders import read_order
from seamline.models.insertion.chat_prompts import opening_turns, ordering_prompt, prompt
from seamline.models.insertion.chat_replies import read_slot
from seamline.models.insertion.slots import guess_of, questions_of, texts_of
from seamline.models.ordering.numbering import sources
from seamline.models.solver import Guess, Inputs, Solver, device_of
from seamline.runtime.choices import Task


class Chat(Solver):
    """Wu and Li put each question to ChatGPT-3.5 in one of three wordings.

    They do not say how they read the replies. A reply in which we find no slot, or no order, has no
    answer, and so is wrong. Departure: a small model copies its prompt instead of answering, so
    with `letters` it writes nothing, and the answer is the letter that it finds likeliest.
    """

    def __init__(self, options: ChatOptions, inputs: Inputs) -> None:
        super().__init__()
        self.options = options
        self.letters = False
        # A run is built just after PyTorch gets the run's seed.
        self.seed = torch.initial_seed() % 2**63 if options.samples else None
        self.chat: EndpointChat | LocalChat
        if isinstance(options, EndpointOptions):
            self.chat = EndpointChat(options)
        else:
            assert isinstance(options, LocalChatOptions)
            self.chat = LocalChat(inputs.encoder, options.reply_tokens, options.temperature)
            self.letters = options.letters

    @property
    def usage(self) -> Counter[str]:
        """Return the counts of replies and of tokens so far."""
        return self.chat.meter.usage

    def stored_weights(self) -> dict[str, Tensor]:
        return {} if self.seed is None else {"seed": torch.tensor(self.seed)}

    def load_weights(self, stored: Mapping[str, Tensor]) -> None:
        self.seed = int(stored["seed"]) if "seed" in stored else None

    def predict(self, batch: Batch) -> list[Guess]:
        # Only the graphs for ordering number their sentences.
        return self._order(batch) if "source" in batch else self._insert(batch)

    def _insert(self, batch: Batch) -> list[Guess]:
        """Ask the model each insertion question, and return the slots that it chooses."""
        questions = questions_of(batch)
        setting = self.options.prompt
        context = self._context("insertion")
        prompts = [prompt(setting, question, self.letters) for question in questions]
        device = device_of(self)
        if self.letters and isinstance(self.chat, LocalChat):
            slot_counts = [question.slots for question in questions]
            scores = self.chat.letter_scores(prompts, slot_counts, device, self.cache_dir, context)
            return [
                guess_of(torch.tensor(letter_scores), texts)
                for letter_scores, texts in zip(scores, texts_of(batch), strict=True)
            ]
        replies = self.chat.replies(prompts, device, self.cache_dir, context)
        prompt_number = setting if isinstance(setting, int) else 0
        return [
            Guess(read_slot(prompt_number, question, text), None, reply=text, answered_by=model)
            for question, (text, model) in zip(questions, replies, strict=True)
        ]

    def _order(self, batch: Batch) -> list[Guess]:
        """Ask the model to order each document, and return the orders read from its replies.

        The model sees the sentences in content order, which their text alone decides.
        """
        documents = texts_of(batch)
        prompts = [ordering_prompt(self.options.prompt, sentences) for sentences in documents]
        context = self._context("ordering")
        replies = self.chat.replies(prompts, device_of(self), self.cache_dir, context)
        guesses = []
        for sentences, puzzle_index, reply in zip(documents, sources(batch), replies, strict=True):
            nodes = read_order(sentences, reply.text)
            order = None if nodes is None else [puzzle_index[node] for node in nodes]
            guesses.append(Guess(order, None, reply=reply.text, answered_by=reply.model))
        return guesses

    def _context(self, task: Task) -> Context:
        """Return the messages that precede each prompt of a task, with the seed."""
        return Context(opening_turns(self.options, task), self.seed)
