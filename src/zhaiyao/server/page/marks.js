// Which stretches of a text are highlighted. A mark is {start, end, kind}, in the units of a JavaScript string.
import { element } from "./dom.js";

const MOST_OCCURRENCES = 2000;

/** The service counts code points, but a JavaScript string counts an emoji or a rare Han character as two. */
export function offsetsIn(text) {
  const wide = [...text.matchAll(/[\u{10000}-\u{10FFFF}]/gu)].map((match, count) => match.index - count);
  return (offset) => {
    let low = 0;
    let high = wide.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (wide[middle] < offset) low = middle + 1;
      else high = middle;
    }
    return offset + low;
  };
}

/** A function from a span of the service's to its place in the text, or to null. */
export function locator(text, overview) {
  if (overview?.source) {
    // Offsets point into the text without its tags, so look for the words themselves.
    return (span) => {
      const start = text.indexOf(span.text);
      return start < 0 ? null : { start, end: start + span.text.length };
    };
  }
  const offset = offsetsIn(text);
  return (span) => ({ start: offset(span.start), end: offset(span.end) });
}

export const partsOf = (sentence) => sentence.parts ?? [sentence];

/** The answer's sentence with the best score. */
export function likeliestOf(card) {
  if (card.method) return null;
  const evidence = card.lines.filter((line) => line.sentence.reason === "evidence");
  return evidence.reduce((best, line) => (line.sentence.score > best.sentence.score ? line : best), evidence[0]);
}

export function marksOfCard(card, tab, locate) {
  const likeliest = likeliestOf(card);
  const marks = [];
  for (const line of card.lines.filter((line) => (line.sentence.document ?? 0) === tab)) {
    const kind = line === likeliest ? "likeliest" : line.sentence.reason === "context" ? "context" : "kept";
    const parts = partsOf(line.sentence).map(locate).filter(Boolean);
    const whole = locate(line.whole);
    let at = whole?.start;
    for (const part of parts) {
      if (whole) marks.push({ start: at, end: part.start, kind: "cut" });
      marks.push({ ...part, kind });
      at = part.end;
    }
    if (whole) marks.push({ start: at, end: whole.end, kind: "cut" });
  }
  return marks.filter((mark) => mark.start < mark.end);
}

/** Wherever the text has the phrase, in any case and across line breaks, but not inside a longer Latin word. */
export function marksOfPhrase(phrase, text, locate) {
  const escaped = phrase.text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&").replace(/ +/g, "\\s+");
  const before = /^\w/.test(phrase.text) ? "\\b" : "";
  const after = /\w$/.test(phrase.text) ? "(?:e?s)?\\b" : "";
  const places = [];
  for (const match of text.matchAll(new RegExp(before + escaped + after, "giu"))) {
    if (places.push({ start: match.index, end: match.index + match[0].length }) === MOST_OCCURRENCES) break;
  }
  if (!places.length) places.push(locate(phrase)); // the source spells it otherwise, as with a soft hyphen
  return places.filter(Boolean).map((place) => ({ ...place, kind: "phrase" }));
}

/** The nodes for text[start:end]. Marks may overlap, so the text is cut at each one's edges. */
export function markedNodes(text, start, end, marks) {
  const edges = marks.flatMap((mark) => [mark.start, mark.end]).filter((edge) => start < edge && edge < end);
  const cuts = [...new Set([start, ...edges, end])].sort((a, b) => a - b);
  return cuts.slice(1).map((to, n) => {
    const from = cuts[n];
    const kinds = marks.filter((mark) => mark.start <= from && to <= mark.end).map((mark) => mark.kind);
    if (!kinds.length) return text.slice(from, to);
    const tag = kinds.includes("cut") ? "del" : "mark";
    return element(tag, { className: kinds.join(" ") }, text.slice(from, to));
  });
}
