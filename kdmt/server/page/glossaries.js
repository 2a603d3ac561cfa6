// Picking a glossary, and editing its terms for the chosen languages.

import { byId, call, json, telling } from "./api.js";
import { counted } from "./review.js";

const base = (tag) => tag.split("-")[0];
let pair, glossaries = [], editing;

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

function asEntries(text) {
  return text.split("\n").flatMap((line, index) => {
    if (!line.trim()) return [];
    const parts = line.includes("\t") ? line.trim().split("\t") : line.split(/=(.*)/, 2);
    const [source, target] = parts.map((part) => part.trim());
    if (source && target && parts.length === 2) return [{ source, target: [target] }];
    throw new Error(`Line ${index + 1}: write it as “term = translation”.`);
  });
}

async function openEditor(id) {
  editing = id ? await json("GET", `glossaries/${id}`) : { name: "", dictionaries: [] };
  byId("editor-title").textContent = `${id ? "Edit" : "New"} glossary, ${pair.name}`;
  byId("name").value = editing.name;
  byId("entries").value = asLines(editing.dictionaries.find(isOurs)?.entries ?? []);
  byId("editor-problem").textContent = "";
  byId("delete").hidden = !id;
  byId("editor").showModal();
}

async function save() {
  const ours = { source: pair.source, target: pair.target, entries: asEntries(byId("entries").value) };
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
byId("close").onclick = () => byId("editor").close();
