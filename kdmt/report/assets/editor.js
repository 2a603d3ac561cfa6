// The field in which a translation is edited. A tag in it is inserted and deleted as a whole.

import { element } from "./dom.js";

// Unlike setting the value, this can be undone.
export function insert(field, text) {
  field.focus();
  if (!document.execCommand("insertText", false, text)) {
    field.setRangeText(text, field.selectionStart, field.selectionEnd, "end");
    field.dispatchEvent(new Event("input"));
  }
}

// With words selected, a pair of tags goes around them.
export function insertTag(field, tags, code) {
  const [start, end] = widened(field, tags);
  const close = code.kind === "open" && start < end && tags.codes.find((one) => one.id === code.id && one !== code);
  field.setSelectionRange(close ? start : end, end);
  insert(field, tags.write(close ? [code, field.value.slice(start, end), close] : [code]));
}

// The selection, with all of any tag that it cuts. A caret inside a tag goes behind it.
function widened(field, tags, start = field.selectionStart, end = field.selectionEnd) {
  const around = (at) => tags.places(field.value).find(([from, to]) => from < at && at < to);
  const last = around(end)?.[1] ?? end;
  return [start === end ? last : around(start)?.[0] ?? start, last];
}

function keepTagsWhole(field, tags, event) {
  if (event.inputType.startsWith("history") || event.isComposing) return;
  let [start, end] = [field.selectionStart, field.selectionEnd];
  if (start === end && event.inputType.startsWith("delete")) {
    const at = event.inputType.endsWith("Backward") ? start - 1 : start;
    [start, end] = tags.places(field.value).find(([from, to]) => from <= at && at < to) ?? [start, end];
  }
  const whole = widened(field, tags, start, end);
  if (whole[0] === field.selectionStart && whole[1] === field.selectionEnd) return;
  field.setSelectionRange(...whole);
  if (!event.inputType.startsWith("delete")) return;
  event.preventDefault();
  insert(field, "");
}

export function makeField(tags, properties, changed) {
  // Some browsers' spelling checkers send the text to their makers.
  const field = element("textarea", { ...properties, rows: 1, dir: "auto", spellcheck: false, autocomplete: "off" });
  field.onbeforeinput = (event) => {
    if (event.inputType === "insertLineBreak") event.preventDefault(); // a segment is one line
    else keepTagsWhole(field, tags, event);
  };
  field.oninput = () => changed(tags.read(field.value));
  return field;
}
