// Answer a question.

import { counted, element, percent, save } from "./dom.js";
import { Job } from "./job.js";

const KINDS = { insert: "Insert a sentence", order: "Put in order", fill: "Fill the gaps" };

export class Answer extends Job {
  path = "/answer";

  constructor(section) {
    super(section);
    this.find("#save-answers").onclick = () => {
      const text = this.outcome.answers.map(asText).join("\n\n") + "\n";
      save(new Blob([text], { type: "text/plain" }), "answers.txt");
    };
  }

  asked(input, outcome) {
    return {
      kind: input.kind[0] || null,
      sentence: takesASentence(input) ? input.sentence : "",
      answered: outcome?.answers.length ?? 0,
    };
  }

  optionsOf(input) {
    return [input.kind, takesASentence(input) && input.sentence];
  }

  begin() {
    return { answers: [] };
  }

  take(answer) {
    this.outcome.answers.push(answer);
  }

  showInput() {
    super.showInput();
    this.find("#sentence").hidden = !takesASentence(this.state.input);
  }

  draw({ answers, status }) {
    const keyed = answers.filter((answer) => answer.key);
    const agreed = keyed.filter((answer) => answer.is_right).length;
    const score = keyed.length > 1 ? `; ${agreed} of ${keyed.length} agree with the key` : "";
    const count = answers.length ? counted(answers.length, "answer") : "No answers";
    this.find(".summary").textContent = count + (status === "done" ? score : " so far");
    this.find("#answers").replaceChildren(...answers.map(card));
    this.find("#save-answers").hidden = !answers.length;
  }
}

function takesASentence({ kind }) {
  return kind[0] === "insert";
}

function card(answer, index, answers) {
  const number = answers.length > 1 ? `Question ${index + 1}. ` : "";
  return element(
    "article.card",
    element("p.note", number + KINDS[answer.kind]),
    element("h3", `Answer: ${answer.answer}`),
    answer.key && element(answer.is_right ? "p.key" : "p.key.wrong", verdictOf(answer)),
    answer.doubt && element("p.notice", `But ${answer.doubt}.`),
    element("p.filled", marked(answer.text, answer.placed)),
    answer.groups.map(({ name, choices }) =>
      element("table", element("caption", name), element("tbody", choices.map(row))),
    ),
  );
}

function row({ name, hint, probability, is_chosen }) {
  const bar = Object.assign(element("progress"), { value: probability, ariaHidden: "true" });
  const heading = element("th", element("span", name), hint && [" ", element("span.note", hint)]);
  heading.scope = "row";
  return element(is_chosen ? "tr.chosen" : "tr", heading, element("td", bar, percent(probability)));
}

/** Returns the text in parts, with each of the sentences marked. They come in the text's order. */
function marked(text, [sentence, ...later]) {
  const start = sentence ? text.indexOf(sentence) : -1;
  if (start < 0) return [text];
  const rest = marked(text.slice(start + sentence.length), later);
  return [text.slice(0, start), element("mark.after", sentence), ...rest];
}

function verdictOf({ key, is_right }) {
  return is_right ? "The key agrees." : `The key says ${key}.`;
}

function asText(answer, index) {
  const groups = answer.groups.map(({ name, choices }) => {
    const listed = choices.map((choice) => `${choice.name} (${percent(choice.probability)})`);
    return `${name}: ${listed.join("; ")}`;
  });
  const opening = `${index + 1}. Answer: ${answer.answer}`;
  const remarks = [answer.key && verdictOf(answer), answer.doubt && `But ${answer.doubt}.`];
  return [opening, ...remarks, ...groups, answer.text].filter(Boolean).join("\n");
}
