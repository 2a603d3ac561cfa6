// The list of the user's jobs: adding, following and deleting them. The address names the open one.

import { byId, element, figure } from "../report/dom.js";
import { local, session } from "../report/storage.js";
import { call, form, json } from "./api.js";
import { about, chosenFormality, chosenGlossaries, chosenPair, listGlossaries } from "./choices.js";
import { isBusy, showJob } from "./job.js";
import { refusal, telling } from "./problems.js";

const POLL_MILLISECONDS = 300;
const rows = new Map();
let jobs = [];
let [asked, uploads] = [0, 0];
let timer;

const openId = () => location.hash.slice(1);
const say = (text) => (byId("status").textContent = text);

function state(job) {
  if (job.status === "done") return `${figure(job.confirmed)} of ${figure(job.segments)} confirmed`;
  return { queued: "waiting", error: "failed" }[job.status] ?? `${Math.floor(100 * job.progress)}%`;
}

// Rows are changed in place, so that the focus stays where it is.
function drawJobs() {
  for (const [id, row] of rows) {
    if (jobs.some((job) => job.id === id)) continue;
    row.remove();
    rows.delete(id);
  }
  for (const job of jobs.toReversed()) {
    if (!rows.has(job.id)) {
      const link = element("a", { href: `#${job.id}`, dir: "auto" }, job.title);
      rows.set(job.id, element("li", {}, link, element("span", { className: "note" }), element("button")));
      byId("jobs").prepend(rows.get(job.id));
    }
    const [link, note, button] = rows.get(job.id).children;
    link.ariaCurrent = String(job.id === openId());
    note.textContent = state(job);
    const action = isBusy(job) ? "Cancel" : "Delete";
    if (button.textContent !== action) button.textContent = action;
    button.ariaLabel = `${action} ${job.title}`;
    button.onclick = telling(() => deleteJobs(`“${job.title}”`, [job], `jobs/${job.id}`));
  }
}

// A job of another browser is not listed, but its address opens it.
async function unlisted(id) {
  return json("GET", `jobs/${encodeURIComponent(id)}`).catch((error) => {
    if (error.status !== 404) throw error;
    history.replaceState(null, "", location.pathname);
  });
}

export async function refreshJobs() {
  clearTimeout(timer);
  const [turn, id] = [++asked, openId()];
  const found = await json("GET", "jobs");
  const open = id && (found.find((job) => job.id === id) ?? (await unlisted(id)));
  if (turn !== asked) return;
  const ended = found.find((job) => !isBusy(job) && jobs.some((old) => old.id === job.id && isBusy(old)));
  if (ended) say(`${ended.typed ? "The text" : ended.title} ${ended.error ? "could not be translated" : "is translated"}.`);
  jobs = found;
  drawJobs();
  // After a failure, the page's slower round takes over.
  if ([...jobs, open].some(isBusy)) timer = setTimeout(() => refreshJobs().catch(() => {}), POLL_MILLISECONDS);
  await showJob(open, refreshJobs);
}

// `title` is that of a typed text. A file that is sent leaves the list for a second try.
export async function addJobs(files, title) {
  if (!(await listGlossaries())) return;
  const [{ source, target }, limit] = [chosenPair(), about.limits.file_bytes];
  const refused = [];
  while (files.length) {
    const [file] = files;
    say(title ? "" : `Sending ${file.name}…`);
    uploads++;
    try {
      if (file.size > limit) throw refusal(`${file.name}: is over the limit of ${limit / 2 ** 20} MB`);
      const choices = { source, target, glossaries: chosenGlossaries(), formality: chosenFormality() };
      const job = await json("POST", "jobs", form({ file, title, ...choices }));
      // Whoever is correcting a sentence stays with it.
      if (!document.activeElement.closest("#review")) history.pushState(null, "", `#${job.id}`);
    } catch (error) {
      if (![400, 413].includes(error.status)) throw error;
      refused.push(error.message);
    } finally {
      uploads--;
      say("");
    }
    files.shift();
    await refreshJobs();
  }
  if (refused.length) throw refusal(refused.join(" · "));
}

async function deleteJobs(name, doomed, path) {
  const dialog = byId("deleting");
  byId("deleting-title").textContent = `Delete ${name}?`;
  byId("forgetting").hidden = !doomed.some((job) => job.confirmed);
  byId("forget").checked = false;
  dialog.returnValue = "";
  dialog.showModal();
  await new Promise((resolve) => (dialog.onclose = resolve));
  if (!dialog.returnValue) return;
  await call("DELETE", `${path}?forget=${byId("forget").checked}`);
  await refreshJobs();
  for (const { id } of doomed) for (const storage of [local, session]) storage.clear(`${id}:`);
  say(`Deleted ${name}.`);
}

export const deleteAllJobs = () => deleteJobs("all your work", jobs, "jobs");

addEventListener("hashchange", telling(refreshJobs));
addEventListener("beforeunload", (event) => uploads && event.preventDefault());
