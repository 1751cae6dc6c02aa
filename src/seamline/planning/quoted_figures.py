"""The published figures that a config quotes, beside a row or as a row of their own."""

from collections.abc import Container, Mapping

from seamline.config.schema import Config, Published, TableRow
from seamline.planning.targets import find
from seamline.runtime.settings import ConfigError


def quoted_figures(config: Config, row_names: Container[str]) -> dict[str, Published]:
    """Return the quoted figures by row, once their corpora and metrics are checked."""
    sections: dict[str, Mapping[str, TableRow | Published]] = {
        "experiments": config.experiments,
        "decodings": config.decodings,
        "outside": config.outside,
        "votes": config.votes,
        "quoted": config.quoted,
    }
    published = {}
    for section, rows in sections.items():
        for name, row in rows.items():
            if section == "quoted" and name in row_names:
                raise ConfigError(f"quoted.{name}", "another row has the same name")
            quotation = row if isinstance(row, Published) else row.published
            if quotation:
                _check_figures(quotation, config, f"{section}.{name}")
                published[name] = Published(source=quotation.source, figures=quotation.figures)
    return published


def _check_figures(quotation: Published, config: Config, where: str) -> None:
    """Raise an error for a figure of an unknown corpus, or of a metric of the other task."""
    for corpus, figures in quotation.figures.items():
        task = find("corpus", corpus, config.corpora, where).task
        for metric in figures:
            metric_task = "insertion" if metric == "accuracy" else "ordering"
            if metric_task != task:
                raise ConfigError(where, f"{corpus} is for {task}, which has no {metric}")
