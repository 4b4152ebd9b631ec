// The page's language.
import { $ } from "./dom.js";
import { state, update, watch } from "./state.js";
import { ENGLISH } from "./words.en.js";
import { CHINESE } from "./words.zh.js";

export const words = () => (state.language === "zh" ? CHINESE : ENGLISH);

function translate() {
  document.documentElement.lang = state.language === "zh" ? "zh-Hans" : "en";
  for (const node of document.querySelectorAll("[data-say]")) node.textContent = words()[node.dataset.say];
  for (const node of document.querySelectorAll("[data-hint]")) node.placeholder = words()[node.dataset.hint];
  for (const node of document.querySelectorAll("[data-tip]")) node.title = words()[node.dataset.tip];
}

export function startWords() {
  $("language").onclick = () => update({ language: state.language === "zh" ? "en" : "zh" });
  watch(["language"], translate);
}
