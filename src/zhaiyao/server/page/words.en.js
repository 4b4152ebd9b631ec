// Everything that the page says in English.
import { megabytes, remedyFor } from "./formats.js";

const METHODS = { auto: "auto (recommended)", lead: "first sentences" };
const TROUBLE = {
  offline: "The server does not answer. Check that it is running.",
  busy: "The server is busy. Try again in a moment.",
  broken: "Something went wrong on the server. Try again in a moment.",
};
const FILE_FAULTS = {
  empty: "has no text in it.",
  no_text: "has only pictures of text. Run text recognition (OCR) on it first.",
  corpus: "is a table or a collection, not one document. Paste the text that you want.",
  missing_extra: "cannot be opened: this server was installed without the readers for such files. Paste its text.",
  refused: "cannot be read. It may be damaged, or have a password. Save a new copy, or paste its text.",
};
const REMEDIES = {
  saveAsWord: "is in a format that cannot be read here. Save it as .docx or PDF.",
  saveAsSlides: "is in a format that cannot be read here. Save it as .pptx or PDF.",
  recognize: "is a picture. Run text recognition (OCR) on it first.",
  unpack: "is an archive. Unpack it, and open the files inside.",
  convert: "is in a format that cannot be read here. Convert it to PDF, Word or plain text.",
};

export const ENGLISH = {
  tagline: "The key sentences, in the source's own words.",
  otherLanguage: "中文",

  article: "Text",
  paste: "Paste an article in Chinese or English.\n\nOr drop files here: PDF, Word, PowerPoint, EPUB, web pages, subtitles or plain text.",
  open: "Open files",
  clear: "Clear",
  edit: "Edit",
  editTip: "Edit as plain text, without page numbers",
  undo: "Bring back",
  undoTip: "Bring back the previous text",
  opening: (name) => `Reading ${name}…`,
  cancel: "Cancel",
  hasTags: "This is HTML. Its tags are ignored.",
  removeTags: "Remove them",

  length: "Length",
  sentences: "sentences",
  characters: "characters",
  notice50: "50 characters",
  card100: "100 characters",
  question: "Question",
  ask: "Ask about the text (optional)",
  compare: "Compare methods",
  method: (name) => METHODS[name] ?? name,

  summary: "Summary",
  answer: "Answer",
  likeliest: "Likeliest answer",
  closest: "Closest match, which may not be the answer",
  backToSummary: "Back to the summary",
  size: (characters, share) => `${characters.toLocaleString("en")} characters · ${share}`,
  page: (number) => `p.\u00a0${number}`,
  reason: (reason) => reason,
  highlight: "Highlight these sentences in the text",
  copy: "Copy",
  copyMarkdown: "Copy as Markdown",
  copied: "Copied",
  notCopied: "Could not copy",
  keyphrases: "Keyphrases",
  outline: "Outline",

  empty: "The summary will appear here.",
  working: "Summarizing…",
  searching: "Looking for the answer…",
  noResult: "No result. Your text is kept.",
  noMethod: "Tick at least one method to see a summary.",
  nothingAnswers: "Nothing here answers this. Try other words, such as those that the text would use.",
  nothingFits: "No sentence to show. Allow a greater length, or add more text.",

  retry: "Retry",
  dismiss: "Close",
  failure({ kind }, info) {
    if (kind === "too_large") return `The text is over the limit of ${megabytes(info)} MB. Take it in parts.`;
    return TROUBLE[kind] ?? "This text cannot be summarized with these settings.";
  },
  fileFailure(name, { kind, format }, info) {
    if (TROUBLE[kind]) return `“${name}” was not opened. ${TROUBLE[kind]}`;
    if (kind === "too_large") return `“${name}” is over the limit of ${megabytes(info)} MB. Split it, or paste its text.`;
    return `“${name}” ${kind === "unsupported" ? REMEDIES[remedyFor(format)] : FILE_FAULTS[kind]}`;
  },
};
