"use strict";

const STORED_VERSION = 1;
const root = document.documentElement;
const all = (element, selector) => [...element.querySelectorAll(selector)];
const inWords = (things) => new Intl.ListFormat("en-GB").format(things.map(String));

// An answer is a list of labels, with "" for whatever is not answered yet.
class Question {
  constructor(card) {
    this.card = card;
    this.number = card.dataset.number;
    this.key = card.dataset.key.split(" ");
    this.points = 1;
  }

  get isBegun() {
    return this.answer.some(Boolean);
  }

  get isFinished() {
    return this.answer.every(Boolean);
  }

  get score() {
    return this.answer.join() === this.key.join() ? 1 : 0;
  }

  get correction() {
    const chosen = this.isBegun ? `You chose ${this.answer.join(" ")}.` : "Not answered.";
    return `${chosen} The answer is ${this.key.join(" ")}.`;
  }

  show(isMarked) {
    const isRight = this.score === this.points;
    this.card.classList.toggle("right", isMarked && isRight);
    this.card.classList.toggle("wrong", isMarked && !isRight);
    this.card.querySelector("fieldset").disabled = isMarked;
    this.card.querySelector(".result").open = isMarked;
    const verdict = this.card.querySelector(".verdict");
    verdict.hidden = !isMarked;
    verdict.textContent = !isMarked ? "" : isRight ? "Right." : this.correction;
  }
}

class Insertion extends Question {
  get answer() {
    return [this.card.querySelector("input:checked")?.value ?? ""];
  }

  set answer([label]) {
    for (const slot of all(this.card, "input")) slot.checked = slot.value === label;
  }
}

class GappedText extends Question {
  constructor(card) {
    super(card);
    this.points = this.key.length;
    this.gaps = all(card, ".gap");
  }

  get answer() {
    return this.gaps.map((gap) => gap.querySelector("select").value);
  }

  set answer(labels) {
    this.gaps.forEach((gap, index) => (gap.querySelector("select").value = labels[index] ?? ""));
  }

  get score() {
    return this.answer.filter((label, index) => label === this.key[index]).length;
  }

  get correction() {
    const faults = this.answer.flatMap((label, index) => {
      const chosen = label ? `you chose ${label}` : "not answered";
      return label === this.key[index] ? [] : `Gap ${index + 1}: ${chosen}; it is ${this.key[index]}.`;
    });
    return [`${this.score} of ${this.points} gaps right.`, ...faults].join(" ");
  }

  show(isMarked) {
    super.show(isMarked);
    const [answer, candidates] = [this.answer, all(this.card, "li")];
    for (const item of candidates) item.classList.toggle("used", answer.includes(item.dataset.label));
    this.gaps.forEach((gap, index) => {
      const chosen = candidates.find((item) => item.dataset.label === answer[index]);
      gap.querySelector(".chosen").textContent = chosen?.querySelector("span").textContent ?? "";
      gap.classList.toggle("right", isMarked && answer[index] === this.key[index]);
      gap.classList.toggle("wrong", isMarked && answer[index] !== this.key[index]);
    });
  }
}

class Ordering extends Question {
  // The order in which it is printed is no answer of the pupil's.
  isTouched = false;

  get answer() {
    return all(this.card, "li").map((item) => (this.isTouched ? item.dataset.label : ""));
  }

  set answer(labels) {
    const order = this.key.every((label) => labels.includes(label)) ? labels : [...this.key].sort();
    const place = (item) => order.indexOf(item.dataset.label);
    this.card.querySelector("ol").append(...all(this.card, "li").sort((a, b) => place(a) - place(b)));
    this.isTouched = order === labels;
  }

  move(button, isByPointer) {
    const item = button.closest("li");
    const isUp = button.dataset.step === "-1";
    const neighbour = isUp ? item.previousElementSibling : item.nextElementSibling;
    const top = button.getBoundingClientRect().top;
    if (neighbour) {
      // The neighbour moves, so that the button keeps the focus.
      if (isUp) item.after(neighbour);
      else item.before(neighbour);
      this.isTouched = true;
    }
    if (isByPointer) {
      keepUnderThePointer(button, top);
    } else {
      item.scrollIntoView({ block: "nearest" });
      button.scrollIntoView({ block: "nearest" });
    }
    const items = all(this.card, "li");
    const place = `${items.indexOf(item) + 1} of ${items.length}`;
    const order = items.map((other) => other.dataset.label).join(", ");
    announce(`${item.dataset.label} is ${neighbour ? "now" : "already"} ${place}. The order is ${order}.`);
  }
}

