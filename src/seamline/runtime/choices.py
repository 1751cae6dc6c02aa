"""The choices that the config and the command line share, apart from the schema's slow imports."""

from typing import Literal

Device = Literal["auto", "cpu", "cuda"]
Precision = Literal["float32", "bfloat16"]
FileFormat = Literal[
    "auto",
    "text",
    "markdown",
    "docx",
    "latex",
    "html",
    "csv",
    "json",
    "jsonl",
    "parquet",
    "eos_lines",
    "toefl",
    "story_tsv",
    "abstracts_jsonl",
]
TextFormat = Literal["auto", "text", "markdown", "latex", "html"]
Layout = Literal["auto", "lines", "running"]
Marks = Literal["auto", "letters", "numbers", "symbols", "none"]


Task = Literal["ordering", "insertion"]
