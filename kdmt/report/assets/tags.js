// A text with inline codes is a list of runs: strings and codes. The editor shows a code as a
// tag, such as ‹b›, so that a plain text field with its own undo and input methods can hold it.

import { element } from "./dom.js";

const SHORT_NAMES = {
  bold: "b", italic: "i", underline: "u", strikethrough: "s", superscript: "sup", subscript: "sub", format: "f",
};
const SCRIPTED = { sup: "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻", sub: "₀₁₂₃₄₅₆₇₈₉₊₋₋" };
const UNSCRIPTED = "0123456789+-−";
const BRACKETS = ["‹›", "⟦⟧", "⟪⟫"];
const LONGEST_TAG = 40;

const isCode = (run) => typeof run !== "string";
const codeKey = (code) => `${code.id} ${code.kind}`;
export const plainText = (runs) => runs.map((run) => (isCode(run) ? run.text : run)).join("");

// "sup" or "sub", if one of these codes raises or lowers its text.
const scriptOf = (codes) => /su[pb](?=(?:er)?script)/.exec(codes.map((code) => code.label).join())?.[0];

function shortName({ kind, label, text }) {
  if (kind !== "single") return label.split(", ").map((one) => SHORT_NAMES[one] ?? one).join("+") || "tag";
  const shown = [...(text.replace(/[\s\ufffc]+/g, " ").trim() || label)];
  return shown.slice(0, LONGEST_TAG).join("") + (shown.length > LONGEST_TAG ? "…" : "");
}

// A tag has its number only if another is like it: beside a dose, a stray figure misleads.
function tagName(code, all) {
  const isUnique = all.every((other) => other.id === code.id || shortName(other) !== shortName(code));
  return `${code.kind === "close" ? "/" : ""}${shortName(code)}${isUnique ? "" : `#${code.id}`}`;
}

// Each run, with the pairs that are open around it.
function* nested(runs) {
  let open = [];
  for (const run of runs) {
    yield [run, open];
    if (run.kind === "open") open = [...open, run];
    if (run.kind === "close") open = open.filter((code) => code.id !== run.id);
  }
}

// The plain text for where no markup can be shown, with 10⁶ and not 106. Its offsets hold.
export function scriptedText(runs) {
  return [...nested(runs)].map(([run, open]) => {
    const figures = SCRIPTED[scriptOf(open)];
    const text = plainText([run]);
    return figures ? text.replace(/[\d+−-]/g, (sign) => figures[UNSCRIPTED.indexOf(sign)]) : text;
  }).join("");
}

// The tags of one segment.
export class Tags {
  constructor(segment) {
    // A person may have moved codes between sentences, or have added some to a checked translation.
    const runs = [...segment.source_runs, ...(segment.draft_runs ?? segment.target_runs)];
    const all = runs.filter(isCode).filter((code, at, codes) => at === codes.findIndex((one) => codeKey(one) === codeKey(code)));
    this.codes = all.filter((code) => !segment.lent?.includes(codeKey(code)));
    const texts = segment.source + segment.translation;
    const names = all.map((code) => tagName(code, all));
    const [left, right] = BRACKETS.find(([a, b]) => !names.some((name) => texts.includes(a + name + b))) ?? BRACKETS[0];
    this.names = new Map(all.map((code, index) => [codeKey(code), left + names[index] + right]));
    const escaped = this.codes.map((code) => this.name(code).replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
    this.pattern = new RegExp(`(${escaped.join("|") || "(?!)"})`, "g");
  }

  name(code) {
    return this.names.get(codeKey(code));
  }

  write(runs) {
    return runs.map((run) => (isCode(run) ? this.name(run) : run)).join("");
  }

  read(text) {
    const code = (name) => this.codes.find((one) => this.name(one) === name);
    return text.split(this.pattern).map((part, index) => (index % 2 ? code(part) : part)).filter(Boolean);
  }

  // The start and end of each tag in an editor's text.
  places(text) {
    return [...text.matchAll(this.pattern)].map((found) => [found.index, found.index + found[0].length]);
  }

  missing(runs) {
    const used = new Set(runs.filter(isCode).map(codeKey));
    return this.codes.filter((code) => !used.has(codeKey(code)));
  }

  // Why these codes could not be written into the document, if they could not.
  fault(runs) {
    const used = runs.filter(isCode);
    const isLone = (code) => this.codes.filter((one) => one.id === code.id).length === 1;
    for (const code of this.codes) {
      const count = used.filter((one) => codeKey(one) === codeKey(code)).length;
      if (!count && !code.optional) return `${this.name(code)} is missing`;
      if (count > 1 && (!code.optional || isLone(code))) return `${this.name(code)} is there ${count} times`;
    }
    const opened = this.codes.filter((code) => code.kind === "close" && isLone(code)).reverse();
    for (const code of used) {
      if (code.kind === "open") opened.push(code);
      else if (code.kind === "close" && opened.pop()?.id !== code.id) return `${this.name(code)} is out of order`;
    }
    const unclosed = opened.find((code) => !isLone(code));
    return unclosed && `${this.name(unclosed)} does not end`;
  }

  // Nodes for runs. A mark is [[start, end], class, title], in code points of the plain text.
  draw(runs, marks = []) {
    const nodes = [];
    let at = 0;
    const marked = (start, end, content) => {
      const here = marks.filter(([span]) => span[0] < end && start < span[1]);
      const [className, title] = [here.map((mark) => mark[1]).join(" "), here.map((mark) => mark[2]).join("\n")];
      return here.length && start < end ? element("mark", { className, title }, content) : content;
    };
    for (const [run, open] of nested(runs)) {
      const letters = [...(isCode(run) ? run.text : run)];
      const end = at + letters.length;
      if (isCode(run)) {
        const className = /^su(per|b)script$/.test(run.label) && run.kind !== "single" ? "tag script" : "tag";
        nodes.push(marked(at, end, element("span", { className, title: run.label }, this.name(run))));
      } else {
        const script = scriptOf(open);
        const inner = marks.flatMap(([span]) => span).filter((cut) => at < cut && cut < end);
        const cuts = [...new Set([at, ...inner, end])].sort((a, b) => a - b);
        const parts = cuts.slice(1).map((cut, n) => marked(cuts[n], cut, letters.slice(cuts[n] - at, cut - at).join("")));
        nodes.push(...(script ? [element(script, {}, ...parts)] : parts));
      }
      at = end;
    }
    return nodes;
  }
}
