// Picking a glossary, and editing its terms for the chosen languages.

import { byId, call, json, telling } from "./api.js";
import { counted } from "./review.js";

const base = (tag) => tag.split("-")[0];
let pair, glossaries = [], editing;
const settled = new Set(); // lines that the server has read already, and that stay as they are

const isOurs = (one) => one.source === base(pair.source) && one.target === base(pair.target);
const termsOf = (glossary) => glossary?.pairs.find(isOurs)?.terms ?? 0;

// The ids to translate with. A glossary without these languages is listed, so that it can get them.
export function chosenGlossaries() {
  const id = byId("glossary").value;
  return termsOf(glossaries.find((one) => one.id === id)) ? [id] : [];
}

export async function listGlossaries(languages, id = byId("glossary").value) {
  pair = languages;
  glossaries = await json("GET", "glossaries");
  const option = (one) =>
    new Option(`${one.name} (${counted(termsOf(one), "term")})`, one.id, false, one.id === id);
  byId("glossary").replaceChildren(new Option("Server’s default", ""), ...glossaries.map(option));
  byId("glossary").onchange();
}

function asLines(entries) {
  const line = (term, target) => term + (term.includes("=") ? "\t" : " = ") + target;
  return entries.flatMap((one) => one.target.map((target) => line(one.source, target))).join("\n");
}

function asEntry(line, index) {
  if (!line.trim()) return undefined;
  const parts = line.includes("\t") ? line.trim().split("\t") : line.split(/=(.*)/, 2);
  const [source, target] = parts.map((part) => part.trim());
  if (source && target && parts.length === 2) return { source, target: [target] };
  throw new Error(`Line ${index + 1}: write it as “term = translation”.`);
}

function read(file) {
  const form = new FormData();
  for (const [name, value] of Object.entries({ file, source: pair.source, target: pair.target })) {
    form.append(name, value);
  }
  return json("POST", "glossaries/read", form);
}

// What was typed or pasted is read as a table is, with its synonyms, notes and fillers.
async function asEntries(text) {
  const lines = text.split("\n");
  const entries = lines.map(asEntry);
  const isNew = lines.map((line, index) => entries[index] && !settled.has(line));
  const old = entries.filter((entry, index) => entry && !isNew[index]);
  if (!isNew.some(Boolean)) return old;
  const quoted = (cell) => `"${cell.replaceAll('"', '""')}"`;
  const row = ({ source, target }) => [source, ...target].map(quoted).join("\t");
  const table = entries.map((entry, index) => (isNew[index] ? row(entry) : "")).join("\n");
  const reply = await read(new File([table], "terms.tsv"));
  if (reply.left_out.length) throw new Error(reply.left_out.join(" "));
  // A term's first translation is its preferred one.
  const isFirst = isNew[entries.findIndex(Boolean)];
  return isFirst ? [...reply.entries, ...old] : [...old, ...reply.entries];
}

function addLines(entries) {
  const text = asLines(entries);
  for (const line of text.split("\n")) settled.add(line);
  byId("entries").value = [byId("entries").value.trimEnd(), text].filter(Boolean).join("\n");
}

async function importFile({ target }) {
  const [file] = target.files;
  target.value = ""; // so that the same file can be chosen again
  const reply = await read(file);
  addLines(reply.entries);
  byId("name").value ||= file.name;
  const lines = [`Added ${counted(reply.entries.length, "term")}`, ...reply.left_out, ...reply.warnings];
  byId("editor-notes").textContent = `${lines.join(". ")}.`;
}

async function openEditor(id) {
  editing = id ? await json("GET", `glossaries/${id}`) : { name: "", dictionaries: [] };
  byId("editor-title").textContent = `${id ? "Edit" : "New"} glossary, ${pair.name}`;
  byId("name").value = editing.name;
  byId("entries").value = byId("editor-problem").textContent = byId("editor-notes").textContent = "";
  settled.clear();
  addLines(editing.dictionaries.find(isOurs)?.entries ?? []);
  byId("delete").hidden = !id;
  byId("editor").showModal();
}

async function save() {
  const entries = await asEntries(byId("entries").value);
  const ours = { source: pair.source, target: pair.target, entries };
  const dictionaries = [...editing.dictionaries.filter((one) => !isOurs(one)), ours];
  const body = { name: byId("name").value, dictionaries, revision: editing.revision };
  const [method, path] = editing.id ? ["PUT", `glossaries/${editing.id}`] : ["POST", "glossaries"];
  await listGlossaries(pair, (await json(method, path, body)).id);
  byId("editor").close();
}

async function remove() {
  if (!confirm(`Delete “${editing.name}”, in all its languages?`)) return;
  await call("DELETE", `glossaries/${editing.id}`);
  await listGlossaries(pair);
  byId("editor").close();
  byId("glossary").focus();
}

byId("glossary").onchange = () => (byId("edit").disabled = !byId("glossary").value);
byId("edit").onclick = telling("problem", () => openEditor(byId("glossary").value));
byId("new").onclick = telling("problem", () => openEditor());
byId("editor-form").onsubmit = telling("editor-problem", save);
byId("delete").onclick = telling("editor-problem", remove);
byId("import").onclick = () => byId("term-file").click();
byId("term-file").onchange = telling("editor-problem", importFile);
byId("close").onclick = () => byId("editor").close();
