"""Write resources/lists/: which training stories and which abstracts a `data_dir` holds.

Usage: python scripts/list_documents.py DATA_DIR
"""

import sys
from pathlib import Path

from seamline.config.loading import load_config
from seamline.corpora.published_lists import list_key, write_list
from seamline.corpora.readers import read_documents_from
from seamline.planning.files import LISTS

FILES = {"rocstories": "train.tsv", "arxiv": "*.jsonl*"}


def main(data_dir: Path) -> None:
    """Write the keys of each corpus's documents to its list, and print how many there are."""
    corpora = load_config({}).corpora
    LISTS.mkdir(exist_ok=True)
    for name, pattern in FILES.items():
        corpus = corpora[name]
        keys = set()
        for path in (data_dir / name).glob(pattern):
            documents = read_documents_from(path, corpus, corpus.task)
            keys |= {list_key(document, corpus.format) for document in documents}
        if not keys:
            sys.exit(f"there is no {data_dir / name / pattern}")
        write_list(LISTS / f"{name}.txt.gz", keys)
        print(f"{name}: {len(keys):,} documents")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
