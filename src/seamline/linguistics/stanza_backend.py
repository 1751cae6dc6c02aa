"""Stanza's English pipelines: fetching them, parsing, and neural coreference."""

import logging
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from seamline.errors import SeamlineError
from seamline.linguistics.chains import Chains, Words, links_of
from seamline.linguistics.mentions import Links
from seamline.linguistics.tokens import Sentence, Token, relation_of

log = logging.getLogger(__name__)

PARSING = {"processors": "tokenize,pos,lemma,depparse", "tokenize_no_ssplit": True}
COREFERENCE = {
    "processors": "tokenize,coref",
    "tokenize_pretokenized": True,  # word numbers then match the parse's, whichever parser made it
    "coref_use_zeros": False,
}


def load_pipeline(
    settings: dict[str, Any], model_dir: Path, device: str, download: bool = False
) -> Any:
    """Load a pipeline from `model_dir`, else from Stanza's folder, else by `download`."""
    import stanza
    from stanza.resources.common import DEFAULT_MODEL_DIR

    from seamline.runtime.device import choose_device

    device = str(choose_device(device))
    our_folder = model_dir / "stanza"
    stanza_folder = Path(os.environ.get("STANZA_RESOURCES_DIR") or DEFAULT_MODEL_DIR).expanduser()
    # The user's own folder is only read.
    attempts: list[tuple[Path, str | None]] = [(our_folder, None), (stanza_folder, None)]
    if download:
        attempts.append((our_folder, "reuse_resources"))
    errors = []
    for folder, method in attempts:
        try:
            return stanza.Pipeline(
                "en", str(folder), download_method=method, device=device, **settings
            )
        except (OSError, ValueError) as error:
            errors.append(error)
    raise SeamlineError(
        f"cannot load Stanza's English {settings['processors']} models: {errors[-1]}. Copy a "
        f"folder with resources.json and en/ to {our_folder}, "
        f"or to Stanza's own folder {stanza_folder} "
        "(STANZA_RESOURCES_DIR), or set features.parser to spacy and features.coreference to sieve"
    ) from errors[-1]


def fetch(settings: dict[str, Any], model_dir: Path) -> str:
    """Download a pipeline's models unless they are there, and return their name.

    Building the pipeline also caches the transformer under the coreference model.
    """
    import stanza

    pipeline = load_pipeline(settings, model_dir, "cpu", download=True)
    packages = sorted({spec.package for _, specs in pipeline.load_list for spec in specs})
    return f"Stanza {stanza.__version__} ({', '.join(packages)})"


class StanzaParser:
    def __init__(self, pipeline: Any) -> None:
        self._pipeline = pipeline

    def parse(self, sentences: list[str]) -> list[list[Token]]:
        documents = self._pipeline.bulk_process(sentences)
        return [
            tokens_of(document, text) for document, text in zip(documents, sentences, strict=True)
        ]


def tokens_of(document: Any, text: str) -> list[Token]:
    """Return the tokens of a Stanza document that holds the one sentence `text`."""
    tokens: list[Token] = []
    for sentence in document.sentences:  # a blank line splits even under no_ssplit
        first = len(tokens)
        predicates = {word.head for word in sentence.words if word.deprel == "cop"}
        for word in sentence.words:
            # The words of a multi-word token ("He's") may have no offsets of their own.
            cursor = max(tokens[-1].end if tokens else 0, word.parent.start_char or 0)
            start = text.find(word.text, cursor, word.parent.end_char)
            is_in_text = start >= 0
            # Stanza counts a sentence's words from 1, and gives its root the head 0.
            head = first + (word.head or word.id) - 1
            tokens.append(
                Token(
                    text=word.text if is_in_text else "",
                    start=start if is_in_text else cursor,
                    lemma=(word.lemma or word.text).lower(),
                    pos=word.upos or "X",
                    tag=word.xpos or "",
                    head=head,
                    relation="predicate" if word.id in predicates else relation_of(word.deprel),
                )
            )
    return tokens


class StanzaResolver:
    def __init__(self, pipeline: Any) -> None:
        self._pipeline = pipeline

    def __call__(self, sentences: Sequence[Sentence]) -> Links:
        return links_of(sentences, self.chains(words_of(sentences)))

    def chains(self, words: Words) -> Chains:
        """Return the coreference chains of one document, given its words."""
        import torch

        try:
            # One call a document: Stanza's bulk methods join documents, and their chains with them.
            with torch.no_grad():
                chains = self._pipeline(words).coref
        except ValueError as error:
            if "crossed two sentences" not in str(error):
                raise
            log.warning("Stanza gave a mention across sentences; pronouns stay: %s", words)
            return []
        return [
            [[mention.sentence, mention.start_word, mention.end_word] for mention in chain.mentions]
            for chain in chains
        ]


def words_of(sentences: Sequence[Sentence]) -> Words:
    """Return each sentence's words for Stanza, with "_" in place of an empty one."""
    return [[token.text.strip() or "_" for token in sentence.tokens] for sentence in sentences]
