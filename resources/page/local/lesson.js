// Make a lesson. A question is kept, dropped, or doubtful and not yet judged.

import { announce, button, counted, element, focus, redraw, spaced } from "./dom.js";
import { Job } from "./job.js";

const KINDS = {
  insert: "Insert a sentence",
  order: "Order sentences",
  blocks: "Order three parts",
  fill: "Fill the gaps",
};

export class Lesson extends Job {
  path = "/lesson/search";
  unfolded = new Set(); // the questions whose restored text is shown

  constructor(section) {
    super(section);
    for (const field of ["title", "source"]) {
      this.find(`#${field}`).oninput = ({ target }) => {
        Object.assign(this.outcome, { [field]: target.value, isEdited: true });
        this.store();
      };
    }
    for (const control of section.querySelectorAll("[data-suffix]")) {
      control.onclick = () => this.downloadAs(control.dataset.suffix);
    }
    this.find("#another").onclick = () => this.findAnother();
  }

  hasChoices() {
    return Boolean(this.outcome?.isEdited);
  }

  asked(input, outcome) {
    const { kept = [], dropped = [], doubtful = [] } = outcome ?? {};
    return {
      kinds: (outcome?.wantsOne ? this.state.input : input).kinds,
      slots: input.options.includes("five") ? 5 : 4,
      has_two_versions: input.options.includes("versions"),
      kept: kept.map((question) => question.found),
      set_aside: [...dropped, ...doubtful].map((question) => question.found),
      seed: outcome?.seed ?? 0,
      wants_one: outcome?.wantsOne ?? false,
    };
  }

  optionsOf(input) {
    return input.options; // the kinds may change, for the next question that is asked for
  }

  begin({ title, source }) {
    this.unfolded.clear();
    return { title, source, kept: [], dropped: [], doubtful: [], seed: 0, count: 0 };
  }

  take({ found, shown }) {
    const { outcome } = this;
    const question = { id: `question-${++outcome.count}`, found, shown };
    if (!found.is_fair) return outcome.doubtful.push(question);
    // The teacher may have taken its sentences while the search went on.
    if (this.rivalsOf(question).length) return outcome.dropped.push(question);
    // They stand in the order of the text, until the teacher sets another.
    const later = outcome.kept.findIndex((other) => other.found.sentences[0] > found.sentences[0]);
    const isLast = later < 0 || outcome.isEdited || outcome.wantsOne;
    outcome.kept.splice(isLast ? outcome.kept.length : later, 0, question);
    outcome.hasNoMore = false;
  }

  async findAnother() {
    const { outcome } = this;
    Object.assign(outcome, { wantsOne: true, hasNoMore: true, seed: outcome.seed + 1 });
    await this.work(outcome);
    if (document.activeElement === this.find(".summary")) focus("another");
  }

  /** Returns the numbers of the kept questions that print one of its sentences. */
  rivalsOf({ found }) {
    return this.outcome.kept.flatMap((other, index) =>
      other.found.sentences.some((number) => found.sentences.includes(number)) ? [index + 1] : [],
    );
  }

  move(index, step) {
    const { kept } = this.outcome;
    const [question] = kept.splice(index, 1);
    kept.splice(index + step, 0, question);
    this.edited(`It is now question ${index + step + 1}.`);
    const directions = step < 0 ? ["up", "down"] : ["down", "up"];
    focus(...directions.map((direction) => `${question.id}-${direction}`));
  }

  drop(index) {
    const { kept, dropped } = this.outcome;
    dropped.unshift(...kept.splice(index, 1));
    this.edited(`Question ${index + 1} was dropped.`);
    focus(`${kept[index]?.id}-drop`, "another", `${kept.at(-1)?.id}-drop`);
  }

  add(question, list) {
    list.splice(list.indexOf(question), 1);
    this.outcome.kept.push(question);
    this.edited(`It is now question ${this.outcome.kept.length}.`);
    focus(`${question.id}-drop`);
  }

  edited(words) {
    Object.assign(this.outcome, { isEdited: true, hasNoMore: false });
    this.changed();
    announce(words);
  }

  downloadAs(suffix) {
    const { kept, title, source, input } = this.outcome;
    const sheet = { kept: kept.map((question) => question.found), suffix, title, source };
    sheet.has_two_versions = input.options.includes("versions");
    const name = title.replace(/[^\p{L}\p{N}]+/gu, " ").slice(0, 60).trim() || "lesson";
    this.download("/lesson/file", sheet, name + suffix);
  }

