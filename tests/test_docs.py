"""The docs cannot drift from the schema, nor link to nothing."""

import re

import pytest

from scripts.describe_config import SECTIONS, reference
from seamline.config import schema
from seamline.runtime.paths import ROOT

PAGES = sorted([ROOT / "README.md", *ROOT.glob("docs/**/*.md")])


def test_the_config_reference_is_current():
    written = (ROOT / "docs/config.md").read_text(encoding="utf-8")
    assert written == reference(), "run: python scripts/describe_config.py > docs/config.md"


def test_the_config_reference_has_every_section_of_the_schema():
    nested = schema.Config.model_json_schema()["$defs"]
    assert set(nested) == {section.__name__ for section in SECTIONS.values()}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file_and_a_heading(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / file if file else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text().lower(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings]
