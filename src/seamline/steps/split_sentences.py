"""Split running text into sentences. Documents that came as sentences pass through."""

from dataclasses import replace
from pathlib import Path

from seamline.corpora.records import read_documents, write_documents
from seamline.steps.command import run
from seamline.text.splitting import split_sentences


def main(documents: Path, output: Path) -> None:
    split = (
        replace(document, text=None, sentences=split_sentences(document.text))
        if document.text is not None
        else document
        for document in read_documents(documents)
    )
    write_documents(output, split)


if __name__ == "__main__":
    run(main)
