"""report.html, and the tables as LaTeX and CSV, of a corpus whose text is full of markup."""

import json
import re
import shutil
import subprocess
from html.parser import HTMLParser
from urllib.parse import urljoin

import polars as pl
import pytest
import yaml
from dag import TABLES, planned_jobs, snakemake
from playwright.sync_api import expect
from polars.testing import assert_frame_equal
from support import stories

pytestmark = pytest.mark.slow

REPORT = "results/report.html"
MARKUP = "</script><script>document.title='ran'</script><img src=x> $\\x$ &amp;"
LABEL = "=1+1 <b>50%</b> $\\input{x}$ ~^_#"


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.addresses, self.texts = [], [], []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.addresses += [value for name, value in attributes if name.endswith(("src", "href"))]

    def handle_data(self, data):
        self.texts.append((self.tags[-1] if self.tags else None, data))


@pytest.fixture(scope="module")
def workdir(finished, tmp_path_factory):
    folder = shutil.copytree(finished, tmp_path_factory.mktemp("report") / "copy")
    records = ({"sentences": [f"{MARKUP} {story[0]}", *story[1:]]} for story in stories(80))
    (folder / "mine.jsonl").write_text("\n".join(map(json.dumps, records)))
    config = yaml.safe_load((folder / "config.yaml").read_text())
    config["corpora"] = {"mine": {"label": LABEL, "task": "ordering", "path": "mine.jsonl"}}
    config["experiments"] = {"mine": {"label": LABEL, "model": "pruned_graph", "train": "mine"}}
    (folder / "config.yaml").write_text(yaml.dump(config | {"rows": ["mine", "insertgnn"]}))
    snakemake(folder)
    return folder


def test_the_page_stands_alone_and_has_every_part(workdir):
    html = (workdir / REPORT).read_text()
    assert all(address.startswith("#") for address in Page(html).addresses)
    for name in ("published", "speed", "training", "errors", "graphs"):
        assert "<svg" in re.search(f'<section id="{name}">.*?</section>', html, re.S)[0]
    assert html.count("<table>") == (workdir / TABLES).read_text().count("\n| --")
    assert planned_jobs(workdir, REPORT) == {}


def test_markup_stays_text_in_the_page(workdir):
    page = Page((workdir / REPORT).read_text())
    assert not {"img", "b"} & set(page.tags)
    assert page.tags.count("script") == 2
    assert {("td", LABEL), ("text", LABEL)} <= set(page.texts)
    assert any(tag == "text" and text.startswith(MARKUP) for tag, text in page.texts)


def test_the_browsed_mistakes_are_those_that_the_tables_count(workdir):
    data = next(text for tag, text in Page((workdir / REPORT).read_text()).texts if tag == "script")
    [corpus] = [each for each in json.loads(data) if each["label"] == LABEL]
    [pmr] = pl.read_parquet(workdir / "results/metrics.parquet").filter(
        kind="score", row="mine", split="test", metric="pmr"
    )["value"]
    assert len(corpus["rows"][0]["wrong"]) == round((1 - pmr) * len(corpus["puzzles"]))


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")
def test_a_browser_shows_markup_in_a_sentence_as_text(workdir, tmp_path):
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
    command = ["chromium", "--headless", "--no-sandbox", "--disable-gpu", "--disable-quic", *quiet]
    command += ["--no-first-run", f"--user-data-dir={tmp_path}", "--dump-dom"]
    shown = subprocess.check_output([*command, (workdir / REPORT).as_uri()], text=True, timeout=120)
    page = Page(shown)
    assert ("title", "Seamline results: test") in page.texts
    assert "img" not in page.tags
    assert any(tag == "li" and text.startswith(MARKUP) for tag, text in page.texts)


def test_the_csv_holds_every_figure_and_no_formula(workdir):
    metrics = pl.read_parquet(workdir / "results/metrics.parquet")
    written = pl.read_csv(workdir / "results/tables.csv", schema_overrides=metrics.schema)
    assert_frame_equal(written.select(metrics.columns), metrics)
    assert set(written.filter(row="mine")["label"]) == {f"'{LABEL}"}


def test_the_latex_holds_every_table_and_no_users_command(workdir):
    latex = (workdir / "results/tables.tex").read_text()
    assert latex.count(r"\begin{longtable}") == (workdir / TABLES).read_text().count("\n| --")
    assert r"50\%\textless{}/b\textgreater{} \$\textbackslash{}input\{x\}\$" in latex
    assert r"\input" not in latex


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs LaTeX")
def test_the_latex_compiles(workdir, tmp_path):
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape"]
    subprocess.run([*command, workdir / "results/tables.tex"], cwd=tmp_path, check=True)
    assert (tmp_path / "tables.pdf").read_bytes().startswith(b"%PDF")


@pytest.fixture
def opened(browser, workdir):
    page = browser.new_page()
    page.goto((workdir / REPORT).as_uri())
    yield page
    page.close()


@pytest.mark.parametrize("elsewhere", ["about:blank", "#tables"])
def test_the_list_of_mistakes_matches_its_menus_after_back(opened, elsewhere):
    def shown():
        return [*map(opened.input_value, ["#corpus", "#row"]), opened.inner_text("#list")]

    first = shown()
    opened.select_option("#corpus", index=1)
    second = shown()
    assert second != first
    opened.goto(urljoin(opened.url, elsewhere))
    if elsewhere == "#tables":
        opened.select_option("#corpus", index=0)
    opened.go_back()
    expect(opened.locator("#corpus")).to_have_value(second[0])
    assert shown() == second


def test_no_table_is_cut_off_on_a_desktop_and_each_score_has_a_chance_line(opened):
    opened.set_viewport_size({"width": 1024, "height": 768})
    boxes = opened.locator("#tables .scrolls")
    assert set(boxes.evaluate_all("all => all.map(box => box.scrollWidth - box.clientWidth)")) == {
        0
    }
    charts = opened.locator("#published svg, #speed svg").all_text_contents()
    assert {"chance" in text for text in charts} == {True}


def test_a_phone_needs_no_zoom(opened):
    opened.set_viewport_size({"width": 360, "height": 640})
    assert opened.evaluate("document.documentElement.scrollWidth") == 360
    scales = opened.locator("svg:visible").evaluate_all("all => all.map(s => s.getScreenCTM().a)")
    assert 9 * min(scales) >= 11  # pixels, for the charts' letters of 9 points
