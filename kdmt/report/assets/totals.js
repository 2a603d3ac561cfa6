// The figures above the list, which follow the corrections.

import { correctionOf } from "./corrections.js";
import { counted, element, figure } from "./dom.js";

const BAND_NAMES = { exact: "in exact matches", repetition: "in repetitions", new: "new" };

export function drawTotals(segments) {
  const findings = segments.flatMap((segment) => segment.findings);
  const terms = segments.flatMap((segment) => (segment.unverified ? [] : segment.terms));
  const total = (number, name, className = "") => element("li", { className }, element("b", {}, number), ` ${name}`);
  const share = (some, all) => `${figure(some.length)} of ${figure(all.length)}`;
  const severity = (name) => {
    const count = findings.filter((finding) => finding.severity === name).length;
    return total(figure(count), count === 1 ? name : `${name}s`, count ? name : "");
  };
  const unverified = segments.filter((segment) => segment.unverified).length;
  return [
    total(share(segments.filter((segment) => correctionOf(segment).confirmed), segments), "segments confirmed"),
    severity("error"),
    severity("warning"),
    terms.length && total(share(terms.filter((term) => term.target), terms), "terms in place"),
    unverified && total(figure(unverified), "edited, not verified"),
  ].filter(Boolean);
}

export function describeWords({ words, bands }) {
  const parts = Object.entries(bands).filter(([, band]) => band.words).map(([name, band]) =>
    `${figure(band.words)} ${BAND_NAMES[name] ?? `in matches of ${name.replace("-", "–")}%`}`);
  return bands.new.words === words ? counted(words, "word") : `${counted(words, "word")}: ${parts.join(", ")}`;
}
