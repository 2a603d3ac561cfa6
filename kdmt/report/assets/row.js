// One segment: its source, its translation in an editor, its findings and its buttons.

import { correctionOf } from "./corrections.js";
import { conceptName, drawDetails } from "./details.js";
import { button, element, redraw } from "./dom.js";
import { insert, insertTag, makeField } from "./editor.js";
import { plainText, scriptedText, Tags } from "./tags.js";

export const SETTLE_MILLISECONDS = 300; // for what need not follow each keystroke

export function describeTerm(term) {
  const name = `${term.term} → ${term.accepted.join(", ")}`;
  return [name, conceptName(term) && `Concept: ${term.concept}`, term.reason].filter(Boolean).join("\n");
}

// `side` is "source" or "target".
function marksOf(segment, side) {
  return [
    ...segment.terms.map((term) => [term[side], "term", describeTerm(term)]),
    ...segment.findings.map((finding) => [finding[side], finding.severity, finding.message]),
  ].filter(([span]) => span);
}

// Until an edit is verified, the marks before and behind it stay with their words.
function carriedOver(marks, verified, text) {
  const [old, now] = [[...verified], [...text]];
  const [least, growth] = [Math.min(old.length, now.length), now.length - old.length];
  let [head, tail] = [0, 0];
  while (head < least && old[head] === now[head]) head++;
  while (tail < least - head && old.at(-1 - tail) === now.at(-1 - tail)) tail++;
  return marks.flatMap(([[start, end], ...rest]) => {
    if (end <= head) return [[[start, end], ...rest]];
    return start >= old.length - tail ? [[[start + growth, end + growth], ...rest]] : [];
  });
}

// The verifier quotes the plain text, in which 10⁶ is 106.
function messageOf(segment, finding) {
  const sides = [[finding.source, segment.source_runs], [finding.target, segment.target_runs]];
  return sides.filter(([span]) => span).reduce((message, [span, runs]) => {
    const quoted = (text) => `“${[...text].slice(...span).join("")}”`;
    return message.replace(quoted(plainText(runs)), () => quoted(scriptedText(runs)));
  }, finding.message);
}

function badgesOf(segment) {
  const { match, confidence } = segment;
  const near = match && `${Math.min(Math.round(100 * match.score), 99)}% match`;
  if (segment.draft_runs) return [segment.unverified ? "edited, not verified" : "edited"];
  return [
    match && (match.score === 1 ? "exact match" : near),
    segment.repaired && "repaired",
    confidence !== null && `confidence ${Math.round(100 * confidence)}%`,
  ];
}

export class Row {
  #asked = {};

