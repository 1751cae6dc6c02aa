"""The names of the corpus's files."""

WHOLE_DOCUMENTS_FILE = "documents.parquet"


def paragraphs_file(genre: str) -> str:
    return f"{genre}.jsonl.gz"
