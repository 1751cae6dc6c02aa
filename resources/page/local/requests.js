// Asking the server. It keeps nothing, so each request carries all that it needs.

const STOPPED = "Seamline is not running. Start it again, then try once more. Your work is kept.";

/** Returns an input, which is pasted text or a file, as the server takes it. */
export async function uploadOf({ text, file }) {
  const reader = new FileReader();
  await new Promise((resolve, reject) => {
    reader.onload = resolve;
    reader.onerror = () => reject(new Error("The file cannot be read. Choose it again."));
    reader.readAsDataURL(file ? file.content : new Blob([text]));
  });
  return { name: file?.name ?? null, content: reader.result.split(",")[1] ?? "" };
}

export async function post(path, asked, signal) {
  const headers = { "Content-Type": "application/json" };
  const body = JSON.stringify(asked, (_, value) => value?.toWellFormed?.() ?? value);
  const response = await fetch(path, { method: "POST", headers, body, signal }).catch(stopped);
  if (response.status === 413) throw new Error("This is too large. Divide it into parts.");
  if (!response.ok) throw new Error(await response.text());
  return response;
}

/** Yields the events of long work, and throws its error. */
export async function* eventsOf(path, asked, signal) {
  const response = await post(path, asked, signal);
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unread = "";
  for (;;) {
    const { value, done } = await reader.read().catch(stopped);
    if (done) stopped();
    const lines = (unread + value).split("\n");
    unread = lines.pop();
    for (const event of lines.map((line) => JSON.parse(line))) {
      if (event.type === "error") throw new Error(event.message);
      if (event.type === "done") return;
      yield event;
    }
  }
}

function stopped() {
  throw new Error(STOPPED);
}
