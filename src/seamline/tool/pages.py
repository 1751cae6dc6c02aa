"""Pages that need no other file. Whatever is put in them stays text."""

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from seamline.runtime.paths import ROOT


def render(template: str, **values: object) -> str:
    """Return a template of resources/page/ as HTML, in which every value is escaped."""
    folder = FileSystemLoader(ROOT / "resources" / "page")
    pages = Environment(loader=folder, autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    return pages.get_template(template).render(values)
