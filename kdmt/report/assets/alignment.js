// The alignment picture: source words above, translated words below, and a curve for each link.

const WORDS = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|[^\s\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]+/gu;
const WHOLESALE = ["omission", "invention", "untranslated", "repetition"];
const HEIGHT = 150;
const WORD_GAP = 12;
const ruler = document.createElement("canvas").getContext("2d");
ruler.font = "14px system-ui, sans-serif";

function svg(name, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, value);
  node.append(...children);
  return node;
}

// The words in a row, and the word that each code point belongs to. A space counts to the next.
function layOut(text) {
  const words = [];
  const owners = [];
  let width = 0;
  let end = 0;
  for (const found of text.matchAll(WORDS)) {
    const size = ruler.measureText(found[0]).width + WORD_GAP;
    const word = { text: found[0], centre: width + size / 2, curves: new Map() };
    const start = end;
    end = found.index + found[0].length;
    for (const _ of text.slice(start, end)) owners.push(word);
    words.push(word);
    width += size;
  }
  return { words, width, within: (from, to) => new Set(owners.slice(from, to)) };
}

// Figures are linked when they stand for each other, even if one is wrong.
function isInDoubt({ findings }, [from, to, start, end]) {
  const overlaps = (span, first, last) => span && span[0] < last && first < span[1];
  return findings.some(({ kind, source, target }) =>
    !WHOLESALE.includes(kind) && (overlaps(source, from, to) || overlaps(target, start, end)));
}

export function drawAlignment(segment, links) {
  const rows = [layOut(segment.source), layOut(segment.translation)];
  const width = Math.max(rows[0].width, rows[1].width);
  for (const row of rows) for (const word of row.words) word.centre *= width / row.width;

  const picture = svg("svg", { width, height: HEIGHT, role: "img", "aria-label": "Word alignment" });
  // Links join pieces of words. The strongest one stands for each pair of words.
  for (const link of [...links].sort((a, b) => b[4] - a[4])) {
    const [from, to, start, end, weight] = link;
    for (const upper of rows[0].within(from, to)) {
      for (const lower of rows[1].within(start, end)) {
        if (upper.curves.has(lower)) continue;
        const [a, b, middle] = [upper.centre, lower.centre, HEIGHT / 2];
        const curve = svg("path", {
          d: `M${a} 24C${a} ${middle} ${b} ${middle} ${b} ${HEIGHT - 26}`,
          class: weight < 1 ? "" : isInDoubt(segment, link) ? "doubted" : "certain",
          "stroke-width": 0.5 + 2 * weight,
          "stroke-opacity": 0.1 + 0.9 * weight,
        });
        upper.curves.set(lower, curve);
        lower.curves.set(upper, curve);
        picture.append(curve);
      }
    }
  }

  const isolate = (word) => {
    const own = new Set(word?.curves.values());
    for (const curve of picture.querySelectorAll("path")) {
      curve.classList.toggle("dim", own.size > 0 && !own.has(curve));
    }
  };
  rows.forEach((row, side) => {
    for (const word of row.words) {
      const place = { x: word.centre, y: side ? HEIGHT - 9 : 16 };
      const label = svg("text", { ...place, class: word.curves.size ? "" : "alone" }, word.text);
      label.onpointerenter = () => isolate(word);
      label.onpointerleave = () => isolate(null);
      picture.append(label);
    }
  });
  return picture;
}
