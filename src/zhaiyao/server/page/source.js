// The text with its highlights. Pasted text is always editable: its highlights are on a mirror behind the textarea.
import { typeText } from "./content.js";
import { $, button, fill, onTyping, setValue } from "./dom.js";
import { locator, markedNodes, marksOfCard, marksOfPhrase } from "./marks.js";
import { layOut } from "./reader.js";
import { state, update, watch } from "./state.js";

let stretches = []; // the nodes that hold the shown text, in order

const shownText = () => state.files[state.tab]?.text ?? state.text;
const locate = () => locator(shownText(), state.overviews?.[state.tab]);

function drawText() {
  const file = state.files[state.tab];
  const layout = file ? layOut(file) : null;
  $("editor").hidden = Boolean(file);
  $("reader").hidden = !file;
  setValue($("text"), state.text);
  fill($("reader"), layout?.nodes ?? []);
  $("mirror").replaceChildren();
  stretches = layout?.stretches ?? [{ node: $("mirror"), start: 0, end: state.text.length }];
  drawMarks();
}

function currentMarks() {
  const card = state.overviews && state.cards[state.card]; // without overviews, the cards are of an earlier text
  const place = locate();
  return [
    ...(card ? marksOfCard(card, state.tab, place) : []),
    ...(state.phrase ? marksOfPhrase(state.phrase, shownText(), place) : []),
  ];
}

/** A book has thousands of stretches, so only those whose marks have changed are drawn again. */
function drawMarks() {
  const text = shownText();
  const marks = currentMarks();
  for (const stretch of stretches) {
    const own = marks.filter((mark) => mark.start < stretch.end && stretch.start < mark.end);
    const signature = JSON.stringify(own);
    if (signature !== stretch.signature) fill(stretch.node, markedNodes(text, stretch.start, stretch.end, own));
    stretch.signature = signature;
  }
}

function drawTabs() {
  const tab = ({ name }, n) =>
    button({ id: `tab-${n}`, title: name, ariaPressed: n === state.tab, onclick: () => showFile(n) }, name);
  $("tabs").hidden = !state.files.length;
  fill($("tabs"), state.files.map(tab));
}

function showFile(tab) {
  if (tab === state.tab) return;
  update({ tab, phrase: null });
  $("scroller").scrollTop = 0;
  $("tabs").scrollLeft = $(`tab-${tab}`).offsetLeft - $("tabs").clientWidth / 4;
}

/** Where the character at this offset is on the screen. */
function boxAt(offset) {
  const stretch = stretches.find(({ end }) => offset < end) ?? stretches.at(-1);
  const walker = document.createTreeWalker(stretch.node, NodeFilter.SHOW_TEXT);
  let rest = Math.max(0, offset - stretch.start);
  while (walker.nextNode()) {
    if (rest < walker.currentNode.length) {
      const range = new Range();
      range.setStart(walker.currentNode, rest);
      range.setEnd(walker.currentNode, rest + 1);
      return range.getBoundingClientRect();
    }
    rest -= walker.currentNode.length;
  }
  return stretch.node.getBoundingClientRect();
}

function scrollTo(place) {
  if (!place) return;
  const scroller = $("scroller");
  scroller.scrollTop += boxAt(place.start).top - scroller.getBoundingClientRect().top - scroller.clientHeight / 4;
}

/** Scrolls within the source to a span of one of the texts. The page itself stays where it is. */
export function scrollSourceTo(span, tab) {
  showFile(tab);
  scrollTo(locate()(span));
}

/** As `scrollSourceTo`, and brings the source into view: on a phone, it is above the results. */
export function reveal(span, tab = state.tab) {
  scrollSourceTo(span, tab);
  $("article").scrollIntoView({ block: "nearest" });
}

export function revealPhrase() {
  scrollTo(currentMarks().find((mark) => mark.kind === "phrase"));
  $("article").scrollIntoView({ block: "nearest" });
}

export function startSource() {
  onTyping($("text"), typeText);
  watch(["text", "files", "tab"], drawText);
  watch(["cards", "card", "overviews", "phrase"], drawMarks);
  watch(["files", "tab"], drawTabs);
}
