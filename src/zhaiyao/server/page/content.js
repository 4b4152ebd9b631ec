// Every way in which the text changes. Whatever is replaced whole can be brought back.
import { $ } from "./dom.js";
import { Failure, readFile } from "./service.js";
import { hasText, state, update, watch } from "./state.js";

const ABOUT_THE_TEXT = { overviews: null, phrase: null };

let reading = new AbortController();

const currentContent = () => ({ text: state.text, files: state.files, question: state.question });

function stopReading() {
  reading.abort();
  update({ opening: null });
}

export function typeText(text, composing) {
  if (text === state.text) {
    update({ composing });
    return;
  }
  stopReading();
  update({ ...ABOUT_THE_TEXT, text, composing, problem: null });
}

export function replaceContent({ text = "", files = [], question = "" }) {
  stopReading();
  const previous = hasText() ? currentContent() : state.previous;
  const fresh = { cards: [], tab: 0, problem: null, composing: false };
  update({ ...ABOUT_THE_TEXT, ...fresh, text, files, question, previous });
  $("scroller").scrollTop = 0;
}

function bringBack() {
  const { previous } = state;
  update({ previous: null });
  replaceContent(previous);
}

function editAsText(text) {
  replaceContent({ text, question: state.question });
  $("text").setSelectionRange(0, 0);
  $("text").focus({ preventScroll: true });
}

/** The text is replaced only if at least one of the files can be read. */
async function openFiles(chosen) {
  stopReading();
  reading = new AbortController();
  const { signal } = reading;
  const files = [];
  const failures = [];
  update({ problem: null });
  for (const file of chosen) {
    update({ opening: file.name });
    try {
      files.push(await readFile(file, signal));
    } catch (failure) {
      if (signal.aborted) return;
      if (!(failure instanceof Failure)) throw failure;
      failures.push([file.name, failure]);
    }
  }
  update({ opening: null });
  if (files.length) replaceContent({ files });
  if (failures.length) {
    const say = (words) => failures.map(([name, failure]) => words.fileFailure(name, failure, state.info)).join("\n");
    const isTemporary = failures.some(([, failure]) => failure.isTemporary);
    update({ problem: { say, retry: isTemporary && (() => openFiles(chosen)) } });
  }
}

/** A paste over the whole text starts a new article. The browser does the pasting, so that its undo still works. */
function pasteInEditor({ target, clipboardData }) {
  const isWhole = target.selectionEnd - target.selectionStart === target.value.length;
  if (!isWhole || !clipboardData.getData("text/plain")) return;
  if (hasText()) update({ previous: currentContent(), question: "" });
  requestAnimationFrame(() => ($("scroller").scrollTop = 0));
}

/** Outside a field, a paste has nowhere to go but in place of what is shown. */
function pasteOnPage(event) {
  if (event.target.closest?.("input, textarea")) return;
  const text = event.clipboardData.getData("text/plain").replace(/\r\n?/g, "\n"); // as a textarea would hold it
  event.preventDefault();
  if (text.trim()) {
    replaceContent({ text });
    $("text").focus({ preventScroll: true });
  } else if (event.clipboardData.files.length) {
    openFiles([...event.clipboardData.files]);
  }
}

function acceptDrops() {
  const hasFiles = (event) => event.dataTransfer.types.includes("Files");
  const showTarget = (isShown) => $("article").classList.toggle("target", isShown);
  document.ondragover = (event) => {
    if (hasFiles(event)) event.preventDefault();
    showTarget(hasFiles(event));
  };
  document.ondragleave = () => showTarget(false);
  document.ondrop = (event) => {
    showTarget(false);
    if (!hasFiles(event)) return;
    event.preventDefault();
    openFiles([...event.dataTransfer.files]);
  };
}

function drawBar() {
  $("undo").hidden = !state.previous;
  $("edit").hidden = state.files.length !== 1;
  $("file").accept = state.info?.formats.join(",") ?? "";
}

/** While the user types, it stays as it was, so that the text does not jump. */
function drawTagNotice() {
  if (state.files.length || !hasText()) $("has-tags").hidden = true;
  else if (state.overviews) $("has-tags").hidden = !state.overviews[0].source;
  $("remove-tags").disabled = !state.overviews;
}

export function startContent() {
  $("open").onclick = () => $("file").click();
  $("file").onchange = ({ target }) => {
    if (target.files.length) openFiles([...target.files]);
    target.value = ""; // so that the same file can be chosen again
  };
  $("cancel").onclick = stopReading;
  $("clear").onclick = () => {
    replaceContent({});
    $("text").focus();
  };
  $("undo").onclick = bringBack;
  $("edit").onclick = () => editAsText(state.files[0].text.replace(/\r\n?/g, "\n"));
  $("remove-tags").onclick = () => editAsText(state.overviews[0].source);
  $("text").onpaste = pasteInEditor;
  document.onpaste = pasteOnPage;
  acceptDrops();
  watch(["previous", "files", "info"], drawBar);
  watch(["text", "files", "overviews"], drawTagNotice);
}
