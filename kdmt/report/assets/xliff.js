// The report's corrections, written into the XLIFF file that it carries.

import { correctionOf } from "./corrections.js";

// What XML cannot hold, such as a control character that was pasted.
const NOT_XML = /[^\t\n\r\x20-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

// For a code that is not one end of a whole pair.
const ELEMENTS = { single: "x", open: "bx", close: "ex" };

function fillTarget(target, source, runs) {
  const parents = [target];
  const codes = [source, target].flatMap((side) => [...side.querySelectorAll("g, x, bx, ex")]);
  target.replaceChildren();
  for (const run of runs) {
    if (!run.kind) {
      parents.at(-1).append(run.replace(NOT_XML, " "));
      continue;
    }
    const isPair = run.kind !== "single" && runs.some((one) => one.id === run.id && one.kind !== run.kind);
    const name = isPair ? "g" : ELEMENTS[run.kind];
    if (isPair && run.kind === "close") {
      parents.pop();
      continue;
    }
    const code = parents.at(-1).appendChild(target.ownerDocument.createElementNS(target.namespaceURI, name));
    const model = codes.find((one) => one.id === String(run.id));
    for (const { name: key, value } of name === "ex" ? [model.attributes.id] : model.attributes) code.setAttribute(key, value);
    if (isPair) parents.push(code);
  }
}

// `skeleton` has one unit for each segment, in their order.
export function correctedXliff(skeleton, segments) {
  const file = new DOMParser().parseFromString(skeleton, "application/xml");
  [...file.getElementsByTagName("trans-unit")].forEach((unit, number) => {
    const segment = segments[number];
    if (!segment.touched) return;
    const { runs, confirmed } = correctionOf(segment);
    const child = (name) => [...unit.children].find((one) => one.localName === name);
    const target = child("target");
    fillTarget(target, child("source"), runs);
    target.setAttribute("state", confirmed || segment.unverified ? "translated" : "needs-review-translation");
    target.removeAttribute("state-qualifier");
    // The findings were about the draft.
    if (segment.unverified) for (const note of unit.querySelectorAll("note")) note.remove();
  });
  return new XMLSerializer().serializeToString(file);
}
