// The report's corrections, written into the XLIFF file that it carries.

import { correctionOf } from "./corrections.js";

// What XML cannot hold, such as a control character that was pasted.
const NOT_XML = /[^\t\n\r\x20-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

function fillTarget(target, source, runs) {
  const parents = [target];
  const codes = [...source.querySelectorAll("g, x, bx, ex")];
  target.replaceChildren();
  for (const run of runs) {
    const model = run.kind && codes.find((code) => code.id === String(run.id));
    if (!model) parents.at(-1).append(run.replace(NOT_XML, " "));
    else if (model.localName !== "g") parents.at(-1).append(model.cloneNode());
    else if (run.kind === "open") parents.push(parents.at(-1).appendChild(model.cloneNode()));
    else parents.pop();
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
