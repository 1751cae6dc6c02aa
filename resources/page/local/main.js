// Starts the three jobs, and shows the one that the address names.

import { Answer } from "./answer.js";
import { Draft } from "./draft.js";
import { Lesson } from "./lesson.js";
import { forgetAll, openDesk } from "./storage.js";

const stored = await openDesk();
const jobs = new Map();
for (const [name, Kind] of Object.entries({ lesson: Lesson, draft: Draft, answer: Answer })) {
  jobs.set(`#${name}`, new Kind(document.querySelector(`[data-job=${name}]`)));
  jobs.get(`#${name}`).restore(stored[name]);
}

const current = () => jobs.get(location.hash) ?? jobs.get("#lesson");

function showCurrent() {
  for (const link of document.querySelectorAll("nav a")) {
    const job = jobs.get(link.hash);
    job.section.hidden = job !== current();
    link.ariaCurrent = job === current() ? "page" : null;
    if (job === current()) document.title = `Seamline: ${link.textContent}`;
  }
}

/** A file may be dropped anywhere. Left to itself, the browser would leave the page to show it. */
function onDrag(event) {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  document.body.classList.toggle("is-dragged", event.type === "dragover");
  if (event.type === "drop") current().takeFiles([...event.dataTransfer.files]);
}

document.getElementById("forget").onclick = () => {
  if (!confirm("This deletes every text and choice that this browser remembers. Go on?")) return;
  jobs.forEach((job) => job.clear());
  forgetAll();
};
for (const type of ["dragover", "dragleave", "drop"]) addEventListener(type, onDrag);
addEventListener("hashchange", showCurrent);
showCurrent();
