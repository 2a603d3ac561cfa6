// The review's keys, and the list that tells them.

import { element } from "./dom.js";

// Each has its keys, what it does, and the action on the review and its row in focus.
const WHILE_EDITING = [
  [["Ctrl+Enter"], "confirm, and go to the next open one", (review, row) => row.confirm() && review.editNextOpen()],
  [["Alt+ArrowDown"], "next segment", (review) => review.move(1, true)],
  [["Alt+ArrowUp"], "previous segment", (review) => review.move(-1, true)],
  [["Ctrl+,", "F8"], "insert a missing tag", (_, row) => row.insertNextTag()],
  [["Alt+Enter"], "details and alternatives", (_, row) => row.toggleDetails()],
  [["Ctrl+."], "add the selected words as a term", (_, row) => row.addTerm(), "addTerm"],
  [["Escape"], "leave the editor", (_, row) => row.node.focus()],
];
const IN_THE_LIST = [
  [["j", "ArrowDown"], "next segment", (review) => review.move(1)],
  [["k", "ArrowUp"], "previous segment", (review) => review.move(-1)],
  [["e", "F2"], "edit", (review) => review.move(0, true)],
  [["Enter"], "details", (_, row) => row.toggleDetails()],
  [["/"], "search", (review) => review.search()],
];

export function onKey(event, review, row) {
  const { key, target } = event;
  const isElsewhere = !review.root.contains(target) && target !== document.body;
  if (event.isComposing || isElsewhere || document.querySelector("dialog[open]") || target.matches("select")) return;
  if (target.matches("input")) {
    if (key === "Enter") review.move(0);
    return;
  }
  // AltGr, which types characters, is reported as Ctrl with Alt.
  const name = `${event.ctrlKey || event.metaKey ? "Ctrl+" : ""}${event.altKey ? "Alt+" : ""}${key}`;
  const isEditing = target === row?.field;
  if (!isEditing && target !== row?.node && /^(Arrow|Enter)/.test(name)) return; // for buttons and scrolling
  const known = [...(row ? WHILE_EDITING : []), ...(isEditing ? [] : IN_THE_LIST)];
  const action = known.find(([keys]) => keys.includes(name))?.[2];
  if (!action) return;
  event.preventDefault();
  action(review, row);
}

export function drawKeys(host) {
  const label = (key) => element("kbd", {}, key.replace("ArrowDown", "↓").replace("ArrowUp", "↑"));
  const list = (title, known) => element("ul", {}, element("li", {}, element("b", {}, title)), ...known
    .filter(([, , , needs]) => !needs || host[needs])
    .map(([keys, text]) => element("li", {}, ...keys.flatMap((key) => [label(key), " "]), text)));
  return element("details", { className: "keys" },
    element("summary", {}, label("Ctrl+Enter"), " confirms. All keys"),
    element("div", {}, list("While editing", WHILE_EDITING), list("In the list", IN_THE_LIST)));
}
