// Telling the user what went wrong, in their words and where they are looking.

import { byId } from "../report/dom.js";

// The readers of files advise the user of a command line.
const REWORDED = [
  [/ or pass --encoding.*/, ""],
  [/pass --encoding.*/, "save it as UTF-8"],
  [/pass --(?:from|to) \S+,/, "choose its languages above,"],
  [/, or pipe plain text to standard input/, ", or paste its text"],
  [/^dictionaries\.\d+\.(?:entries|forbidden)\.(\d+)\S*:/, (_, number) => `Term ${Number(number) + 1}:`],
];

export const plainly = (message) => REWORDED.reduce((text, rule) => text.replace(...rule), message);

export function tell(message, retry) {
  byId("alert").hidden = !message;
  byId("problem").textContent = message;
  byId("retry").hidden = !retry;
  byId("retry").onclick = retry;
}

function tellIn(dialog, message) {
  const place = dialog.querySelector(".problem");
  place.textContent = message;
  if (message) place.scrollIntoView({ block: "nearest" });
}

// An event handler that shows its error, in the open dialog if there is one.
export const telling = (action) => async function handle(event) {
  if (event?.type === "submit") event.preventDefault();
  const show = (message, retry) => {
    const dialog = document.querySelector("dialog[open]:has(.problem)");
    return dialog ? tellIn(dialog, message) : tell(message, retry);
  };
  show("");
  try {
    await action(event);
  } catch (error) {
    const mayPass = !error.status || error.status >= 500 || [408, 429].includes(error.status);
    show(error.message, mayPass && (() => handle(event)));
  }
};

// The action, but ignored while it is under way: a double click must not do it twice.
export function singly(action) {
  let busy = false;
  return async (...given) => {
    if (busy) return;
    busy = true;
    try {
      await action(...given);
    } finally {
      busy = false;
    }
  };
}

// An error in what the user gave, which trying again would not mend.
export const refusal = (message) => Object.assign(new Error(message), { status: 400 });

byId("dismiss").onclick = () => tell("");
