"""The rows under `outside`, whose predictions are files that another system wrote."""

from pathlib import Path

from seamline.planning.systems import System
from seamline.planning.targets import Targets, find
from seamline.runtime.settings import ConfigError


def resolve_outside(name: str, targets: Targets) -> System:
    """Return the row, once its files are found to exist and their corpora to share one task."""
    config = targets.config
    row = config.outside[name]
    where = f"outside.{name}.files"
    for path in row.files.values():
        if not Path(path).expanduser().is_file():
            raise ConfigError(where, f"there is no file {path}")
    first_corpus = next(iter(row.files))
    task = find("corpus", first_corpus, config.corpora, where).task
    tests = [targets.checked_corpus(corpus, [task], where) for corpus in row.files]
    return System(
        label=row.label or name,
        tables=row.tables or [],
        tasks=(task,),
        tests=[corpus for corpus in tests if corpus not in targets.absent],
        seeds=config.seeds,
        members=[],
        leaks=False,
        protocols=[],
        is_fixed=False,
        without=[corpus for corpus in tests if corpus in targets.absent],
    )
