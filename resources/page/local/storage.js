// The work is kept in the browser. Each tab has a desk, which it locks while it is open, so that
// tabs do not overwrite each other. A new tab takes the latest desk that is free.

const VERSION = 1; // of the stored format; a browser refuses to open a database that is newer
const RELOAD_MILLISECONDS = 1500; // for the page that is being replaced to let go of its desk

let database, desk;

/** Returns what each job had stored at this tab's desk, by the job's name. */
export async function openDesk() {
  try {
    const opening = indexedDB.open("seamline", VERSION);
    opening.onupgradeneeded = () =>
      opening.result.createObjectStore("jobs", { keyPath: ["desk", "job"] });
    database = await resultOf(opening);
    desk = await claimDesk((await allRecords()).sort((a, b) => b.time - a.time));
    sessionStorage.setItem("desk", desk);
    const records = (await allRecords()).filter((record) => record.desk === desk);
    return Object.fromEntries(records.map((record) => [record.job, record.state]));
  } catch {
    warn();
    return {};
  }
}

export function store(job, state) {
  change((jobs) => jobs.put({ desk, job, state, time: Date.now() }));
}

export function forgetAll() {
  change((jobs) => jobs.clear());
}

function change(make) {
  try {
    const transaction = database.transaction("jobs", "readwrite");
    transaction.onabort = warn;
    make(transaction.objectStore("jobs"));
    transaction.commit(); // at once, since a reload may follow
  } catch {
    warn();
  }
}

async function claimDesk(records) {
  const own = sessionStorage.getItem("desk");
  if (own && (await lock(own, { signal: AbortSignal.timeout(RELOAD_MILLISECONDS) }))) return own;
  for (const name of [...records.map((record) => record.desk), crypto.randomUUID()]) {
    if (await lock(name, { ifAvailable: true })) return name;
  }
}

/** Returns whether it got the lock, which is then held until the page goes. */
function lock(name, options) {
  return new Promise((resolve) => {
    const hold = (granted) => {
      resolve(Boolean(granted));
      return granted && new Promise(() => {});
    };
    navigator.locks.request(name, options, hold).catch(() => resolve(false));
  });
}

function allRecords() {
  return resultOf(database.transaction("jobs").objectStore("jobs").getAll());
}

function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

function warn() {
  document.getElementById("unsaved").textContent =
    "This browser cannot remember your work. Download it before you reload or close the page.";
}
