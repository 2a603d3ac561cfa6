// Translating a text or a file, one at a time.

import { byId, call, json, telling } from "./api.js";
import { chosenGlossaries, listGlossaries } from "./glossaries.js";
import { article, counted, make, marked } from "./review.js";

const POLL_MILLISECONDS = 300;
let about, current;

const chosenPair = () => about.pairs[byId("pair").selectedIndex];
const tally = (terms, findings) => `${counted(terms, "term")}, ${counted(findings, "finding")}.`;

// Runs `work`, which returns what to say at the end. Starting another stops it.
async function translating(work) {
  current?.abort();
  const own = (current = new AbortController());
  for (const link of byId("downloads").children) URL.revokeObjectURL(link.href);
  for (const id of ["output", "downloads", "review"]) byId(id).replaceChildren();
  byId("progress").removeAttribute("value");
  showStatus("Translating…", true);
  let outcome = "";
  try {
    outcome = await work(chosenPair(), own.signal);
  } finally {
    if (current === own) showStatus(own.signal.aborted ? "Cancelled." : outcome, false);
  }
}

function showStatus(text, busy) {
  if (!busy && document.activeElement === byId("cancel")) byId("text").focus();
  byId("status").textContent = text;
  byId("progress").hidden = byId("cancel").hidden = !busy;
}

function offer(blob, name, label, className = "") {
  const link = make("a", className, label);
  byId("downloads").append(Object.assign(link, { href: URL.createObjectURL(blob), download: name }));
  return link;
}

async function translateText(pair, signal) {
  const source = byId("text").value;
  if (!source.trim()) return "Type a text first, or choose a file.";
  const languages = { source: pair.source, target: pair.target };
  const body = { texts: [source], ...languages, glossaries: chosenGlossaries() };
  const segment = { source, ...(await json("POST", "translate", body, signal)).translations[0] };
  byId("output").append(marked(segment, "target", pair.target));
  if (segment.terms.length + segment.findings.length) byId("review").append(article(segment, pair));
  offer(new Blob([segment.translation]), `translation.${pair.target}.txt`, "Download");
  return `Translated: ${tally(segment.terms.length, segment.findings.length)}`;
}

async function translateFile(file, pair, signal) {
  const limit = about.limits.file_bytes;
  if (file.size > limit) throw new Error(`${file.name}: is over the limit of ${limit / 2 ** 20} MB`);
  const form = new FormData();
  for (const side of ["source", "target"]) form.append(side, pair[side]);
  for (const id of chosenGlossaries()) form.append("glossaries", id);
  form.append("file", file);
  let job = await json("POST", "documents", form, signal);
  const path = `documents/${job.id}`;
  try {
    while (job.status !== "done") {
      if (job.status === "error") throw new Error(job.error);
      const doing = `${job.status === "queued" ? "Waiting to translate" : "Translating"} ${job.name}…`;
      if (byId("status").textContent !== doing) showStatus(doing, true);
      byId("progress").value = job.progress;
      await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
      job = await json("GET", path, undefined, signal);
    }
    if (!job.summary.segments) {
      throw new Error(job.warnings.join("; ") || `${job.name}: has no text to translate`);
    }
    // The server deletes the document as it hands over the result, so the report comes first.
    const fetched = async (part) => (await call("GET", `${path}/${part}`, undefined, signal)).blob();
    const report = await fetched("report");
    offer(await fetched("result"), job.result_name, `Download ${job.result_name}`, "main").focus();
    offer(report, `${job.result_name}.report.html`, "Download the report");
  } catch (error) {
    call("DELETE", path).catch(() => {});
    throw error;
  }
  const { segments, terms, errors, warnings } = job.summary;
  const lines = [`${job.result_name} is ready, with ${counted(segments, "sentence")}.`, ...job.warnings];
  byId("output").append(...lines.map((line) => make("p", "", line)));
  if (job.review.length < segments) {
    const note = `The ${job.review.length} sentences most worth a look. The report has them all.`;
    byId("review").append(make("p", "note", note));
  }
  byId("review").append(...job.review.map((segment) => article(segment, pair)));
  return `Translated ${job.name}: ${tally(terms, errors + warnings)}`;
}

const takeFile = (file) => file && translating((...rest) => translateFile(file, ...rest));
const hasFiles = (event) => event.dataTransfer.types.includes("Files");

byId("text-form").onsubmit = telling("problem", () => translating(translateText));
byId("text").onkeydown = (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) byId("text-form").requestSubmit();
};
byId("cancel").onclick = () => current.abort();
byId("choose").onclick = () => byId("file").click();
byId("file").onchange = telling("problem", ({ target }) => {
  const [file] = target.files;
  target.value = ""; // so that the same file can be chosen again
  return takeFile(file);
});
document.ondragover = (event) => {
  if (!hasFiles(event)) return;
  event.preventDefault();
  document.body.classList.add("dragging");
};
document.ondragleave = () => document.body.classList.remove("dragging");
const drop = telling("problem", ({ dataTransfer: { files } }) => {
  document.ondragleave();
  if (files.length > 1) throw new Error("Drop one file at a time.");
  return takeFile(files[0]);
});
document.addEventListener("drop", (event) => hasFiles(event) && drop(event));
byId("pair").onchange = telling("problem", () => listGlossaries(chosenPair()));

telling("problem", async () => {
  about = await json("GET", "about");
  const label = ({ name, source, target }) =>
    (source + target).includes("-") ? `${name} (${source}, ${target})` : name;
  byId("pair").append(...about.pairs.map((pair) => new Option(label(pair))));
  await listGlossaries(chosenPair());
})();
