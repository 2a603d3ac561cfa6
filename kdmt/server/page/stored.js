// What the server stores: saying so, showing the memory, and deleting.

import { button, byId, counted, element, figure } from "../report/dom.js";
import { local, session } from "../report/storage.js";
import { scriptedText } from "../report/tags.js";
import { call, download, json } from "./api.js";
import { about, chosenPair } from "./choices.js";
import { deleteAllJobs } from "./jobs.js";
import { telling } from "./problems.js";

let asked = 0;

const query = () => new URLSearchParams({ source: chosenPair().source, target: chosenPair().target });

function drawSentence({ id, source_runs, target_runs }) {
  const sides = [source_runs, target_runs].map((runs) => element("p", { dir: "auto" }, scriptedText(runs)));
  const remove = telling(async () => {
    await call("DELETE", `memory/${id}`);
    await showMemory();
    byId("memory-search").focus();
  });
  return element("li", {}, element("div", { className: "sides" }, ...sides), button("Delete", remove));
}

async function showMemory() {
  const turn = ++asked;
  const { size, sentences } = await json("POST", `memory/search?${query()}`, { text: byId("memory-search").value });
  if (turn !== asked) return;
  byId("memory").replaceChildren(...sentences.map(drawSentence));
  const shown = sentences.length < size ? `${figure(sentences.length)} of ` : "";
  byId("memory-count").textContent = size ? `${shown}${counted(size, "sentence")}` : "The memory is empty.";
  byId("export-memory").disabled = byId("delete-memory").disabled = !size;
}

export function offerStoredData() {
  for (const place of document.querySelectorAll(".days")) place.textContent = counted(about.limits.keep_days, "day");
  byId("stored").onclick = telling(() => {
    byId("memory-title").textContent = `The memory, ${chosenPair().name}`;
    byId("storage").showModal();
    return showMemory();
  });
  byId("storage-close").onclick = () => byId("storage").close();
  byId("memory-search").oninput = telling(showMemory);
  byId("export-memory").onclick = telling(() => download(`memory/file?${query()}`));
  byId("delete-memory").onclick = telling(async () => {
    if (!confirm(`Delete the memory for ${chosenPair().name}, for all users?`)) return;
    await call("DELETE", `memory?${query()}`);
    await showMemory();
  });
  byId("delete-work").onclick = telling(async () => {
    await deleteAllJobs();
    if (byId("deleting").returnValue) {
      local.clear("draft:");
      session.remove("text");
      byId("text").value = "";
    }
    await showMemory();
  });
}
