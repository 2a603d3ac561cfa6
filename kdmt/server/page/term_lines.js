// A dictionary as the lines that a user edits: "term = translation", and "term != forbidden".

import { form, json } from "./api.js";
import { refusal } from "./problems.js";

const TYPED = "terms.tsv";

export function asLines({ entries, forbidden = [] }) {
  const line = (term, sign, target) => `${term}${/[=≠]/.test(term) ? `\t${sign}\t` : ` ${sign} `}${target}`;
  const lines = (listed, sign) => listed.flatMap((one) => one.target.map((to) => line(one.source, sign, to)));
  return [...lines(entries, "="), ...lines(forbidden, "!=")];
}

function parse(line, index) {
  if (!line.trim()) return undefined;
  let parts = line.trim().split("\t");
  if (parts.length === 1) parts = line.split(/(\s!=|≠|=)(.*)/, 3);
  else if (parts.length === 2) parts.splice(1, 0, "=");
  const [source, sign, target] = parts.map((part) => part.trim());
  if (source && target && parts.length === 3 && /^(=|!=|≠)$/.test(sign)) {
    return { source, target: [target], forbids: sign !== "=" };
  }
  throw refusal(`Line ${index + 1}: write it as “term = translation”.`);
}

export const readTerms = (file, { source, target }) => json("POST", "glossaries/read", form({ file, source, target }));

// Typed or pasted lines are read as a table is, with their synonyms, notes and fillers.
async function readTyped(rows, pair) {
  const quoted = (cell) => `"${cell.replaceAll('"', '""')}"`;
  const table = rows.map((row) => (row ? [row.source, ...row.target].map(quoted).join("\t") : ""));
  const reworded = (text) => text.replace(new RegExp(`^${TYPED}[,:] (left out )?`), "").replace(/^l/, "L");
  const reply = await readTerms(new File([table.join("\n")], TYPED), pair).catch((error) => {
    throw Object.assign(error, { message: reworded(error.message).replace(/^holds no terms; left out l/, "L") });
  });
  if (reply.left_out.length) throw refusal(reply.left_out.map(reworded).join(". "));
  return reply;
}

// `settled` are the lines that the server has read already, and that stay as they are.
export async function asDictionary(lines, settled, pair) {
  const rows = lines.map(parse);
  const isNew = rows.map((row, index) => row && !row.forbids && !settled.has(lines[index]));
  const old = (forbids) => rows
    .filter((row, index) => row?.forbids === forbids && !isNew[index])
    .map(({ source, target }) => ({ source, target }));
  const typed = isNew.some(Boolean)
    ? await readTyped(rows.map((row, index) => isNew[index] && row), pair)
    : { entries: [], forbidden: [], concepts: [] };
  // A term's first translation is its preferred one.
  const first = new Map(rows.map((row, index) => [row?.forbids === false && row.source, index]).reverse());
  const leads = (entry) => isNew[first.get(entry.source)];
  const known = new Set(old(false).map((entry) => entry.source));
  const ahead = new Set(typed.entries.filter((entry) => known.has(entry.source) && leads(entry)));
  return {
    entries: [...ahead, ...old(false), ...typed.entries.filter((entry) => !ahead.has(entry))],
    forbidden: [...old(true), ...typed.forbidden],
    concepts: typed.concepts,
  };
}

// The user's additions and deletions, made to what another user has saved meanwhile.
export function rebased(ours, before, theirs) {
  const [own, old] = [new Set(ours), new Set(before)];
  const now = new Set(theirs);
  return [
    ...ours.filter((line) => now.has(line) || !old.has(line)),
    ...theirs.filter((line) => !own.has(line) && !old.has(line)),
  ];
}