  remarks({ kept, dropped, status, input }) {
    if (kept.length) {
      const hasTwo = input.options.includes("versions");
      return [
        "Read each question before you hand it out: a few have a second good answer.",
        hasTwo && "These are version A's keys. Each file also holds version B.",
      ];
    }
    if (status !== "done" || dropped.length) return [];
    return [
      "No question would have one clear answer. Try more kinds, a longer text, or one that " +
        "tells a story or explains step by step.",
    ];
  }

  draw(outcome) {
    const { kept, status } = outcome;
    const soFar = status === "done" || outcome.wantsOne ? "" : " so far";
    const count = kept.length ? counted(kept.length, "question") : "No questions";
    this.find(".summary").textContent = count + soFar;
    this.find(".sheet").hidden = !kept.length;
    for (const field of ["title", "source"]) {
      const control = this.find(`#${field}`);
      if (control.value !== outcome[field]) control.value = outcome[field];
    }
    redraw(this.find("#kept"), kept.map((question, index) => this.keptCard(question, index)));
    this.find("#another").hidden = Boolean(soFar);
    this.find("#another").disabled = this.isWorking;
    this.find("#no-more").textContent =
      outcome.hasNoMore && status === "done"
        ? "No other was found. Dropping a question frees its sentences for a new one."
        : "";
    this.drawAside("dropped", "Dropped", "Put back");
    this.drawAside("doubtful", "Doubtful, for you to judge", "Add to the sheet");
  }

  drawAside(name, heading, action) {
    const list = this.outcome[name];
    this.find(`#${name}`).hidden = !list.length;
    this.find(`#${name} > summary`).textContent = `${heading} (${list.length})`;
    const cards = list.map((question) => {
      const rivals = this.rivalsOf(question);
      const add = button(action, `${question.id}-add`, () => this.add(question, list));
      add.disabled = rivals.length > 0;
      const clash = `To add it, drop question ${rivals.join(" and ")}: they share sentences.`;
      const note = add.disabled && element("p.note", element("b", clash));
      return this.card(question, KINDS[question.found.kind], [add], note);
    });
    redraw(this.find(`#${name} > div`), cards);
  }

  keptCard(question, index) {
    const { id } = question;
    const name = `question ${index + 1}`;
    const up = button("Up", `${id}-up`, () => this.move(index, -1), `Move ${name} up`);
    const down = button("Down", `${id}-down`, () => this.move(index, 1), `Move ${name} down`);
    const drop = button("Drop", `${id}-drop`, () => this.drop(index), `Drop ${name}`);
    up.disabled = index === 0;
    down.disabled = index === this.outcome.kept.length - 1;
    return this.card(question, `${index + 1}. ${KINDS[question.found.kind]}`, [up, down, drop]);
  }

  card({ id, found, shown }, heading, controls, note) {
    const badge = !found.is_fair && element("span.kind", "doubtful");
    const part = ({ text, hole }) => (hole === null ? text : element("b.hole", text));
    return element(
      found.is_fair ? "article.card" : "article.card.doubtful",
      element("div.actions", element("h3", heading, badge), controls),
      note,
      element("p.note", shown.instruction),
      shown.given && element("p.given", shown.given),
      shown.passage.map((parts) => element("p", spaced(parts.map(part)))),
      shown.items.map(([label, text]) => element("p.item", element("b", `${label}.`), text)),
      this.key(id, shown),
    );
  }

  key(id, { key, restored }) {
    const run = ({ text, is_tie }) => (is_tie ? element("u", text) : text);
    const sentence = ({ runs, is_placed }) =>
      element(is_placed ? "mark.after" : "span", runs.map(run));
    const summary = element("summary", element("b.key", `Key: ${key}`), " The author's text");
    summary.id = `${id}-key`;
    const details = element(
      "details.restored",
      summary,
      restored.map((sentences) => element("p", spaced(sentences.map(sentence)))),
      element("p.note", "Underlined words tie the answer to its neighbours."),
    );
    details.open = this.unfolded.has(id);
    details.ontoggle = () => (details.open ? this.unfolded.add(id) : this.unfolded.delete(id));
    return details;
  }
}
