// Which segments are listed, and in what order. Each choice says how many it would list.

import { correctionOf } from "./corrections.js";
import { element, figure } from "./dom.js";
import { describeTerm } from "./row.js";

const has = (severity) => (segment) => segment.findings.some((finding) => finding.severity === severity);
const SHOWN = {
  all: ["All segments", () => true],
  findings: ["With findings", (segment) => segment.findings.length > 0],
  errors: ["With errors", has("error")],
  warnings: ["With warnings", has("warning")],
  clean: ["Without findings", (segment) => segment.findings.length === 0],
  open: ["Not confirmed", (segment) => !correctionOf(segment).confirmed],
  confirmed: ["Confirmed", (segment) => correctionOf(segment).confirmed],
  edited: ["Edited", (segment) => Boolean(segment.draft_runs)],
  new: ["No exact match", (segment) => segment.match?.score !== 1],
  repaired: ["Repaired", (segment) => segment.repaired],
  terms: ["With terms", (segment) => segment.terms.length > 0],
  passed: ["With entries passed over", (segment) => segment.passed_over.length > 0],
};
// For each list of choices, those that a segment belongs to.
const FACETS = {
  show: (segment) => Object.keys(SHOWN).filter((name) => SHOWN[name][1](segment)),
  kind: (segment) => ["", ...new Set(segment.findings.map((finding) => finding.kind))],
  file: (segment) => ["", segment.file],
};

const folded = (text) => text.normalize("NFKC").toLowerCase().replace(/\s+/g, " ");

function searchText(segment) {
  const findings = segment.findings.map(({ severity, kind, message }) => `${severity}: ${kind} ${message}`);
  const { source, translation, file, place } = segment;
  return folded([source, translation, `${file}, ${place}`, ...findings, ...segment.terms.map(describeTerm)].join("\0"));
}

function byDoubt(a, b) {
  const errors = (segment) => segment.findings.filter((finding) => finding.severity === "error").length;
  return errors(b) - errors(a) || b.findings.length - a.findings.length || (a.confidence ?? 1) - (b.confidence ?? 1);
}

export class Filters {
  constructor(segments, files, values, changed) {
    this.segments = segments;
    const select = (id, ...options) => element("select", { id }, ...options);
    this.controls = {
      search: element("input", { id: "search", type: "search", placeholder: "Text, finding, file or place", spellcheck: false }),
      show: select("show"),
      kind: select("kind"),
      file: select("in-file"),
      order: select("order", new Option("Doubtful first", "doubt"), new Option("Document order", "document")),
    };
    this.labels = {
      show: new Map(Object.entries(SHOWN).map(([name, [label]]) => [name, label])),
      kind: new Map([["", "Any kind"]]),
      file: new Map([["", "Any file"], ...files.map((file) => [file, file])]),
    };
    this.values = { search: "", show: "all", kind: "", file: "", ...values };
    for (const name of ["search", "order"]) this.controls[name].value = this.values[name];
    const labelled = Object.entries(this.controls).map(([name, control]) => {
      control[name === "search" ? "oninput" : "onchange"] = () => {
        this.values[name] = control.value;
        changed();
      };
      const hidden = name === "file" && files.length < 2;
      return element("label", { className: name, hidden }, name[0].toUpperCase() + name.slice(1), control);
    });
    this.node = element("div", { id: "filters", role: "search" }, ...labelled);
  }

  get description() {
    const { search, show, kind, file } = this.values;
    return [show !== "all" && SHOWN[show][0], kind, file, search && `“${search}”`].filter(Boolean).join(", ");
  }

  // The segments to list. The counts of the choices are brought up to date. After an edit, the
  // list stays as `listed`, so that no segment vanishes while it is worked on.
  apply(listed) {
    const wanted = folded(this.values.search.trim());
    const names = Object.keys(FACETS);
    const counts = Object.fromEntries(names.map((name) => [name, new Map()]));
    const chosen = this.segments.filter((segment) => {
      if (wanted && !(segment.searchText ??= searchText(segment)).includes(wanted)) return false;
      const own = (segment.facets ??= Object.fromEntries(names.map((name) => [name, FACETS[name](segment)])));
      const failed = names.filter((name) => !own[name].includes(this.values[name]));
      for (const name of names.filter((one) => failed.every((other) => other === one))) {
        for (const value of own[name]) counts[name].set(value, (counts[name].get(value) ?? 0) + 1);
      }
      return !failed.length;
    });
    for (const name of names) {
      if (listed) counts[name].set(this.values[name], listed.length);
      this.#drawChoices(name, counts[name]);
    }
    return this.values.order === "doubt" ? chosen.sort(byDoubt) : chosen;
  }

  #drawChoices(name, counts) {
    const [select, labels] = [this.controls[name], this.labels[name]];
    for (const value of [...counts.keys(), this.values[name]]) if (!labels.has(value)) labels.set(value, value);
    [...labels].forEach(([value, label], index) => {
      const option = select[index] ?? select.appendChild(new Option("", value));
      option.text = `${label} (${figure(counts.get(value) ?? 0)})`;
    });
    select.value = this.values[name];
  }
}
