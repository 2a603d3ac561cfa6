// Calls to kdmt's own API. Addresses are relative, so the page works under a proxy's prefix.

import { byId, saveFile } from "../report/dom.js";
import { local, session } from "../report/storage.js";
import { plainly } from "./problems.js";

// The server lists a job only to the browser that shows the name under which it was made.
const randomName = () => crypto.getRandomValues(new BigUint64Array(2)).join("-");
const owner = local.get("owner") ?? randomName();
local.set("owner", owner);

let key = session.get("key");
let asking;

// All requests wait for one answer. Closing the dialog leaves a button that opens it again.
function askForKey(problem) {
  asking ??= new Promise((resolve) => {
    const open = () => byId("login").showModal();
    byId("login-problem").textContent = problem;
    byId("key").value = "";
    byId("unlock").onclick = open;
    byId("login").onclose = () => (byId("locked").hidden = !asking);
    byId("login-form").onsubmit = () => {
      session.set("key", (key = byId("key").value.trim()));
      asking = undefined;
      resolve();
    };
    open();
  });
  return asking;
}

export function form(fields) {
  const data = new FormData();
  for (const [name, value] of Object.entries(fields)) {
    for (const one of [value ?? []].flat()) data.append(name, one);
  }
  return data;
}

// The response, or an Error with the server's message and status. `body` is a form or JSON data.
export async function call(method, path, body) {
  const [sent, isJson] = [key, body && !(body instanceof FormData)];
  const response = await fetch(`api/${path}`, {
    method,
    body: isJson ? JSON.stringify(body) : body,
    headers: {
      "Kdmt-Owner": owner,
      ...(sent && { Authorization: `Bearer ${sent}` }),
      ...(isJson && { "Content-Type": "application/json" }),
    },
  }).catch(() => {
    throw new Error("The server does not answer. Nothing is lost; try again when it is back.");
  });
  if (response.status === 401) {
    if (sent === key) await askForKey(sent ? "That key is wrong." : "");
    return call(method, path, body);
  }
  if (response.ok) return response;
  const reply = await response.json().catch(() => ({}));
  const message = plainly(reply.error ?? `The server answered ${response.status}.`);
  throw Object.assign(new Error(message), { status: response.status });
}

export const json = async (...request) => (await call(...request)).json();

// Saves a file of the server's, and returns what the server had to say about it.
export async function download(path) {
  const response = await call("GET", path);
  const name = response.headers.get("Content-Disposition").split("''")[1];
  saveFile(await response.blob(), decodeURIComponent(name));
  return decodeURIComponent(response.headers.get("Kdmt-Warning") ?? "");
}
