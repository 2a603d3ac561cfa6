// What lies behind a segment: other translations to pick, its terms, and its alignment.

import { drawAlignment } from "./alignment.js";
import { correctionOf } from "./corrections.js";
import { button, element } from "./dom.js";
import { scriptedText } from "./tags.js";

const PIECES = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|\d+(?:[.,]\d+)*|[\p{L}\p{M}]+|\s+|./gsu;
const LONGEST_COMPARED = 600; // pieces; the table grows with the square

const remark = (text) => element("p", { className: "note" }, text);
const scroller = (...content) => element("div", { className: "scroll", tabIndex: 0 }, ...content);
// A concept without an id of its own was only numbered by the glossary's reader.
export const conceptName = (term) => (/^#\d+(-\d+)?$/.test(term.concept) ? "" : term.concept);

// The old text, with what the new one drops and adds: their longest common subsequence.
// `shown` is the new text with its powers raised.
function differences(old, now, shown) {
  const [a, b] = [old, now].map((text) => text.match(PIECES) ?? []);
  const raised = [...now.matchAll(PIECES)].map((found) => shown.slice(found.index, found.index + found[0].length));
  if (Math.max(a.length, b.length) > LONGEST_COMPARED) return [old];
  const common = [...a, ""].map(() => new Uint16Array(b.length + 1));
  for (let i = a.length - 1; i >= 0; i--) {
    for (let j = b.length - 1; j >= 0; j--) {
      common[i][j] = a[i] === b[j] ? common[i + 1][j + 1] + 1 : Math.max(common[i + 1][j], common[i][j + 1]);
    }
  }
  const parts = [];
  const add = (name, text) => (parts.at(-1)?.[0] === name ? (parts.at(-1)[1] += text) : parts.push([name, text]));
  for (let i = 0, j = 0; i < a.length || j < b.length;) {
    if (a[i] === b[j]) add("span", raised[j++]), i++;
    else if (j === b.length || (i < a.length && common[i + 1][j] >= common[i][j + 1])) add("del", a[i++]);
    else add("ins", raised[j++]);
  }
  return parts.map(([name, text]) => element(name, {}, text));
}

function drawTable(header, rows) {
  const used = header.map((_, column) => rows.some((cells) => cells[column]));
  const row = (cell, texts) =>
    element("tr", {}, ...texts.map((text, column) => used[column] && element(cell, {}, text)));
  return scroller(element("table", {}, row("th", header), ...rows.map((texts) => row("td", texts))));
}

function drawTerms(segment) {
  const rows = segment.terms.map((term) => [
    term.term,
    segment.unverified ? "" : term.used ?? "(missing)",
    term.accepted.join(", "),
    [conceptName(term), term.type, term.definition].filter(Boolean).join(" · "),
    term.reason,
  ]);
  return drawTable(["Term", "Used", "Accepted", "Concept", "Reason"], rows);
}

// `use` puts runs into the editor. The host's answers are kept in `asked`, which the row owns.
export function drawDetails(segment, { tags, host, facts, use, asked }) {
  const details = element("div", { className: "details" });
  const section = (title, ...content) => details.append(element("h3", {}, title), ...content);
  const choice = (runs, label) => element("div", { className: "choice" },
    element("p", { dir: "auto", lang: facts.target_language }, ...tags.draw(runs)),
    button("Use", () => use(runs), { ariaLabel: `Use ${label}` }));
  const failed = (frame, name) => (error) => {
    delete asked[name];
    frame.replaceChildren(remark(error.message));
  };

  const [{ match }, source] = [segment, scriptedText(segment.source_runs)];
  if (match) {
    const changes = element("p", { dir: "auto" }, ...differences(match.source, segment.source, source));
    const target = choice(match.runs ?? [match.target], "the memory’s translation");
    section("Translation memory", element("div", { className: "sides" }, changes, target));
  }
  if (segment.draft_runs) section("Before your edit", choice(segment.draft_runs, "the first translation"));
  if (host.alternatives || segment.alternatives.length) {
    const frame = element("div", { className: "alternatives" }, remark("Asking the model…"));
    section("Alternatives", frame);
    (asked.alternatives ??= Promise.resolve(host.alternatives?.(segment) ?? segment.alternatives)).then((all) => {
      const shown = [correctionOf(segment).runs, segment.draft_runs ?? []].map((runs) => tags.write(runs));
      const others = all.map((one) => [one].flat()).filter((runs) => !shown.includes(tags.write(runs)));
      const choices = others.map((runs, index) => choice(runs, `alternative ${index + 1}`));
      frame.replaceChildren(...(choices.length ? choices : [remark("The model has no other that is as sound.")]));
    }, failed(frame, "alternatives"));
  }
  if (segment.terms.length) section("Terms", drawTerms(segment));
  if (segment.passed_over.length) {
    const rows = segment.passed_over.map((term) => [term.term, term.accepted.join(", "), term.reason]);
    section("Entries passed over", drawTable(["Term", "Listed translation", "Why"], rows));
  }
  if (!segment.links) {
    section("Alignment", remark("No words are linked in this segment."));
    return details;
  }
  const frame = scroller();
  const guesses = facts.model && !segment.draft_runs ? " Grey: the model's attention." : "";
  section("Alignment", frame, remark(`Blue: verified terms, numbers and protected text. Red: in doubt.${guesses}`));
  // An edit may come before the links do.
  const drawn = { findings: segment.findings, source, translation: scriptedText(segment.target_runs) };
  host.links(segment).then((links) => frame.append(drawAlignment(drawn, links)), failed(frame));
  return details;
}
