// Building the page. Strings become text nodes, so a user's text is never read as markup.

/** Returns an element. `name` is a tag with its classes, as in "p.note". */
export function element(name, ...children) {
  const [tag, ...classes] = name.split(".");
  const made = document.createElement(tag);
  made.classList.add(...classes);
  made.append(...children.flat(Infinity).filter(Boolean));
  return made;
}

/** `id` lets the focus return to it, and `label` tells it from others with the same words. */
export function button(words, id, onClick, label = words) {
  const made = element("button", words);
  Object.assign(made, { id, onclick: onClick, ariaLabel: label });
  return made;
}

/** Replaces the children, and keeps the keyboard's focus on the control with the same id. */
export function redraw(parent, children) {
  const focused = parent.contains(document.activeElement) && document.activeElement.id;
  parent.replaceChildren(...children.flat().filter(Boolean));
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

/** Focuses the first of these ids that names a control which can be used. */
export function focus(...ids) {
  const controls = ids.map((id) => document.getElementById(id));
  controls.find((control) => control && !control.disabled)?.focus();
}

export function announce(words) {
  document.getElementById("announcer").textContent = words;
}

export function save(blob, name) {
  const link = Object.assign(element("a"), { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export const spaced = (parts) => parts.filter(Boolean).flatMap((part) => [part, " "]);
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** A model is never certain, so nothing is rounded to 0% or 100%. */
export function percent(share) {
  if (share < 0.005) return "<1%";
  return share >= 0.995 ? ">99%" : `${Math.round(100 * share)}%`;
}
