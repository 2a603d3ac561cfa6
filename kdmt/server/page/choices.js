// The chosen languages, glossary and address, which outlast a reload and follow other users' changes.

import { byId, counted, redraw } from "../report/dom.js";
import { local } from "../report/storage.js";
import { json } from "./api.js";
import { tell } from "./problems.js";

export let about;
let glossaries = [];
let wanted = local.get("glossary") ?? "";
let asked = 0;

const base = (tag) => tag.split("-")[0];
const pairName = ({ source, target }) => `${source}:${target}`;
export const chosenPair = () => about.pairs[byId("pair").selectedIndex];
export const isFor = (pair) => (one) => one.source === base(pair.source) && one.target === base(pair.target);
export const glossaryWith = (id) => glossaries.find((one) => one.id === id);
export const chosenGlossary = () => glossaryWith(wanted);

// The ids to translate with. A glossary without these languages is listed, so that it can get them.
export const chosenGlossaries = () => (chosenGlossary()?.pairs.some(isFor(chosenPair())) ? [wanted] : []);

export const chosenFormality = () => (chosenPair().formality && byId("formality").value ? [byId("formality").value] : []);

export function chooseGlossary(id) {
  local.set("glossary", (wanted = id));
  byId("edit").disabled = !id;
}

function drawGlossaries() {
  const size = (one) => counted(one.pairs.find(isFor(chosenPair()))?.terms ?? 0, "term");
  const options = [
    new Option("Server’s default", ""),
    ...glossaries.map((one) => new Option(`${one.name} (${size(one)})`, one.id)),
  ];
  byId("formality").disabled = !chosenPair().formality;
  const select = byId("glossary");
  redraw(select, options);
  if (select.value !== wanted) select.value = wanted;
  byId("edit").disabled = !wanted;
}

// Returns whether the chosen glossary is still there.
export async function listGlossaries(choose) {
  const turn = ++asked;
  const found = await json("GET", "glossaries");
  if (choose !== undefined) chooseGlossary(choose);
  else if (turn !== asked) return true;
  glossaries = found;
  const isGone = wanted && !chosenGlossary();
  if (isGone) {
    tell("The glossary that you had chosen was deleted. Choose another, or translate without it.");
    chooseGlossary("");
  }
  drawGlossaries();
  return !isGone;
}

export async function offerChoices() {
  about = await json("GET", "about");
  const label = ({ name, source, target }) =>
    (source + target).includes("-") ? `${name} (${source}, ${target})` : name;
  const option = (pair) => new Option(label(pair), pairName(pair), false, pairName(pair) === local.get("pair"));
  byId("pair").replaceChildren(...about.pairs.map(option));
  byId("pair").onchange = () => {
    local.set("pair", byId("pair").value);
    drawGlossaries();
  };
  byId("formality").value = local.get("formality") ?? "";
  byId("formality").onchange = () => local.set("formality", byId("formality").value);
  byId("glossary").onchange = () => chooseGlossary(byId("glossary").value);
  await listGlossaries();
}
