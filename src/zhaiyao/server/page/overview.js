// The keyphrases and the outline of the text that is shown.
import { $, button, element, fill } from "./dom.js";
import { reveal, revealPhrase } from "./source.js";
import { state, update, watch } from "./state.js";
import { words } from "./words.js";

const FEWEST_HEADINGS = 3; // that are worth an outline
const DEEPEST_INDENT = 4;

function togglePhrase(phrase) {
  update({ phrase: phrase === state.phrase ? null : phrase });
  if (state.phrase) revealPhrase();
}

function drawKeyphrases() {
  const phrases = state.overviews?.[state.tab].keyphrases ?? [];
  const chip = (phrase, n) => {
    const onclick = () => togglePhrase(phrase);
    return button({ id: `phrase-${n}`, className: "chip", ariaPressed: phrase === state.phrase, onclick }, phrase.text);
  };
  $("keyphrases").hidden = !phrases.length;
  fill($("phrases"), phrases.map(chip));
}

/** A dot marks each section that the highlighted card draws on. */
function drawOutline() {
  const outline = state.overviews?.[state.tab].outline ?? [];
  const lines = state.cards[state.card]?.lines ?? [];
  const starts = lines.filter((line) => (line.sentence.document ?? 0) === state.tab).map((line) => line.sentence.start);
  const entry = (heading, n) => {
    const end = outline[n + 1]?.start ?? Infinity;
    const isUsed = starts.some((start) => heading.start <= start && start < end);
    const className = `depth-${Math.min(heading.depth, DEEPEST_INDENT)}${isUsed ? " used" : ""}`;
    const page = heading.page && element("small", {}, words().page(heading.page));
    const title = element("span", {}, heading.text);
    return element("li", { className }, button({ id: `heading-${n}`, onclick: () => reveal(heading) }, title, page));
  };
  const { scrollTop } = $("headings");
  $("outline").hidden = outline.length < FEWEST_HEADINGS;
  fill($("headings"), outline.map(entry));
  $("headings").scrollTop = scrollTop;
}

export function startOverview() {
  watch(["overviews", "tab", "phrase"], drawKeyphrases);
  watch(["overviews", "tab", "cards", "card", "language"], drawOutline);
}
