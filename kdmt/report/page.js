// The list of segments. Users' text enters the page as text nodes only.

const PAGE_SIZE = 100;
const byId = (id) => document.getElementById(id);
const facts = JSON.parse(byId("facts").textContent);
const segments = facts.segments;
const files = [...new Set(segments.map((segment) => segment.file))];
const figure = (number) => number.toLocaleString("en");
let chosen = [];
let page = 0;
let links;

function element(name, properties, ...children) {
  const node = Object.assign(document.createElement(name), properties);
  node.append(...children.filter(Boolean));
  return node;
}

async function unpackLinks() {
  const bytes = Uint8Array.from(atob(byId("links").textContent), (c) => c.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream).json();
}

// One side of a segment, with its terms and findings marked. `side` is "source" or "target".
function markedText(segment, side, text) {
  const marks = [
    ...segment.terms.map((term) => [term[side], "term", describeTerm(term)]),
    ...segment.findings.map((finding) => [finding[side], finding.severity, finding.message]),
  ].filter(([span]) => span);
  // Offsets count code points, and JavaScript's strings count UTF-16 units.
  const characters = Array.from(text);
  const cuts = [...new Set([0, characters.length, ...marks.flatMap(([span]) => span)])];
  cuts.sort((a, b) => a - b);
  const paragraph = element("p", { className: side, lang: facts[`${side}_language`], dir: "auto" });
  cuts.slice(1).forEach((end, index) => {
    const part = characters.slice(cuts[index], end).join("");
    const here = marks.filter(([span]) => span[0] < end && end <= span[1]);
    const className = here.map((mark) => mark[1]).join(" ");
    const title = here.map((mark) => mark[2]).join("\n");
    paragraph.append(here.length ? element("mark", { className, title }, part) : part);
  });
  return paragraph;
}

function describeTerm(term) {
  const name = `${term.term} → ${term.accepted.join(", ")}`;
  return [name, term.concept && `Concept: ${term.concept}`, term.reason].filter(Boolean).join("\n");
}

function drawSegment(segment) {
  const place = files.length > 1 ? `${segment.file}, ${segment.place}` : segment.place;
  const confidence = segment.confidence !== null && `confidence ${Math.round(100 * segment.confidence)}%`;
  const score = segment.match && (segment.match.score === 1
    ? "exact match, reused" : `${Math.min(Math.round(100 * segment.match.score), 99)}% match`);
  const button = element("button", { type: "button", ariaExpanded: "false" }, "Details");
  const findings = segment.findings.map(({ severity, kind, message }) =>
    element("li", { className: severity }, element("b", {}, `${severity}: ${kind}`), ` ${message}`));
  const row = element(
    "article",
    { className: segment.findings[0]?.severity ?? "", tabIndex: -1, ariaLabel: place },
    element("div", { className: "place" },
      element("span", {}, place), score && element("span", {}, score),
      confidence && element("span", {}, confidence), button),
    element("div", { className: "sides" },
      markedText(segment, "source", segment.source),
      markedText(segment, "target", segment.translation)),
    findings.length && element("ul", { className: "findings" }, ...findings),
  );
  button.onclick = () => {
    const open = row.querySelector(".details");
    button.ariaExpanded = String(!open);
    if (open) open.remove();
    else row.append(drawDetails(segment));
  };
  row.querySelector(".sides").onclick = () => getSelection().isCollapsed && button.click();
  return row;
}

function drawDetails(segment) {
  const details = element("div", { className: "details" });
  const section = (title, ...content) => details.append(element("h2", {}, title), ...content);
  const note = (text) => element("p", { className: "note" }, text);
  const scroller = (...content) => element("div", { className: "scroll", tabIndex: 0 }, ...content);
  if (segment.terms.length) section("Terms", scroller(drawTerms(segment.terms)));
  if (segment.passed_over.length) {
    const rows = segment.passed_over.map((term) => [term.term, term.accepted.join(", "), term.reason]);
    section("Entries passed over", scroller(drawTable(["Term", "Listed translation", "Why"], rows)));
  }
  if (segment.match) {
    const sides = [segment.match.source, segment.match.target];
    section("Translation memory",
      element("div", { className: "sides" }, ...sides.map((text) => element("p", { dir: "auto" }, text))));
  }
  if (segment.alternatives.length) {
    section("Alternatives", ...segment.alternatives.map((text) => element("p", { dir: "auto" }, text)));
  }
  if (!segment.links) {
    section("Alignment", note("No words are linked in this segment."));
    return details;
  }
  const frame = scroller();
  const guesses = facts.model ? " Grey: the model's attention." : "";
  section("Alignment", frame, note(`Blue: verified terms, numbers and protected text.${guesses}`));
  (links ??= unpackLinks()).then((all) => frame.append(drawAlignment(segment, all[segment.number])));
  return details;
}

