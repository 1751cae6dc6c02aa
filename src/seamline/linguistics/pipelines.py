"""Fetching spaCy's or Stanza's model, or CoreNLP."""

from pathlib import Path

from seamline.linguistics import corenlp_install, spacy_backend, stanza_backend

_STANZA = {"stanza": stanza_backend.PARSING, "stanza_coref": stanza_backend.COREFERENCE}


def fetch_pipeline(pipeline: str, folder: Path) -> str:
    """Download a parser's or resolver's model unless it is at hand, and return its name."""
    if pipeline == "spacy":
        return spacy_backend.fetch(folder)
    if pipeline == "corenlp":
        return corenlp_install.fetch(folder)
    return stanza_backend.fetch(_STANZA[pipeline], folder)
