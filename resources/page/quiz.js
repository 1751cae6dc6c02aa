const form = document.querySelector("form");
const mark = document.querySelector("#mark");
const questions = [...form.querySelectorAll("fieldset")];
const items = (question) => [...question.querySelectorAll("li")];

function answerTo(question) {
  const chosen = question.querySelector("input:checked");
  return chosen ? chosen.value : items(question).map((item) => item.dataset.label).join(" ");
}

function show(question, verdict, kind) {
  question.className = `card ${kind}`;
  question.disabled = Boolean(verdict);
  question.querySelector(".result").hidden = !verdict;
  question.querySelector(".verdict").textContent = verdict;
}

form.addEventListener("click", ({ target }) => {
  const item = target.closest("li");
  // The neighbour moves, so that the button keeps the focus.
  if (target.dataset.step === "up" && item.previousElementSibling) item.after(item.previousElementSibling);
  if (target.dataset.step === "down" && item.nextElementSibling) item.before(item.nextElementSibling);
});

// Enter on a slot would otherwise hand in the whole quiz.
form.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.type === "radio") {
    event.preventDefault();
    event.target.checked = true;
  }
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  let right = 0;
  for (const question of questions) {
    const [given, key] = [answerTo(question), question.dataset.key];
    const wrong = `${given ? `You chose ${given}.` : "No answer."} The answer is ${key}.`;
    show(question, given === key ? "Right." : wrong, given === key ? "right" : "wrong");
    right += given === key;
  }
  mark.textContent = `${right} of ${questions.length} right`;
  mark.focus();
});

form.addEventListener("reset", () => {
  for (const question of questions) {
    show(question, "", "");
    const sorted = items(question).sort((a, b) => a.dataset.label.localeCompare(b.dataset.label));
    question.querySelector("ol")?.append(...sorted);
  }
  mark.textContent = "";
  form.querySelector("input, button").focus();
});
