"""The docs cannot drift from the schema, nor link to nothing."""

import re

import pytest
from regenerate_docs import environment, pages, regenerated

from scripts.describe_config import SECTIONS, reference
from seamline.config import schema
from seamline.runtime.paths import ROOT

PAGES = sorted([ROOT / "README.md", *ROOT.glob("docs/**/*.md")])


def test_the_config_reference_is_current():
    written = (ROOT / "docs/config.md").read_text(encoding="utf-8")
    assert written == reference(), "run: python scripts/describe_config.py > docs/config.md"


def test_a_key_is_explained_by_its_own_meaning_and_not_by_one_entrys_value():
    text = reference()
    assert not re.findall(r"^\| `\w+` \|.*\| \|$", text, re.M)
    assert re.search(r"\| `train` \|.*\| the corpora that it trains on \|", text)
    assert not re.search(r"\| `beam` \|.*`(1|16)` \|.*exact", text)


@pytest.mark.parametrize("page", pages(ROOT), ids=lambda page: page.name)
def test_every_generated_region_is_current(page):
    current = regenerated(page, environment(ROOT / "docs/results"))
    assert page.read_text(encoding="utf-8") == current, "run: python scripts/regenerate_docs.py"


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
