// The open job: its review, and its files.

import { byId, element, redraw } from "../report/dom.js";
import { Review } from "../report/review.js";
import { local } from "../report/storage.js";
import { call, download, json } from "./api.js";
import { about, glossaryWith } from "./choices.js";
import { askForTerm } from "./new_term.js";
import { plainly, singly, tell, telling } from "./problems.js";

let job, review, shownId, shownTerms;
let fetched = 0;

export const isBusy = (one) => ["queued", "translating"].includes(one?.status);
export const retrySaving = () => review?.saved().catch(() => {});

async function showTypedText() {
  const [turn, { id, typed }] = [++fetched, job];
  const text = typed ? await (await call("GET", `jobs/${id}/file`)).text() : "";
  if (turn === fetched && id === job?.id) byId("output").textContent = text;
}

function drawHead() {
  const pair = about.pairs.find(({ source, target }) => source === job.source && target === job.target);
  const names = job.glossaries.map((id) => glossaryWith(id)?.name ?? "a deleted glossary");
  const texts = {
    "job-name": job.typed ? "Translation" : job.title,
    "job-about": [pair?.name ?? `${job.source} → ${job.target}`, ...names].join(" · "),
    "job-problem": plainly(job.error ?? ""),
  };
  for (const [id, text] of Object.entries(texts)) redraw(byId(id), text ? [text] : []);
  redraw(byId("job-warnings"), job.warnings.map((line) => element("li", {}, plainly(line))));
  byId("progress").hidden = !isBusy(job);
  byId("progress").value = job.progress;
  byId("downloads").hidden = byId("remembering").hidden = job.status !== "done";
  byId("download").title = `${job.result_name}, with your corrections`;
  byId("copy").hidden = !job.typed;
  byId("download").classList.toggle("main", !job.typed);
}

async function save(path, correction) {
  try {
    return await json("PUT", path, { ...correction, remember: byId("remember").checked });
  } catch (error) {
    if (error.status !== 409) throw error;
    throw Object.assign(new Error("It was changed elsewhere. Choose which text to keep."), { rival: await json("GET", path) });
  }
}

async function openReview({ id, typed }, changed) {
  const path = (segment) => `jobs/${id}/segments/${segment.id}`;
  const facts = await json("GET", `jobs/${id}/segments`);
  if (id !== shownId) return;
  review = new Review(byId("review"), facts, {
    name: id,
    order: "document",
    plain: typed,
    save: (segment, correction) => save(path(segment), { ...correction, version: segment.version }),
    saved: (isConfirmation) => Promise.allSettled([showTypedText(), isConfirmation && changed()]),
    links: (segment) => json("GET", `${path(segment)}/links`),
    alternatives: (segment) => json("GET", `${path(segment)}/alternatives`),
    addTerm: (source, target) => askForTerm(job, source, target, changed),
  });
  await showTypedText();
}

async function verifyAgain(terms) {
  const own = review;
  shownTerms = terms;
  byId("verifying").hidden = false;
  try {
    own.update(await json("GET", `jobs/${job.id}/segments`));
  } catch (error) {
    if (own === review) shownTerms = undefined; // so that the next round tries again
    throw error;
  } finally {
    byId("verifying").hidden = true;
  }
}

// `changed` is called when the list of jobs may be out of date.
export async function showJob(open, changed) {
  if (open?.id !== shownId) {
    review?.close();
    review = shownId = undefined;
    byId("output").textContent = "";
  }
  const isNewFailure = open?.error && (open.id !== job?.id || isBusy(job));
  job = open || undefined;
  byId("job").hidden = !job;
  if (!job) return;
  drawHead();
  const isBelowScreen = byId("job-problem").getBoundingClientRect().bottom > innerHeight;
  if (isNewFailure && isBelowScreen && byId("alert").hidden) tell(plainly(job.error));
  if (job.status !== "done") return;
  const terms = job.glossaries.map((id) => `${id} ${glossaryWith(id)?.revision}`).join();
  if (shownId) return review && terms !== shownTerms && verifyAgain(terms);
  [shownId, shownTerms] = [job.id, terms];
  await openReview(job, changed).catch((error) => {
    if (!review) shownId = undefined; // so that the next round tries again
    throw error;
  });
}

async function copy() {
  await review.saved();
  await showTypedText();
  // Without TLS, a page of another machine has no `navigator.clipboard`.
  if (navigator.clipboard) await navigator.clipboard.writeText(byId("output").textContent);
  else {
    getSelection().selectAllChildren(byId("output"));
    document.execCommand("copy");
  }
  byId("status").textContent = "Copied.";
  byId("copy").textContent = "Copied";
  setTimeout(() => (byId("copy").textContent = "Copy"), 1500);
}

const saving = (kind) => telling(singly(async () => {
  await review?.saved();
  await download(`jobs/${job.id}/file?kind=${kind}`);
}));

byId("copy").onclick = telling(copy);
byId("download").onclick = saving("document");
byId("download-xliff").onclick = saving("xliff");
byId("download-report").onclick = saving("report");
byId("remember").checked = local.get("remember") ?? true;
byId("remember").onchange = () => local.set("remember", byId("remember").checked);
