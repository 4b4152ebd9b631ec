// Keeps the work through a reload or Back. It lasts as long as the tab; only the language outlives that.
import { state, update, watch } from "./state.js";

const KEY = "zhaiyao-1";
const WORK = ["text", "files", "unit", "sentences", "characters", "question", "comparing", "methods"];

/** Storage throws when it is full or switched off. Returns whether the action worked. */
function attempt(action) {
  try {
    action();
    return true;
  } catch {
    return false;
  }
}

function save(keys) {
  const work = Object.fromEntries(keys.map((key) => [key, state[key]]));
  return attempt(() => sessionStorage.setItem(KEY, JSON.stringify(work)));
}

/** Saves as much as fits. Returns whether the text is safe. */
function saveWork() {
  if (save([...WORK, "previous"]) || save(WORK)) return true;
  save(WORK.filter((key) => key !== "text" && key !== "files"));
  return state.text === ""; // files can be opened again
}

export function startStorage() {
  attempt(() => update(JSON.parse(sessionStorage.getItem(KEY) ?? "{}")));
  attempt(() => update({ language: localStorage.getItem(KEY) ?? state.language }));
  watch(["language"], () => attempt(() => localStorage.setItem(KEY, state.language)));
  addEventListener("beforeunload", (event) => {
    if (!saveWork()) event.preventDefault();
  });
  // A phone may discard a hidden tab without unloading it.
  document.addEventListener("visibilitychange", () => document.hidden && saveWork());
}
