"""Split running text into sentences. Documents that came as sentences pass through."""

from dataclasses import replace
from pathlib import Path

from seamline.corpora.punkt import splitter_for
from seamline.corpora.records import read_documents, write_documents
from seamline.steps.command import run


def main(documents: Path, format: str, output: Path) -> None:
    split = (
        replace(document, text=None, sentences=splitter_for(format)(document.text))
        if document.text is not None
        else document
        for document in read_documents(documents)
    )
    write_documents(output, split)


if __name__ == "__main__":
    run(main)
