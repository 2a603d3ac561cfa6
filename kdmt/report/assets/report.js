// The offline report. It has no verifier, so an edited segment is shown as not verified.

import { correctionOf } from "./corrections.js";
import { byId, counted, element, saveFile } from "./dom.js";
import { Review } from "./review.js";
import { local } from "./storage.js";
import { plainText, Tags } from "./tags.js";
import { correctedXliff } from "./xliff.js";

const reportFacts = JSON.parse(byId("facts").textContent);
const reportName = byId("facts").dataset.name;
const drafts = new Map();
let allLinks;

function unpacked(id) {
  const bytes = Uint8Array.from(atob(byId(id).textContent), (c) => c.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")));
}

function correctOffline(segment, { runs, confirmed }) {
  if (!drafts.has(segment)) {
    const { translation, target_runs, draft_runs, findings, terms, links } = segment;
    const state = { confirmed: Boolean(segment.confirmed), unverified: undefined };
    drafts.set(segment, { translation, target_runs, draft_runs, findings, terms, links, ...state });
  }
  const [draft, tags] = [drafts.get(segment), new Tags(segment)];
  const isEdited = tags.write(runs) !== tags.write(draft.target_runs);
  // An edit that was undone must not turn an exact match into a draft.
  const state = { ...draft, confirmed, touched: isEdited || confirmed !== draft.confirmed };
  if (!isEdited) return state;
  const message = tags.fault(runs);
  return {
    ...state,
    translation: plainText(runs),
    target_runs: runs,
    draft_runs: draft.draft_runs ?? draft.target_runs,
    findings: message ? [{ kind: "markup", severity: "error", message }] : [],
    unverified: draft.findings,
    terms: draft.terms.map((term) => ({ ...term, target: null })),
    links: false,
  };
}

const reportReview = new Review(byId("review"), reportFacts, {
  name: reportName,
  order: "doubt",
  offline: true,
  save: async (...change) => correctOffline(...change),
  saved: () => sayStored(),
  links: async (segment) => (await (allLinks ??= unpacked("links").json()))[segment.number],
});

function sayStored() {
  byId("forget").disabled = !drafts.size;
  byId("stored-here").firstElementChild.textContent = reportReview.corrections.atRisk
    ? "This browser cannot keep your corrections. Save them before you close this page."
    : "Your corrections are kept in this browser, not in this file. Save them to hand them on.";
}

async function saveCorrections() {
  await reportReview.saved();
  const { segments, target_language } = reportFacts;
  const faulty = segments.find((one) => one.touched && new Tags(one).fault(correctionOf(one).runs));
  byId("problem").textContent = faulty
    ? `Mend the tags of segment ${faulty.number + 1} (${faulty.place}) first. It is listed under “With errors”.` : "";
  if (faulty) return byId("problem").scrollIntoView({ block: "nearest" });
  const { files } = reportReview;
  const stem = files.length === 1 ? files[0].split(/[\\/]/).at(-1).replace(/\.[^.]*$/, "") : "translation";
  const text = correctedXliff(await unpacked("xliff").text(), segments);
  saveFile(new Blob([text], { type: "application/xliff+xml" }), `${stem}.${target_language}.review.xlf`);
}

function drawHeader() {
  const [{ source_language, target_language, model, failures }, { files }] = [reportFacts, reportReview];
  byId("about").textContent = [
    files.length === 1 ? files[0] : counted(files.length, "file"),
    `${source_language} → ${target_language}`,
    model ? `translated by ${model}` : "checked without a model",
  ].join(" · ");
  byId("notices").append(...reportFacts.notices.map((notice) => element("li", {}, notice)));
  if (!failures.length) return;
  const heading = element("li", {}, element("b", {}, `${counted(failures.length, "file")} failed:`));
  byId("failures").append(heading, ...failures.map((failure) => element("li", {}, failure)));
}

drawHeader();
sayStored();
byId("save").disabled = !reportFacts.segments.length;
byId("save").onclick = saveCorrections;
byId("forget").onclick = () => {
  if (!confirm("Delete your corrections to this report from this browser? Saved files stay.")) return;
  local.clear(`${reportName}:`);
  location.reload();
};
addEventListener("keydown", (event) => {
  if (event.key !== "s" || !(event.ctrlKey || event.metaKey) || event.altKey) return;
  event.preventDefault();
  byId("save").click();
});
