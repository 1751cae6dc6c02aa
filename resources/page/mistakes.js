// The browser of mistakes. Text reaches the page as text nodes only, never as markup.
const STEP = 10;
const [data, corpus, row, search, count, list, more] =
  ["data", "corpus", "row", "search", "count", "list", "more"].map((id) => document.getElementById(id));
const corpora = JSON.parse(data.textContent);

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

function ordering(puzzle, guess) {
  const items = guess.map((index, place) => {
    const belongs = puzzle.answer.indexOf(index);
    const mark = belongs === place ? [] : [" ", element("span", "wrong", `belongs at ${belongs + 1}`)];
    return element("li", "", puzzle.parts[index], ...mark);
  });
  return [element("ol", "", ...items)];
}

function insertion(puzzle, guess, labels) {
  const mark = (slot) =>
    slot === puzzle.answer ? element("span", "right", `[${labels[slot]}: right]`)
    : slot === guess ? element("span", "wrong", `[${labels[slot]}: chosen]`)
    : `[${labels[slot]}]`;
  const text = puzzle.parts.flatMap((part, k) => (k ? [" ", mark(k - 1), " ", part] : [part]));
  return [element("p", "", element("strong", "", puzzle.missing)), element("p", "", ...text)];
}

function show(limit = STEP) {
  const { puzzles, rows, slots } = corpora[corpus.selectedIndex];
  const { wrong } = rows[row.selectedIndex];
  const wanted = search.value.toLowerCase();
  const found = wrong
    .filter(([k]) => [...puzzles[k].parts, puzzles[k].missing].join(" ").toLowerCase().includes(wanted))
    .sort((a, b) => b[2] - a[2]);
  count.textContent =
    `${wrong.length} wrong of the first ${puzzles.length} test puzzles, the most confident first.` +
    (wanted ? ` ${found.length} contain that text.` : "");
  list.replaceChildren(
    ...found.slice(0, limit).map(([k, guess, confidence]) => {
      const puzzle = puzzles[k];
      const remark =
        guess === null ? ", no readable answer"
        : confidence === null ? ""
        : `, confidence ${Math.round(100 * confidence)}%`;
      const body = puzzle.missing === null ? ordering(puzzle, guess) : insertion(puzzle, guess, slots);
      return element("article", "", element("p", "note", puzzle.id + remark), ...body);
    }),
  );
  more.hidden = found.length <= limit;
}

function fillRows() {
  row.replaceChildren(...corpora[corpus.selectedIndex].rows.map(({ title }) => new Option(title)));
}

// The choice belongs to the page's entry in the history, so Back brings back menus and list together.
function choose() {
  history.replaceState({ corpus: corpus.selectedIndex, row: row.selectedIndex, search: search.value }, "");
  show();
}

function restore() {
  const chosen = history.state;
  if (chosen && corpora[chosen.corpus]?.rows[chosen.row]) {
    corpus.selectedIndex = chosen.corpus;
    fillRows();
    row.selectedIndex = chosen.row;
    search.value = chosen.search;
  }
  choose();
}

corpus.form.onsubmit = (event) => event.preventDefault();
if (corpora.length) {
  corpus.append(...corpora.map(({ label }) => new Option(label)));
  corpus.onchange = () => {
    fillRows();
    choose();
  };
  row.onchange = search.oninput = choose;
  more.onclick = () => show(list.children.length + STEP);
  window.onpopstate = restore;
  fillRows();
  restore();
}
