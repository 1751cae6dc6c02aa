"""A chat model, as an inserter."""

from torch_geometric.data import Batch

from seamline.config.options import ChatOptions, EndpointOptions, LocalChatOptions
from seamline.models.insertion.chat_clients import EndpointChat, LocalChat
from seamline.models.insertion.chat_prompts import prompt, read_slot
from seamline.models.insertion.slots import questions_of
from seamline.models.solver import Guess, Inputs, Solver, device_of


class Chat(Solver):
    """Wu and Li put each question to ChatGPT-3.5 in one of three wordings.

    They do not say how they read the replies. A reply in which we find no slot has no answer, and
    so is wrong.
    """

    def __init__(self, options: ChatOptions, inputs: Inputs) -> None:
        super().__init__()
        self.number = options.prompt
        self.chat: EndpointChat | LocalChat
        if isinstance(options, EndpointOptions):
            self.chat = EndpointChat(options)
        else:
            assert isinstance(options, LocalChatOptions)
            self.chat = LocalChat(inputs.encoder, options.reply_tokens)

    def predict(self, batch: Batch) -> list[Guess]:
        questions = questions_of(batch)
        prompts = [prompt(self.number, question) for question in questions]
        replies = self.chat.replies(prompts, device_of(self), self.cache_dir)
        return [
            Guess(read_slot(self.number, question, text), None, reply=text, answered_by=model)
            for question, (text, model) in zip(questions, replies, strict=True)
        ]
