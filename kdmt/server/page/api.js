// Calls to kdmt's own API. Addresses are relative, so the page works under a proxy's prefix.

export const byId = (id) => document.getElementById(id);

function askForKey(problem) {
  const dialog = byId("login");
  byId("login-problem").textContent = problem;
  byId("key").value = dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve, reject) => {
    dialog.onclose = () => {
      if (!dialog.returnValue) return reject(new Error("This server needs a key. Reload to give it."));
      sessionStorage.setItem("key", byId("key").value.trim());
      resolve();
    };
  });
}

// The response, or an Error with the server's message. `body` is a FormData or JSON data.
export async function call(method, path, body, signal) {
  const key = sessionStorage.getItem("key");
  const isJson = body && !(body instanceof FormData);
  const response = await fetch(`api/${path}`, {
    method,
    signal,
    body: isJson ? JSON.stringify(body) : body,
    headers: {
      ...(key && { Authorization: `Bearer ${key}` }),
      ...(isJson && { "Content-Type": "application/json" }),
    },
  }).catch((error) => {
    throw signal?.aborted ? error : new Error("The server does not answer. Is kdmt serve running?");
  });
  if (response.status === 401) {
    await askForKey(key ? "That key is wrong." : "");
    return call(method, path, body, signal);
  }
  if (response.ok) return response;
  const reply = await response.json().catch(() => ({}));
  throw new Error(reply.error ?? `The server answered ${response.status}.`);
}

export const json = async (...request) => (await call(...request)).json();

// An event handler that shows what went wrong in the element with the id `place`.
export const telling = (place, action) => async (event) => {
  event?.preventDefault();
  byId(place).textContent = "";
  try {
    await action(event);
  } catch (error) {
    if (error.name !== "AbortError") byId(place).textContent = error.message;
  }
};