function drawTable(header, rows) {
  const row = (cell, texts) => element("tr", {}, ...texts.map((text) => element(cell, {}, text)));
  return element("table", {}, row("th", header), ...rows.map((texts) => row("td", texts)));
}

function drawTerms(terms) {
  const rows = terms.map((term) => [
    term.term,
    term.used ?? "(missing)",
    term.accepted.join(", "),
    [term.concept, term.type, term.definition].filter(Boolean).join(" · "),
    term.reason,
  ]);
  return drawTable(["Term", "Used", "Accepted", "Concept", "Reason"], rows);
}

const SHOWN = {
  all: () => true,
  findings: (segment) => segment.findings.length > 0,
  errors: (segment) => segment.errors > 0,
  terms: (segment) => segment.terms.length > 0,
  passed: (segment) => segment.passed_over.length > 0,
  clean: (segment) => segment.findings.length === 0,
};

function searchText(segment) {
  const terms = segment.terms.map(describeTerm);
  return [segment.source, segment.translation, segment.place, ...terms].join("\n").toLowerCase();
}

function applyFilters() {
  const [search, show, kind, file, order] =
    ["search", "show", "kind", "file", "order"].map((id) => byId(id).value);
  const wanted = search.trim().toLowerCase();
  chosen = segments.filter((segment) =>
    SHOWN[show](segment) &&
    (!kind || segment.findings.some((finding) => finding.kind === kind)) &&
    (!file || segment.file === file) &&
    (!wanted || (segment.searchText ??= searchText(segment)).includes(wanted)));
  if (order === "doubt") {
    chosen.sort((a, b) =>
      b.errors - a.errors ||
      b.findings.length - a.findings.length ||
      (a.confidence ?? 1) - (b.confidence ?? 1));
  }
  byId("count").textContent = `${figure(chosen.length)} of ${figure(segments.length)} segments`;
  showPage(0);
}

function showPage(number) {
  const count = Math.ceil(chosen.length / PAGE_SIZE);
  page = number;
  const rows = chosen.slice(page * PAGE_SIZE, (page + 1) * PAGE_SIZE).map(drawSegment);
  byId("segments").replaceChildren(...(rows.length ? rows : ["No segment to show."]));
  byId("pages").hidden = count < 2;
  byId("page").textContent = `Page ${page + 1} of ${count}`;
  byId("previous").disabled = page === 0;
  byId("next").disabled = page + 1 >= count;
}

function turnPage(step) {
  showPage(page + step);
  byId("segments").firstElementChild.focus();
}

function moveFocus(step) {
  const rows = [...byId("segments").children];
  const at = rows.indexOf(document.activeElement.closest("article"));
  const next = at < 0 ? rows[0] : rows[at + step];
  if (next) next.focus();
  else if (!byId(step > 0 ? "next" : "previous").disabled) {
    turnPage(step);
    if (step < 0) byId("segments").lastElementChild.focus();
  }
}

function onKey(event) {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || target.matches("select")) return;
  const onRow = target.matches("article");
  if (target.matches("input")) {
    if (key !== "Enter") return;
    moveFocus(1);
  } else if (key === "j" || (onRow && key === "ArrowDown")) moveFocus(1);
  else if (key === "k" || (onRow && key === "ArrowUp")) moveFocus(-1);
  else if (key === "Enter" && onRow) target.querySelector("button").click();
  else if (key === "/") byId("search").select(), byId("search").focus();
  else return;
  event.preventDefault();
}

function drawHeader() {
  const { summary, source_language, target_language, model } = facts;
  byId("about").textContent = [
    files.length === 1 ? files[0] : `${files.length} files`,
    `${source_language} → ${target_language}`,
    model ? `translated by ${model}` : "checked without a model",
  ].join(" · ");
  const total = (count, name, className = "") => element(
    "li", { className: count ? className : "" },
    element("b", {}, figure(count)), ` ${name}${count === 1 ? "" : "s"}`);
  byId("totals").append(
    total(summary.segments, "segment"),
    total(summary.errors, "error", "error"),
    total(summary.warnings, "warning", "warning"),
  );
  if (summary.terms) {
    const found = element("b", {}, `${figure(summary.terms_found)} of ${figure(summary.terms)}`);
    byId("totals").append(element("li", {}, found, " terms in place"));
  }
  for (const [kind, count] of Object.entries(summary.kinds)) {
    byId("kind").append(new Option(`${kind} (${figure(count)})`, kind));
  }
  for (const file of files) byId("file").append(new Option(file, file));
  byId("file").parentElement.hidden = files.length < 2;
}

segments.forEach((segment, number) => {
  segment.number = number;
  segment.errors = segment.findings.filter((finding) => finding.severity === "error").length;
  segment.terms = segment.terms.map((use) => ({ ...facts.entries[use.entry], ...use }));
});
byId("filters").oninput = applyFilters;
byId("previous").onclick = () => turnPage(-1);
byId("next").onclick = () => turnPage(1);
document.onkeydown = onKey;
drawHeader();
applyFilters();
