// Terms and findings, drawn. Users' text enters the page as text nodes only.

export function make(tag, className, ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children);
  return node;
}

export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

// One side of a segment with its marks. `side` is "source" or "target".
export function marked(segment, side, language) {
  // The server counts code points, and so does the spread.
  const letters = [...segment[side === "source" ? "source" : "translation"]];
  const kinds = letters.map(() => "");
  const paint = (span, kind) => span && kinds.fill(kind, ...span);
  for (const term of segment.terms) paint(term[side], "term");
  for (const severity of ["warning", "error"]) {
    for (const one of segment.findings) if (one.severity === severity) paint(one[side], severity);
  }
  const paragraph = Object.assign(make("p", side), { lang: language, dir: "auto" });
  for (let start = 0, end = 1; end <= letters.length; end++) {
    if (kinds[end] === kinds[start]) continue;
    const part = letters.slice(start, end).join("");
    paragraph.append(kinds[start] ? make("mark", kinds[start], part) : part);
    start = end;
  }
  return paragraph;
}

function termTable(terms) {
  const row = (tag, cells) => make("tr", "", ...cells.map((cell) => make(tag, "", cell)));
  const cells = terms.map(({ term, used, accepted }) => {
    const others = accepted.filter((form) => form !== used).join("; ");
    return [term, (used ?? "none") + (others && ` (${used ? "or" : "expected"} ${others})`)];
  });
  const distinct = new Map(cells.map((one) => [one.join("\n"), one]));
  const rows = [...distinct.values()].map((one) => row("td", one));
  return make("table", "", row("th", ["Term", "Translation"]), ...rows);
}

// A file's segment shows both sides. A typed text has its translation above, and lists its terms.
export function article(segment, pair) {
  const severities = segment.findings.map((finding) => finding.severity);
  const node = make("article", ["error", "warning"].find((one) => severities.includes(one)) ?? "");
  const source = marked(segment, "source", pair.source);
  if (segment.place) {
    node.append(make("p", "place", segment.place));
    node.append(make("div", "sides", source, marked(segment, "target", pair.target)));
  } else {
    node.append(source);
  }
  const findings = segment.findings.map(({ severity, kind, message }) =>
    make("li", severity, make("b", "", `${severity}, ${kind}: `), message),
  );
  node.append(make("ul", "findings", ...findings));
  if (!segment.place && segment.terms.length) node.append(termTable(segment.terms));
  return node;
}
