// Adding one term to a glossary, from within a review.

import { byId } from "../report/dom.js";
import { session } from "../report/storage.js";
import { call, json } from "./api.js";
import { chosenGlossary, glossaryWith, listGlossaries } from "./choices.js";
import { singly, telling } from "./problems.js";

const NEW_GLOSSARY = "My terms";
const fields = ["term-source", "term-target"].map(byId);

export function askForTerm(job, source, target, added) {
  const key = `${job.id}:term`;
  const kept = session.get(key) ?? ["", ""];
  const texts = (source || target) && source !== kept[0] ? [source, target] : [kept[0], kept[1] || target];
  fields.forEach((field, index) => (field.value = texts[index]));
  let glossary = job.glossaries.map(glossaryWith).find(Boolean) ?? chosenGlossary();
  byId("term-glossary").textContent = glossary?.name ?? `a new glossary, “${NEW_GLOSSARY}”,`;
  byId("term-problem").textContent = "";
  byId("term-form").oninput = () => session.set(key, fields.map((field) => field.value));
  byId("term-form").onsubmit = telling(singly(async () => {
    glossary ??= await json("POST", "glossaries", { name: NEW_GLOSSARY, dictionaries: [] });
    const [term, translation] = fields.map((field) => field.value);
    await call("POST", `jobs/${job.id}/terms`, { glossary: glossary.id, term, translation });
    session.remove(key);
    byId("term").close();
    await listGlossaries(chosenGlossary()?.id ?? glossary.id);
    await added();
  }));
  byId("term").showModal();
  (fields.find((field) => !field.value) ?? fields[1]).focus();
}

byId("term-close").onclick = () => byId("term").close();
