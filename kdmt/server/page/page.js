// The page's start, and the ways to give it a text or a file.

import { byId } from "../report/dom.js";
import { session } from "../report/storage.js";
import { listGlossaries, offerChoices } from "./choices.js";
import { offerEditor } from "./glossaries.js";
import { retrySaving } from "./job.js";
import { addJobs, refreshJobs } from "./jobs.js";
import { refusal, singly, telling } from "./problems.js";
import { offerStoredData } from "./stored.js";

const ROUND_MILLISECONDS = 4000;
const TITLE_LENGTH = 60;
const started = Promise.withResolvers();

async function translateText() {
  const text = byId("text").value;
  if (!text.trim()) throw refusal("Type a text first, or choose a file.");
  const title = [...text.trim().replace(/\s+/g, " ")].slice(0, TITLE_LENGTH).join("");
  await started.promise;
  await addJobs([new File([text], "text.txt")], title);
}

const translateFiles = (files) => telling(() => started.promise.then(() => addJobs(files)))();
const hasFiles = (event) => event.dataTransfer.types.includes("Files");

// Other users change the glossaries, and a server that was away comes back. A failure here is
// not told, as the user asked for nothing.
function catchUp() {
  if (!document.hidden) Promise.allSettled([listGlossaries().then(refreshJobs), retrySaving()]);
}

byId("text").value = session.get("text") ?? "";
byId("text").oninput = () => session.set("text", byId("text").value);
byId("text").onkeydown = (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) byId("text-form").requestSubmit();
};
byId("text-form").onsubmit = telling(singly(translateText));
// The second of a double click would do it again, or hit what a closed dialog had covered.
const isRepeat = (event) => event.detail > 1 && event.target.closest("button:not(#review *)");
addEventListener("click", (event) => isRepeat(event) && (event.preventDefault(), event.stopPropagation()), true);
byId("choose").onclick = () => byId("file").click();
byId("file").onchange = ({ target }) => {
  translateFiles([...target.files]);
  target.value = ""; // so that the same file can be chosen again
};
document.ondragover = (event) => {
  if (!hasFiles(event)) return;
  event.preventDefault();
  document.body.classList.add("dragging");
};
document.ondragleave = () => document.body.classList.remove("dragging");
document.ondrop = (event) => {
  if (!hasFiles(event)) return;
  event.preventDefault();
  document.ondragleave();
  translateFiles([...event.dataTransfer.files]);
};
if (!location.hash) byId("text").focus();

started.promise.then(() => {
  setInterval(catchUp, ROUND_MILLISECONDS);
  addEventListener("focus", catchUp);
});
telling(async () => {
  await offerChoices();
  offerStoredData();
  started.resolve();
  await offerEditor();
  await refreshJobs();
})();
