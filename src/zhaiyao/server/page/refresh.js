// Asks for new results whenever what they depend on changes. Only the newest request can answer.
import { Failure, fetchView, loadInfo } from "./service.js";
import { hasText, isAsking, state, update, watch } from "./state.js";

const PAUSE = 150; // milliseconds without a change, before asking
const PATIENCE = 400; // after which the old cards give way to a sign of work
const SETTINGS = ["unit", "sentences", "characters", "question", "comparing", "methods"];

let latest = new AbortController();

export const chosenMethods = () => (state.comparing ? state.methods : ["auto"]);

function asked() {
  const files = state.files.map(({ text, title, blocks }) => ({ text, title, blocks }));
  return {
    texts: files.length ? files : [state.text],
    names: files.length ? state.files.map((file) => file.name) : [""],
    methods: chosenMethods(),
    [state.unit === "sentences" ? "sentences" : "max_chars"]: state[state.unit],
    question: isAsking() ? state.question : null,
    with_overviews: !state.overviews,
  };
}

async function ask(signal) {
  const slow = setTimeout(() => signal.aborted || update({ progress: "slow", cards: [] }), PATIENCE);
  try {
    const { cards, overviews } = await fetchView(asked(), signal);
    const method = state.cards[state.card]?.method;
    const card = Math.max(0, cards.findIndex((card) => card.method === method));
    update({ cards, card, overviews: overviews ?? state.overviews, progress: "done" });
  } catch (failure) {
    if (signal.aborted) return;
    if (!(failure instanceof Failure)) throw failure;
    const say = (words) => words.failure(failure, state.info);
    update({ cards: [], progress: "failed", problem: { say, retry: failure.isTemporary && retry } });
  } finally {
    clearTimeout(slow);
  }
}

function retry() {
  update({ problem: null });
  refresh();
}

function refresh() {
  latest.abort();
  latest = new AbortController();
  const { signal } = latest;
  if (state.progress === "failed") update({ problem: null });
  if (!hasText()) {
    update({ cards: [], progress: "done" });
    return;
  }
  if (state.progress !== "slow") update({ progress: "waiting" });
  if (!state.composing) setTimeout(() => signal.aborted || ask(signal), PAUSE);
}

export function startRefreshing() {
  loadInfo(new AbortController().signal).catch(() => {}); // the next request tries again, and says what is wrong
  watch(["text", "files", "composing", ...SETTINGS], refresh);
  addEventListener("pageshow", (event) => event.persisted && refresh()); // leaving the page ended any request
}
