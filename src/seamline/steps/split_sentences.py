"""Split running text into sentences. Documents that came as sentences pass through."""

from dataclasses import replace
from pathlib import Path

from seamline.corpora.punkt import splitter_for
from seamline.corpora.records import Document, read_documents, write_documents
from seamline.steps.command import run


def main(documents: Path, format: str, output: Path) -> None:
    def in_sentences(document: Document) -> Document:
        if document.text is None:
            return document
        return replace(document, text=None, sentences=splitter_for(format)(document.text))

    write_documents(output, map(in_sentences, read_documents(documents)))


if __name__ == "__main__":
    run(main)
