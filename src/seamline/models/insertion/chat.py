"""A chat model, as an inserter."""

import torch
from torch_geometric.data import Batch

from seamline.config.options import ChatOptions, EndpointOptions, LocalChatOptions
from seamline.models.insertion.chat_clients import EndpointChat, LocalChat
from seamline.models.insertion.chat_prompts import prompt
from seamline.models.insertion.chat_replies import read_slot
from seamline.models.insertion.slots import guess_of, questions_of, texts_of
from seamline.models.solver import Guess, Inputs, Solver, device_of


class Chat(Solver):
    """Wu and Li put each question to ChatGPT-3.5 in one of three wordings.

    They do not say how they read the replies. A reply in which we find no slot has no answer, and
    so is wrong. Departure: a small model copies its prompt instead of answering, so with `letters`
    it writes nothing, and the answer is the letter that it finds likeliest.
    """

    def __init__(self, options: ChatOptions, inputs: Inputs) -> None:
        super().__init__()
        self.number, self.letters = options.prompt, False
        self.chat: EndpointChat | LocalChat
        if isinstance(options, EndpointOptions):
            self.chat = EndpointChat(options)
        else:
            assert isinstance(options, LocalChatOptions)
            self.chat = LocalChat(inputs.encoder, options.reply_tokens)
            self.letters = options.letters

    def predict(self, batch: Batch) -> list[Guess]:
        questions = questions_of(batch)
        prompts = [prompt(self.number, question, self.letters) for question in questions]
        if self.letters and isinstance(self.chat, LocalChat):
            slots = [question.slots for question in questions]
            scores = self.chat.letter_scores(prompts, slots, device_of(self), self.cache_dir)
            return list(map(guess_of, map(torch.tensor, scores), texts_of(batch)))
        replies = self.chat.replies(prompts, device_of(self), self.cache_dir)
        return [
            Guess(read_slot(self.number, question, text), None, reply=text, answered_by=model)
            for question, (text, model) in zip(questions, replies, strict=True)
        ]
