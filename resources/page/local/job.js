// What the three jobs share: the input, long work that can be stopped, errors and storage.

import { announce, element, save } from "./dom.js";
import { eventsOf, post, uploadOf } from "./requests.js";
import { store } from "./storage.js";

const MOST_BYTES = Number(document.body.dataset.mostBytes);

/**
 * A job's `state` is all that is stored: its `input`, and the `outcome` of the input last read.
 * Each kind of job supplies `path`, `asked(input, outcome)`, `begin(event)`, `take(event)` and
 * `draw(outcome)`.
 */
export class Job {
  constructor(section) {
    this.section = section;
    this.form = this.find("form");
    this.form.oninput = () => this.readForm();
    this.form.onsubmit = (event) => {
      event.preventDefault();
      this.start();
    };
    this.find("[type=file]").onchange = async ({ target }) => {
      await this.takeFiles(target.files);
      target.value = "";
    };
    this.find(".remove").onclick = () => {
      this.setFile(null);
      this.form.elements.text.focus();
    };
    this.find(".clear").onclick = () => this.mayDiscard() && this.clear();
    this.find(".stop").onclick = () => this.stop();
    this.find(".resume").onclick = () => this.work(this.outcome);
  }

  get outcome() {
    return this.state.outcome;
  }

  get isWorking() {
    return Boolean(this.cancel);
  }

  find(selector) {
    return this.section.querySelector(selector);
  }

  restore(state) {
    this.form.reset();
    this.state = state ?? { input: { ...this.fields(), file: null }, outcome: null };
    for (const control of this.form.querySelectorAll("[name]")) {
      const value = this.state.input[control.name];
      if (Array.isArray(value)) control.checked = value.includes(control.value);
      else control.value = value;
    }
    this.show();
    if (this.outcome?.status === "working") this.work(this.outcome); // a reload cut it short
  }

  clear() {
    this.cancel?.abort();
    this.cancel = null;
    this.complain("");
    this.restore();
    this.store();
  }

  /** Returns the form's values. Those of boxes and radio buttons are lists of the checked ones. */
  fields() {
    const values = new FormData(this.form);
    const pairs = [...this.form.querySelectorAll("[name]")].map(({ name, type, value }) => [
      name,
      type === "checkbox" || type === "radio" ? values.getAll(name) : value,
    ]);
    return Object.fromEntries(pairs);
  }

  readForm() {
    this.state.input = { ...this.state.input, ...this.fields() };
    this.store();
    this.showInput();
  }

  async takeFiles(files) {
    const [file] = files;
    if (!file) return;
    if (files.length > 1) return this.complain("Give one file at a time.");
    if (file.size > MOST_BYTES) return this.complain(tooLarge(file.name));
    try {
      // A copy, since the file itself may be edited or deleted while its results are in use.
      const content = new Blob([await file.arrayBuffer()]);
      this.setFile({ name: file.name, content, id: crypto.randomUUID() });
    } catch {
      this.complain(`${file.name} cannot be read. If it is a folder, choose a file in it.`);
    }
  }

  setFile(file) {
    this.state.input = { ...this.state.input, file };
    this.complain("");
    this.store();
    this.showInput();
  }

  start() {
    const { text, file } = this.state.input;
    if (!file && !text.trim()) return this.complain("Paste some text, or choose a file.");
    if (!file && new Blob([text]).size > MOST_BYTES) return this.complain(tooLarge("The text"));
    if (this.mayDiscard()) this.work(null);
  }

  hasChoices() {
    return false;
  }

  mayDiscard() {
    return !this.hasChoices() || confirm("This discards the choices that you have made. Go on?");
  }

  /** Goes on with `outcome`, or starts anew. The old outcome stays until the input is read. */
  async work(outcome) {
    this.cancel?.abort();
    const cancel = (this.cancel = new AbortController());
    const input = outcome?.input ?? this.state.input;
    if (this.outcome?.status === "working") this.outcome.status = "stopped";
    if (outcome) outcome.status = "working";
    this.complain("");
    this.showProgress({ words: "Reading the text", share: null });
    this.changed();
    this.find(".stop").focus({ preventScroll: true });
    this.find(".working").scrollIntoView({ block: "nearest" });
    let failure = null;
    try {
      const asked = { upload: await uploadOf(input), ...this.asked(input, outcome) };
      for await (const event of eventsOf(this.path, asked, cancel.signal)) {
        if (cancel.signal.aborted) return;
        if (event.type === "progress") {
          this.showProgress(event);
          continue;
        }
        if (event.type !== "read") this.take(event);
        else outcome ??= { input, status: "working", notes: event.notes, ...this.begin(event) };
        this.state.outcome = outcome;
        this.changed();
      }
    } catch (error) {
      failure = error.message;
    }
    if (cancel.signal.aborted) return;
    if (outcome) outcome.status = failure ? "stopped" : "done";
    this.end(failure ? [] : [".summary"]);
    if (failure) this.complain(failure);
    else announce(this.find(".summary").textContent);
  }

  stop() {
    this.cancel.abort();
    if (this.outcome?.status === "working") this.outcome.status = "stopped";
    this.end([".resume"]);
  }

  /** The Stop button goes, so its focus passes to the first of `heirs` that can be seen. */
  end(heirs) {
    const hadFocus = document.activeElement === this.find(".stop");
    this.cancel = null;
    this.changed();
    const controls = [...heirs, ".start"].map((selector) => this.find(selector));
    if (hadFocus) controls.find((control) => control.offsetParent)?.focus({ preventScroll: true });
  }

  async download(path, asked, name) {
    const error = this.find(".download-error");
    error.textContent = "";
    try {
      save(await (await post(path, asked)).blob(), name);
    } catch (failure) {
      error.textContent = failure.message;
    }
  }

  complain(message) {
    const error = this.find("form .error");
    error.textContent = message;
    this.form.elements.text.ariaInvalid = String(Boolean(message));
    if (message) error.scrollIntoView({ block: "nearest" });
  }

  changed() {
    this.store();
    this.show();
  }

  store() {
    store(this.section.dataset.job, this.state);
  }

  show() {
    const { outcome, isWorking } = this;
    this.showInput();
    this.find(".introduction").hidden = Boolean(outcome) || isWorking;
    this.find(".working").hidden = !isWorking;
    this.find(".unfinished").hidden = isWorking || outcome?.status !== "stopped";
    this.find(".outcome").hidden = !outcome;
    if (!outcome) return;
    const notes = [...outcome.notes, ...this.remarks(outcome)].filter(Boolean);
    this.find(".notes").replaceChildren(...notes.map((note) => element("li", note)));
    this.draw(outcome);
  }

  remarks() {
    return [];
  }

  showInput() {
    const { input } = this.state;
    const read = this.outcome?.input ?? input;
    this.form.elements.text.hidden = Boolean(input.file);
    this.find(".file").hidden = !input.file;
    this.find(".file b").textContent = input.file?.name ?? "";
    const [now, then] = [input, read].map((one) => [one.file?.id ?? one.text, this.optionsOf(one)]);
    this.find(".stale").hidden = JSON.stringify(now) === JSON.stringify(then);
  }

  /** Returns those on which the outcome depends. */
  optionsOf() {
    return [];
  }

  showProgress({ words, share }) {
    this.find(".working span").textContent = words;
    const bar = this.find(".working progress");
    if (share === null) bar.removeAttribute("value");
    else bar.value = share;
  }
}

function tooLarge(name) {
  return `${name} is over ${MOST_BYTES / 1e6} MB. Divide it, or save it without its pictures.`;
}
