// Editing a glossary's terms for the chosen languages. What is typed is kept until it is saved.

import { byId, counted } from "../report/dom.js";
import { local, session } from "../report/storage.js";
import { call, download, json } from "./api.js";
import { about, chosenGlossary, chosenPair, isFor, listGlossaries } from "./choices.js";
import { refreshJobs } from "./jobs.js";
import { singly, telling } from "./problems.js";
import { asDictionary, asLines, readTerms, rebased } from "./term_lines.js";

const FORMAT_NAMES = {
  ".csv": "CSV", ".tsv": "TSV", ".xlsx": "Excel", ".tbx": "TBX", ".json": "kdmt", ".txt": "Text",
  ".tab": "Text", ".utf8": "Text", ".xml": "TBX", ".ttl": "SKOS", ".nt": "SKOS", ".rdf": "SKOS",
};
// `before` are the stored lines that it began with; `imported` and `concepts` come from files.
let draft;
const unstored = new Map(); // drafts that are too large for the browser's storage

const keyOf = (id, { source, target }) => `draft:${id}:${source}:${target}`;
const typedLines = () => byId("entries").value.split("\n");
const linesOf = (glossary, pair) => glossary.dictionaries.filter(isFor(pair)).flatMap(asLines);
const note = (text) => (byId("editor-notes").textContent = text);

function keepDraft() {
  Object.assign(draft, { name: byId("name").value, text: byId("entries").value });
  const key = keyOf(draft.id, draft.pair);
  if (local.set(key, draft)) unstored.delete(key);
  else unstored.set(key, draft);
  byId("discard").hidden = false;
}

function dropDraft() {
  local.remove(keyOf(draft.id, draft.pair));
  unstored.delete(keyOf(draft.id, draft.pair));
}

async function openEditor(id, pair) {
  const kept = unstored.get(keyOf(id, pair)) ?? local.get(keyOf(id, pair));
  draft = kept;
  if (!kept) {
    const stored = id ? await json("GET", `glossaries/${id}`) : { name: "", dictionaries: [] };
    const [{ name }, before] = [stored, linesOf(stored, pair)];
    draft = { id, pair, name, oldName: name, before, text: before.join("\n"), imported: [], concepts: [] };
  }
  byId("editor-title").textContent = `${id ? "Edit" : "New"} glossary, ${pair.name}`;
  byId("name").value = draft.name;
  byId("entries").value = draft.text;
  byId("editor-problem").textContent = "";
  note(kept ? "Your changes are not saved yet." : "");
  byId("delete").hidden = !id;
  byId("discard").hidden = !kept;
  session.set("editor", [id, pair]);
  byId("editor").showModal();
}

async function importFile(file) {
  note(`Reading ${file.name}…`);
  const reply = await readTerms(file, draft.pair);
  const [had, lines] = [new Set(typedLines()), asLines(reply)];
  draft.imported = draft.imported.concat(lines);
  draft.concepts = draft.concepts.concat(reply.concepts);
  const added = lines.filter((line) => !had.has(line)).join("\n");
  byId("entries").value = [byId("entries").value.trimEnd(), added].filter(Boolean).join("\n");
  byId("name").value ||= file.name;
  keepDraft();
  note(`${[`Read ${counted(reply.entries.length, "term")}`, ...reply.left_out, ...reply.warnings].join(". ")}.`);
}

// What the server has now. A glossary that another user has deleted is made again.
async function latest() {
  const fresh = { name: draft.name, dictionaries: [] };
  if (!draft.id) return fresh;
  return json("GET", `glossaries/${draft.id}`).catch((error) => {
    if (error.status !== 404) throw error;
    return fresh;
  });
}

async function save() {
  keepDraft();
  note("Saving…");
  const { pair, before } = draft;
  const stored = await latest();
  const theirs = stored.id ? linesOf(stored, pair) : before;
  const settled = new Set([...before, ...theirs, ...draft.imported]);
  const ours = await asDictionary(rebased(typedLines(), before, theirs), settled, pair);
  const dictionaries = stored.dictionaries.filter((one) => !isFor(pair)(one));
  if (ours.entries.length + ours.forbidden.length) {
    const concepts = [...draft.concepts, ...ours.concepts];
    dictionaries.push({ ...ours, concepts, source: pair.source, target: pair.target });
  }
  const name = draft.name === draft.oldName ? stored.name : draft.name;
  const [method, path] = stored.id ? ["PUT", `glossaries/${stored.id}`] : ["POST", "glossaries"];
  const { id } = await json(method, path, { name, dictionaries, revision: stored.revision });
  dropDraft();
  await listGlossaries(id).finally(() => byId("editor").close());
  refreshJobs().catch(() => {}); // the open job may use this glossary
  return id;
}

async function saveAndExport() {
  if (!byId("editor-form").reportValidity()) return;
  const { pair } = draft;
  const id = byId("discard").hidden && draft.id ? draft.id : await save();
  const query = new URLSearchParams({ source: pair.source, target: pair.target, format: byId("export-format").value });
  if (!byId("editor").open) await openEditor(id, pair);
  note((await download(`glossaries/${id}/file?${query}`)) || "Exported.");
}

async function remove() {
  if (!confirm(`Delete “${draft.oldName}” in all its languages, for all users?`)) return;
  await call("DELETE", `glossaries/${draft.id}`);
  dropDraft();
  byId("editor").close();
  await listGlossaries("");
  byId("glossary").focus();
}

// One action at a time has the draft, and nothing can be typed that it would miss.
const alone = singly(async (action) => {
  const lock = (isLocked) => (byId("name").readOnly = byId("entries").readOnly = isLocked);
  lock(true);
  try {
    await action();
  } catch (error) {
    note("");
    throw error;
  } finally {
    lock(false);
  }
});

export async function offerEditor() {
  const option = (suffix) => new Option(`${FORMAT_NAMES[suffix] ?? ""} (${suffix})`, suffix);
  byId("export-format").replaceChildren(...about.term_formats.map(option));
  const handler = (action) => telling(() => alone(action));
  byId("edit").onclick = handler(() => openEditor(chosenGlossary().id, chosenPair()));
  byId("new").onclick = handler(() => openEditor("", chosenPair()));
  byId("editor-form").onsubmit = handler(save);
  byId("export").onclick = handler(saveAndExport);
  byId("delete").onclick = handler(remove);
  byId("name").oninput = byId("entries").oninput = keepDraft;
  byId("import").onclick = () => byId("term-file").click();
  byId("term-file").onchange = ({ target }) => {
    const [file] = target.files;
    target.value = ""; // so that the same file can be chosen again
    handler(() => importFile(file))();
  };
  byId("close").onclick = () => byId("editor").close();
  byId("discard").onclick = () => {
    if (!confirm("Discard your changes to this glossary?")) return;
    dropDraft();
    byId("editor").close();
  };
  byId("editor").onclose = () => byId("editor").open || session.remove("editor");
  addEventListener("beforeunload", (event) => unstored.size && event.preventDefault());
  const wasOpen = session.get("editor");
  if (wasOpen && local.get(keyOf(...wasOpen))) await openEditor(...wasOpen);
}
