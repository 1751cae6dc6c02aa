// Check a draft. A finding is open, accepted or dismissed.

import { announce, button, counted, element, focus, percent, redraw, spaced } from "./dom.js";
import { Job } from "./job.js";
import { post, uploadOf } from "./requests.js";

export class Draft extends Job {
  path = "/draft/check";
  refusals = new Map(); // why a finding was not accepted just now, by its id
  decisions = Promise.resolve(); // each waits for the one before, on which it may depend

  constructor(section) {
    super(section);
    this.find("#mended").onclick = () => this.downloadAs("mended", ["accepted"]);
    this.find("#commented").onclick = () => this.downloadAs("commented", ["open", "accepted"]);
    this.find("#report").onclick = () => this.downloadAs("report", ["open", "accepted"]);
    this.find("#next").onclick = () => this.goToNext();
  }

  hasChoices() {
    return Boolean(this.outcome?.findings.some((finding) => finding.choice !== "open"));
  }

  asked() {
    return {};
  }

  begin({ blocks, coverage, format, unwritable }) {
    this.refusals.clear();
    return { blocks, coverage, format, unwritable, findings: [] };
  }

  take(finding) {
    const { findings } = this.outcome;
    const isKnown = findings.some((other) => other.id === finding.id); // from before a reload
    if (!isKnown) findings.push({ ...finding, choice: "open" });
  }

  chosen(...choices) {
    return this.outcome.findings.filter((finding) => choices.includes(finding.choice));
  }

  async request(findings) {
    const records = findings.map((finding) => finding.record);
    return { upload: await uploadOf(this.outcome.input), findings: records };
  }

  decide(finding, choice) {
    this.decisions = this.decisions.then(async () => {
      if (finding.choice === choice) return;
      const refusal = choice === "accepted" && (await this.obstacleTo(finding));
      this.refusals.set(finding.id, refusal);
      if (!refusal) finding.choice = choice;
      this.changed();
      announce(refusal || `The finding is ${choice}.`);
      focus(...["undo", "accept", "dismiss"].map((action) => `${action}-${finding.id}`));
    });
  }

  /** Returns why it cannot be applied together with those that are accepted, if it cannot. */
  async obstacleTo(finding) {
    try {
      const asked = await this.request([...this.chosen("accepted"), finding]);
      const reason = await (await post("/draft/try", asked)).json();
      return reason && `It cannot be moved as well: ${reason}.`;
    } catch (error) {
      return error.message;
    }
  }

  goToNext() {
    const open = this.chosen("open");
    const next = open[(open.indexOf(this.visited) + 1) % open.length];
    this.visited = next;
    focus(`accept-${next.id}`, `dismiss-${next.id}`);
    document.activeElement.scrollIntoView({ block: "center" });
  }

  async downloadAs(what, choices) {
    const name = this.outcome.input.file?.name.replace(/\.gz$/i, "") ?? "draft.txt";
    const [, stem, suffix = ""] = name.match(/^(.+?)(\.[^.]+)?$/s);
    const asked = await this.request(this.chosen(...choices));
    this.download(`/draft/${what}`, asked, `${stem}-${what}${what === "report" ? ".html" : suffix}`);
  }

  remarks({ coverage, unwritable, findings, status }) {
    if (status !== "done") return [];
    if (!findings.length) {
      return [coverage, "It finds only plain faults, so this does not show that the draft flows."];
    }
    return [
      `${coverage} Each finding is a model's guess, with its probability.`,
      unwritable && `${unwritable} Move the sentences in your editor.`,
    ];
  }

  draw({ blocks, findings, format, status, unwritable }) {
    const [open, accepted] = [this.chosen("open"), this.chosen("accepted")];
    this.find(".summary").textContent = summaryOf(findings.length, open.length, status);
    this.find(".sheet").hidden = !findings.length;
    Object.assign(this.find("#mended"), {
      textContent: `The draft with ${counted(accepted.length, "change")}`,
      hidden: Boolean(unwritable),
      disabled: !accepted.length,
    });
    this.find("#commented").hidden = format !== "docx";
    for (const id of ["#commented", "#report"]) {
      this.find(id).disabled = !(open.length || accepted.length);
    }
    this.find("#next").hidden = !open.length;
    redraw(this.find("#blocks"), blocks.map((block) => this.block(block)));
  }

  block({ kind, left, text, label, sentences }) {
    const badge = left && element("span.kind", left);
    if (kind === "HEADING") return element("h3.heading.left", badge, text);
    if (!sentences) {
      const tag = ["CODE", "TABLE"].includes(kind) ? "pre.left" : "p.left";
      return element(tag, badge, text.includes("\n") && "\n", text);
    }
    const runs = sentences.flatMap((sentence) => [
      ...this.arrivals("before", sentence),
      this.sentence(sentence),
      ...this.arrivals("after", sentence),
    ]);
    const cards = sentences.flatMap(({ id }) => this.findingOn(id) ?? []).map((f) => this.card(f));
    return [element(left ? "p.left" : "p", badge, spaced([label, ...runs])), ...cards];
  }

  findingOn(id) {
    return this.outcome.findings.find((finding) => finding.id === id);
  }

  number(finding) {
    return this.outcome.findings.indexOf(finding) + 1;
  }

  badge(finding) {
    return element("span.number", String(this.number(finding)));
  }

  sentence({ id, text }) {
    const finding = this.findingOn(id);
    if (finding?.choice === "accepted") return null;
    return finding?.choice === "open" ? element("mark", this.badge(finding), text) : text;
  }

  arrivals(side, { id }) {
    return this.chosen("open", "accepted")
      .filter((finding) => finding.side === side && finding.neighbour === id)
      .map((finding) =>
        finding.choice === "accepted"
          ? element("mark.after", this.badge(finding), finding.sentence)
          : element("span.home", `${this.number(finding)} may go here`),
      );
  }

  card(finding) {
    const { id, choice, advice, obstacle, record } = finding;
    const control = (words, next) => {
      const label = `${words} finding ${this.number(finding)}`;
      return button(words, `${words.toLowerCase()}-${id}`, () => this.decide(finding, next), label);
    };
    const canMove = !obstacle && !this.outcome.unwritable;
    const controls =
      choice === "open"
        ? [canMove && control("Accept", "accepted"), control("Dismiss", "dismissed")]
        : [control("Undo", "open")];
    const words = {
      open: `The marked sentence ${advice} (${percent(record.finding.probability)}).`,
      accepted: "Accepted. The sentence has moved to its green place.",
      dismissed: "Dismissed. The sentence stays where it is.",
    };
    const refusal = this.refusals.get(id);
    return element(
      `div.card.${choice}`,
      element("div.actions", element("p.advice", this.badge(finding), " ", words[choice]), controls),
      choice === "open" && obstacle && element("p.note", `Seamline cannot move it: ${obstacle}.`),
      refusal && element("p.error", refusal),
    );
  }
}

function summaryOf(findings, open, status) {
  if (status !== "done") return `${findings ? counted(findings, "finding") : "No findings"} so far`;
  if (!findings) return "No sentence seems out of place";
  if (open === findings) return counted(findings, "finding");
  return `${counted(findings, "finding")}, ${open || "none"} still open`;
}