// Else a second tap would land on the neighbour's arrow, and undo the first.
function keepUnderThePointer(button, top) {
  const offset = () => button.getBoundingClientRect().top - top;
  scrollBy(0, offset());
  const left = offset();
  if (Math.abs(left) < 1) return;
  // The page is at one of its ends, so it is given room to scroll.
  const side = left < 0 ? "marginTop" : "marginBottom";
  const room = Math.abs(left) + (left < 0 ? 0 : innerHeight);
  document.body.style[side] = `${(parseFloat(document.body.style[side]) || 0) + room}px`;
  scrollBy(0, offset());
}

function announce(text) {
  document.querySelector("#announcer").textContent = text;
}

function confirmed(warning, yes) {
  const dialog = document.querySelector("dialog");
  dialog.querySelector("#warning").textContent = warning;
  dialog.querySelector("[value=yes]").textContent = yes;
  dialog.returnValue = "no";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true });
  });
}

function goTo(question) {
  question.card.focus({ preventScroll: true });
  question.card.scrollIntoView();
}

class Sheet {
  isMarked = false;
  isKept = true;

  constructor(element) {
    const kinds = { insert: Insertion, fill: GappedText, order: Ordering, blocks: Ordering };
    this.element = element;
    this.name = `seamline-quiz-${element.dataset.name}`;
    this.questions = all(element, ".question").map((card) => new kinds[card.dataset.kind](card));
    element.addEventListener("change", () => this.changed());
    element.addEventListener("click", (event) => this.clicked(event));
    element.addEventListener("keydown", ({ key, target }) => {
      if (key === "Enter" && target.type === "radio") target.click();
    });
    // A browser may put its own memory of the controls back after this script has run.
    addEventListener("pageshow", () => this.isKept && this.restore());
    addEventListener("storage", ({ key }) => key === this.name && this.restore());
    addEventListener("beforeunload", (event) => {
      if (!this.isKept && this.isBegun) event.preventDefault();
    });
    this.restore();
  }

  get isBegun() {
    return this.questions.some((question) => question.isBegun);
  }

  clicked({ target, detail }) {
    if (target.dataset.step) {
      const question = this.questions.find(({ card }) => card.contains(target));
      question.move(target, detail > 0);
      this.changed();
    } else if (target.dataset.action) {
      this[target.dataset.action]();
    }
  }

  changed() {
    const answers = this.questions.map((question) => question.answer);
    try {
      const state = { version: STORED_VERSION, answers, isMarked: this.isMarked };
      localStorage.setItem(this.name, JSON.stringify(state));
      this.isKept = true;
    } catch {
      this.isKept = false; // so leaving the page asks first
    }
    this.show();
  }

  restore() {
    try {
      const state = JSON.parse(localStorage.getItem(this.name));
      if (state?.version === STORED_VERSION) {
        this.questions.forEach((question, index) => (question.answer = state.answers[index]));
        this.isMarked = state.isMarked === true;
      }
    } catch {
      // The browser keeps nothing, or what it kept is damaged, so the sheet starts blank.
    }
    this.show();
  }

  show() {
    for (const question of this.questions) question.show(this.isMarked);
    this.element.querySelector("[data-action=mark]").hidden = this.isMarked;
    const mark = this.element.querySelector(".mark");
    mark.replaceChildren();
    if (!this.isMarked) return;
    const total = (field) => this.questions.reduce((sum, question) => sum + question[field], 0);
    const wrong = this.questions.filter((question) => question.score < question.points);
    mark.append(`${total("score")} of ${total("points")} right.`, wrong.length ? " Look again at" : "");
    for (const question of wrong) {
      const link = document.createElement("a");
      link.href = `#${question.card.id}`;
      link.textContent = `question ${question.number}`;
      mark.append(" ", link);
    }
  }

  async mark() {
    const skipped = this.questions.filter((question) => !question.isFinished);
    if (skipped.length) {
      const numbers = inWords(skipped.map((question) => question.number));
      const warning = `You have not finished question${skipped.length > 1 ? "s" : ""} ${numbers}.`;
      if (!(await confirmed(warning, "Mark anyway"))) return goTo(skipped[0]);
    }
    this.isMarked = true;
    this.changed();
    this.element.querySelector(".mark").focus();
  }

  async again() {
    if (this.isBegun && !(await confirmed("This clears all your answers.", "Clear them"))) return;
    for (const question of this.questions) question.answer = [];
    this.isMarked = false;
    this.changed();
    goTo(this.questions[0]);
  }

  printSheet() {
    root.classList.remove("prints-key");
    print();
  }

  printKey() {
    root.classList.add("prints-key");
    addEventListener("afterprint", () => root.classList.remove("prints-key"), { once: true });
    print();
  }
}

root.classList.add("has-scripts");
for (const element of all(document, ".sheet")) new Sheet(element);
