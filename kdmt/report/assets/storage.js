// The browser's own storage, which may be full or turned off. `set` says whether it worked.

function storage(name) {
  const PREFIX = "kdmt:";
  const tried = (action, otherwise) => {
    try {
      return action(window[name]);
    } catch {
      return otherwise;
    }
  };
  const keys = (start) => tried((store) => Object.keys(store), [])
    .filter((key) => key.startsWith(PREFIX + start))
    .map((key) => key.slice(PREFIX.length));
  const remove = (key) => tried((store) => store.removeItem(PREFIX + key));
  return {
    keys,
    remove,
    get: (key) => tried((store) => JSON.parse(store.getItem(PREFIX + key))) ?? undefined,
    set: (key, value) => tried((store) => (store.setItem(PREFIX + key, JSON.stringify(value)), true), false),
    // `changed` gets each key that another tab has set.
    watch: (changed, signal) => addEventListener("storage", ({ key }) => {
      if (key?.startsWith(PREFIX)) changed(key.slice(PREFIX.length));
    }, { signal }),
    clear: (start) => keys(start).forEach(remove),
  };
}

export const local = storage("localStorage");
export const session = storage("sessionStorage");
