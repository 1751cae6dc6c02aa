"""Fetch a sentence encoder, and record its exact revision."""

from dataclasses import asdict
from pathlib import Path

from seamline.runtime.pretrained import ENCODER, fetch
from seamline.steps.command import log, run


def main(encoder: str, output: Path) -> None:
    checkpoint = fetch(encoder)
    log.info("%s is at revision %s", checkpoint.name, checkpoint.revision)
    ENCODER.write_json(output, asdict(checkpoint))


if __name__ == "__main__":
    run(main)
