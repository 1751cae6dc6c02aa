"""A tokenizer of transformers, as the core asks for it."""

from collections.abc import Sequence
from typing import Any

from seamline.inference.backend import Conventions, Tokens


class HubTokenizer:
    def __init__(self, tokenizer: Any, limit: int) -> None:
        self.wrapped = tokenizer
        opening = tokenizer.bos_token or tokenizer.eos_token or "\n"
        self.conventions = Conventions(
            tokenizer.cls_token_id, tokenizer.sep_token_id, opening, limit
        )

    def encode(self, texts: Sequence[str], special: bool = False) -> list[Tokens]:
        settings = {"add_special_tokens": False, "split_special_tokens": not special}
        return self.wrapped(list(texts), verbose=False, **settings)["input_ids"]
