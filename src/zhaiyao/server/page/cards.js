// The summaries, or the answer to the question.
import { copyButton } from "./clipboard.js";
import { $, button, element, fill } from "./dom.js";
import { likeliestOf, partsOf } from "./marks.js";
import { chosenMethods } from "./refresh.js";
import { reveal, scrollSourceTo } from "./source.js";
import { hasText, isAsking, state, update, watch } from "./state.js";
import { words } from "./words.js";

const DOUBTFUL = 0.4; // a chance of being evidence, below which the page does not call a sentence the answer

function percent(share) {
  return share < 0.01 ? "<1%" : `${Math.min(100, Math.round(100 * share))}%`;
}

function clock(time) {
  const twoDigits = (number) => String(Math.floor(number) % 60).padStart(2, "0");
  return `${Math.floor(time / 3600)}:${twoDigits(time / 60)}:${twoDigits(time)}`;
}

/** Its file, section and page or time. */
function placeOf({ document = 0, section = [], page, time }) {
  const file = state.files.length > 1 && state.files[document].name;
  const parts = [file, section.slice(-2).join(" › "), page && words().page(page), time !== undefined && clock(time)];
  return parts.filter(Boolean).join(" · ");
}

function reasonsOf({ reason = "" }) {
  return reason.split("; ").map(words().reason).join(" · ");
}

/** In an answer, two sentences that are not neighbours must not read as if they were. */
function followsGap(card, place) {
  const before = card.lines[place - 1]?.sentence;
  const { document, index } = card.lines[place].sentence;
  return !card.method && before && (before.document !== document || before.index + 1 !== index);
}

function drawLine(card, n, place, isLikeliest) {
  const line = card.lines[place];
  const { sentence } = line;
  const onclick = () => {
    update({ card: n });
    reveal(partsOf(sentence)[0], sentence.document ?? 0);
  };
  const where = placeOf(sentence);
  // In a long document, where a sentence stands says more than why it was chosen.
  const note = where || (card.method && reasonsOf(sentence));
  const small = note && element("small", { className: where ? "place" : "reasons" }, note);
  const label = isLikeliest && element("strong", {}, sentence.score < DOUBTFUL ? words().closest : words().likeliest);
  const text = element("span", { className: `sentence ${line.kind}` }, line.text);
  const item = element("li", {}, button({ id: `line-${n}-${place}`, onclick }, label, text, small));
  item.classList.toggle("likeliest", isLikeliest);
  item.classList.toggle("context", sentence.reason === "context");
  item.classList.toggle("after-gap", Boolean(followsGap(card, place)));
  return item;
}

function backToSummary() {
  update({ question: "" });
  $("question").focus();
}

function drawTitle(card, n) {
  if (!card.method) return element("h2", {}, words().answer);
  if (!state.comparing) return element("h2", {}, words().summary);
  const properties = { id: `pick-${card.method}`, title: words().highlight, onclick: () => update({ card: n }) };
  return element("h2", {}, button({ className: "pick", ...properties }, words().method(card.method)));
}

function drawSize(card) {
  const characters = Array.from(card.text).length;
  const whole = state.overviews?.reduce((sum, overview) => sum + overview.length, 0);
  return element("span", { className: "size" }, whole && words().size(characters, percent(characters / whole)));
}

function drawCard(card, n) {
  const likeliest = likeliestOf(card);
  const lines = card.lines.map((line, place) => drawLine(card, n, place, line === likeliest));
  const nothing = card.method ? words().nothingFits : words().nothingAnswers;
  const actions = [
    lines.length && copyButton(`copy-${n}`, words().copy, card.text),
    lines.length && copyButton(`markdown-${n}`, words().copyMarkdown, card.markdown),
  ];
  const size = lines.length && drawSize(card);
  return element(
    "article",
    { className: "card sheet" },
    element("div", { className: "bar" }, drawTitle(card, n), size, element("div", { className: "actions" }, actions)),
    lines.length ? element("ol", {}, lines) : element("p", { className: "nothing" }, nothing),
    !card.method && button({ id: "back", onclick: backToSummary }, words().backToSummary),
  );
}

function drawChosen() {
  for (const [n, node] of [...$("results").children].entries()) {
    node.classList.toggle("chosen", state.cards.length > 1 && n === state.card);
    node.querySelector(".pick")?.setAttribute("aria-pressed", n === state.card);
  }
}

function status() {
  if (!hasText()) return state.opening ? "" : words().empty;
  if (state.progress === "slow") return isAsking() ? words().searching : words().working;
  if (state.progress === "failed") return words().noResult;
  return isAsking() || chosenMethods().length ? "" : words().noMethod;
}

/** Cards that are out of date cannot be copied or clicked. */
function drawProgress() {
  const isBusy = state.progress === "waiting" || state.progress === "slow";
  $("results").inert = isBusy;
  $("results").ariaBusy = isBusy;
  $("status").textContent = status();
  $("status").classList.toggle("waiting", state.progress === "slow");
}

export function startCards() {
  watch(["progress", "text", "files", "opening", "methods", "comparing", "question", "language"], drawProgress);
  watch(["cards", "language"], () => fill($("results"), state.cards.map(drawCard)));
  watch(["cards", "language", "card"], drawChosen);
  // An answer can be anywhere in a long document, so go to it, unless that would move the user's caret out of view.
  watch(["cards"], () => {
    const line = state.cards[0] && likeliestOf(state.cards[0]);
    if (line && document.activeElement !== $("text")) scrollSourceTo(line.sentence, line.sentence.document ?? 0);
  });
}
