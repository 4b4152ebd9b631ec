// Lays out a file for reading: headings, paragraphs, tables and page numbers.
import { element } from "./dom.js";
import { offsetsIn } from "./marks.js";

/** Returns the nodes to show, and the `stretches`: each an empty node for the text from `start` to `end`. */
export function layOut({ text, blocks }) {
  const offset = offsetsIn(text);
  const nodes = [];
  const stretches = [];

  function stretch(tag, start, end) {
    stretches.push({ node: element(tag), start, end });
    return stretches.at(-1).node;
  }

  function addRow(block, start, end) {
    if (nodes.at(-1)?.className !== "table" || block.header) {
      nodes.push(element("div", { className: "table" }, element("table")));
    }
    const row = nodes.at(-1).firstChild.appendChild(element("tr"));
    for (const cell of text.slice(start, end).split("\t")) {
      row.append(stretch(block.header ? "th" : "td", start, start + cell.length));
      start += cell.length + 1;
    }
  }

  if (!blocks) return { nodes: [element("p", {}, stretch("span", 0, text.length))], stretches };
  let page = null;
  for (const block of blocks) {
    const start = offset(block.start);
    const end = offset(block.end);
    if (block.continues && nodes.at(-1)?.tagName === "P") {
      stretches.at(-1).end = end;
      continue;
    }
    if (block.page > page) {
      page = block.page;
      nodes.push(element("div", { className: "page-number" }));
      nodes.at(-1).dataset.page = page;
    }
    if (block.kind === "row") {
      addRow(block, start, end);
    } else {
      const tag = block.kind === "heading" ? `h${Math.min(6, 2 + (block.level ?? 1))}` : "p";
      nodes.push(element(tag, { className: block.kind }, stretch("span", start, end)));
    }
  }
  return { nodes, stretches };
}
