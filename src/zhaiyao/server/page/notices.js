// What has gone wrong, and which file is being read.
import { $ } from "./dom.js";
import { state, update, watch } from "./state.js";
import { words } from "./words.js";

function drawProblem() {
  $("notice").hidden = !state.problem;
  $("problem").textContent = state.problem?.say(words()) ?? "";
  $("retry").hidden = !state.problem?.retry;
}

function drawOpening() {
  $("opening").hidden = state.opening === null;
  $("opening-name").textContent = state.opening === null ? "" : words().opening(state.opening);
}

export function startNotices() {
  $("retry").onclick = () => state.problem.retry();
  $("dismiss").onclick = () => update({ problem: null });
  watch(["problem", "language"], drawProblem);
  watch(["opening", "language"], drawOpening);
}