  // A row for print has no editor.
  constructor(segment, review, isPrinted) {
    Object.assign(this, { segment, review, tags: new Tags(segment) });
    const { facts, host, files } = review;
    const place = files.length > 1 ? `${segment.file}, ${segment.place}` : segment.place;
    const side = (name) => element("p", { className: name, lang: facts[`${name}_language`], dir: "auto" });
    [this.source, this.target] = [side("source"), side("target")];
    this.badges = element("span", { className: "badges" });
    this.findings = element("ul", { className: "findings" });
    const head = element("div", { className: "head" },
      element("span", { className: "place" }, element("b", {}, `${segment.number + 1}`), element("span", {}, place)),
      this.badges);
    const editor = element("div", { className: isPrinted ? "" : "editor" }, this.target);
    const sides = element("div", { className: "sides" }, this.source, editor);
    this.node = element("article", { tabIndex: -1, ariaLabel: place }, head, sides, this.findings);
    if (!isPrinted) {
      const properties = { lang: facts.target_language, ariaLabel: `Translation of segment ${segment.number + 1}` };
      this.field = makeField(this.tags, properties, (runs) => this.#change({ runs, confirmed: false }));
      this.fill(correctionOf(segment).runs);
      this.target.ariaHidden = "true";
      editor.append(this.field);
      this.detailsButton = button("Details", () => this.toggleDetails(), { ariaExpanded: "false", className: "more" });
      // The second of a double click must not take it back.
      const toggle = (event) => event.detail < 2 && this.confirm(!correctionOf(segment).confirmed);
      this.confirmButton = button("", toggle, { className: "confirm" });
      // Pressing a button would end the selection that it is about.
      const keepSelection = { className: "add-term", onmousedown: (event) => event.preventDefault() };
      const addTerm = host.addTerm && button("Add term", () => this.addTerm(), keepSelection);
      head.append(element("span", { className: "actions" }, addTerm, this.detailsButton, this.confirmButton));
    }
    this.draw();
  }

  fill(runs) {
    this.field.value = this.tags.write(runs);
  }

  draw(hasNewFacts = true) {
    const { segment, tags, field } = this;
    const correction = correctionOf(segment);
    // The field is never set again: the server trims a text, which must not happen while typing.
    const runs = field ? tags.read(field.value) : correction.runs;
    const text = plainText(runs);
    const marks = carriedOver(marksOf(segment, "target"), segment.translation, text.trimEnd());
    this.target.replaceChildren(...tags.draw(runs, marks));
    if (hasNewFacts) redraw(this.source, tags.draw(segment.source_runs, marksOf(segment, "source")));
    const badges = [...badgesOf(segment), !field && correction.confirmed && "confirmed"];
    this.badges.replaceChildren(...badges.filter(Boolean).map((label) => element("span", {}, label)));
    redraw(this.findings, this.#drawFindings(runs));
    for (const name of ["error", "warning"]) this.node.classList.toggle(name, segment.findings[0]?.severity === name);
    this.node.classList.toggle("confirmed", correction.confirmed);
    if (!field) return;
    const label = correction.confirmed ? "✓ Confirmed" : "Confirm";
    if (this.confirmButton.textContent !== label) this.confirmButton.textContent = label;
    this.confirmButton.ariaPressed = String(correction.confirmed);
    if (!hasNewFacts || !this.details) return;
    clearTimeout(this.redrawing);
    this.redrawing = setTimeout(() => this.details && this.#drawDetails(), SETTLE_MILLISECONDS);
  }

  // Returns whether it could be done.
  confirm(confirmed = true) {
    const runs = this.tags.read(this.field.value);
    if (confirmed && this.tags.fault(runs)) {
      this.review.say(`Not confirmed: ${this.tags.fault(runs)}.`);
      this.findings.animate({ opacity: [0, 1] }, 400);
      return false;
    }
    this.#change({ runs, confirmed });
    return true;
  }

  insertNextTag() {
    const [code] = this.tags.missing(this.tags.read(this.field.value));
    if (code) insertTag(this.field, this.tags, code);
  }

  toggleDetails() {
    this.detailsButton.ariaExpanded = String(!this.details);
    if (!this.details) return this.#drawDetails();
    this.details.remove();
    this.details = undefined;
  }

  // A page has one selection, so that of the source is noted before the translation's replaces it.
  noteSelection() {
    const selection = getSelection();
    if (this.source.contains(selection.anchorNode)) this.selected = String(selection);
  }

  addTerm() {
    const { value, selectionStart, selectionEnd } = this.field;
    this.noteSelection();
    const words = (text) => plainText(this.tags.read(text).filter((run) => typeof run === "string")).trim();
    this.review.host.addTerm?.(words(this.selected ?? ""), words(value.slice(selectionStart, selectionEnd)));
    this.selected = undefined;
  }

  #change(correction) {
    this.review.corrections.change(this.segment, correction);
    this.draw(false);
  }

  #drawDetails() {
    const use = (runs) => {
      this.field.select();
      insert(this.field, this.tags.write(runs));
    };
    const { host, facts } = this.review;
    const old = this.details;
    if (old?.contains(document.activeElement)) return;
    this.details = drawDetails(this.segment, { tags: this.tags, host, facts, use, asked: this.#asked });
    if (old) old.replaceWith(this.details);
    else this.node.append(this.details);
  }

  #drawRival() {
    const { segment, tags, field, review: { corrections } } = this;
    const take = () => {
      this.fill(segment.rival.target_runs);
      corrections.takeRival(segment);
    };
    return [
      element("span", { lang: field.lang }, ...tags.draw(segment.rival.target_runs, [])), " ",
      button("Take it", take, { className: "take" }),
      button("Keep mine", () => corrections.overruleRival(segment), { className: "keep" }),
    ];
  }

  #drawFindings(runs) {
    const { segment, tags, field } = this;
    const line = (className, name, ...content) => element("li", { className }, element("b", {}, name), " ", ...content);
    const found = (className) => (finding) =>
      line(`${finding.severity} ${className}`, `${finding.severity}: ${finding.kind}`, messageOf(segment, finding));
    const [fault, missing] = [tags.fault(runs), field ? tags.missing(runs) : []];
    const keepCaret = { className: "tag", onmousedown: (event) => event.preventDefault() };
    const offer = (code) => button(tags.name(code), () => insertTag(field, tags, code), { ...keepCaret, title: code.label });
    const before = (segment.unverified ?? []).map((one) => ({ ...one, message: `${one.message} (before your edit)` }));
    return [
      segment.failure && line("error", "Not saved yet.", segment.failure),
      field && segment.rival && line("rival", "The other text:", ...this.#drawRival()),
      fault && line("error", "error: markup", fault),
      ...segment.findings.filter(({ kind }) => kind !== "markup" || !(fault || segment.unsaved)).map(found(segment.failure ? "outdated" : "")),
      ...before.map(found("outdated")),
      missing.length && line("missing", "Tags to insert:", ...missing.map(offer)),
    ].filter(Boolean);
  }
}
