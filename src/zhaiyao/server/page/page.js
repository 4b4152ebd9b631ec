// Users' text is only ever set as text, never as HTML.
import { WORDS } from "./words.js";

const METHODS = ["auto", "lead", "textrank", "wsrank", "lexrank", "pacsum", "lsa", "tfidf"];
const $ = (id) => document.getElementById(id);
const state = {
  language: navigator.language.startsWith("zh") ? "zh" : "en",
  title: null,
  answers: new Map(), // by method
  source: [], // code points, which is what offsets count
  shown: "auto", // whose sentences are highlighted
  editing: true,
  request: null,
};
const words = () => WORDS[state.language];

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

async function post(path, body, signal) {
  const response = await fetch(path, { method: "POST", body, signal }).catch((error) => {
    throw error.name === "AbortError" ? error : new Error(words().offline);
  });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.detail);
  return answer;
}

async function summarize() {
  state.request?.abort();
  const { signal } = (state.request = new AbortController());
  const text = $("text").value;
  const methods = text.trim() ? [...$("methods").querySelectorAll(":checked")].map((box) => box.value) : [];
  const asked = { text, title: state.title, sentences: $("length").valueAsNumber, query: $("query").value || null };
  try {
    const ask = (method) => post("v1/summarize", JSON.stringify({ ...asked, method }), signal);
    const answers = await Promise.all(methods.map(ask));
    state.answers = new Map(answers.map((answer) => [answer.method, answer]));
    state.source = Array.from(answers[0]?.source ?? text);
    $("problem").textContent = "";
  } catch (error) {
    if (signal.aborted) return;
    state.answers = new Map();
    $("problem").textContent = error.message;
  }
  if (!state.answers.has(state.shown) && state.answers.size) state.shown = methods[0];
  draw();
}

function draw() {
  const editing = state.editing || !state.answers.size;
  $("text").hidden = !editing;
  $("source").hidden = editing;
  $("edit").hidden = !state.answers.size;
  $("edit").textContent = editing ? words().done : words().edit;
  $("empty").hidden = state.answers.size > 0;
  $("results").replaceChildren(...[...state.answers.values()].map(card));
  if (!editing) highlight(state.answers.get(state.shown));
}

function highlight(answer) {
  const slice = (start, end) => state.source.slice(start, end).join("");
  let at = 0;
  const pieces = answer.sentences.flatMap(({ start, end, index }) => {
    const before = slice(at, start);
    at = end;
    return [before, element("mark", { id: `sentence-${index}` }, slice(start, end))];
  });
  $("source").lang = answer.language === "zh" ? "zh" : "en";
  $("source").replaceChildren(...pieces, slice(at));
}

function show(method, index) {
  Object.assign(state, { shown: method, editing: false });
  draw();
  $(`sentence-${index}`)?.scrollIntoView({ block: "center", behavior: "smooth" });
  $(index === undefined ? `pick-${method}` : `${method}-${index}`).focus({ preventScroll: true });
}

function card(answer) {
  const { method, summary, sentences } = answer;
  const made = $("card").content.firstElementChild.cloneNode(true);
  const [pick, size, copy, list] = [".pick", ".size", ".copy", "ol"].map((part) => made.querySelector(part));
  const characters = Array.from(summary).length;
  made.classList.toggle("shown", method === state.shown);
  Object.assign(pick, { id: `pick-${method}`, title: words().highlight, onclick: () => show(method) });
  pick.textContent = words().names[method] ?? method;
  pick.ariaPressed = method === state.shown;
  size.textContent = words().size(characters, Math.round((100 * characters) / Math.max(1, state.source.length)));
  copy.textContent = words().copy;
  copy.onclick = async () => {
    await copyText(summary);
    copy.textContent = words().copied;
    copy.focus();
    setTimeout(() => (copy.textContent = words().copy), 1500);
  };
  for (const { text, index, reason } of sentences) {
    const why = (reason?.split("; ") ?? []).map((part) => words().reasons[part] ?? part).join(" · ");
    const properties = { id: `${method}-${index}`, type: "button", onclick: () => show(method, index) };
    list.append(element("li", {}, element("button", properties, text, element("small", {}, why))));
  }
  return made;
}

// Browsers offer the clipboard only to HTTPS and localhost, and an office server is often neither.
async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    const holder = document.body.appendChild(element("textarea", { value: text }));
    holder.select();
    document.execCommand("copy");
    holder.remove();
  }
}

async function openFile(file) {
  const kind = file.name.includes(".") ? file.name.split(".").pop() : "txt";
  try {
    const { text, title } = await post(`v1/text?kind=${encodeURIComponent(kind)}`, file);
    $("text").value = text;
    Object.assign(state, { title, editing: false });
    await summarize();
  } catch (error) {
    $("problem").textContent = error.message;
  }
}

function translate() {
  document.documentElement.lang = state.language === "zh" ? "zh-Hans" : "en";
  for (const node of document.querySelectorAll("[data-say]")) node.textContent = words()[node.dataset.say];
  for (const node of document.querySelectorAll("[data-hint]")) node.placeholder = words()[node.dataset.hint];
  $("count").value = words().count($("length").valueAsNumber);
  draw();
}

let timer;
function soon() {
  clearTimeout(timer);
  timer = setTimeout(summarize, 120);
}

for (const method of METHODS) {
  const box = element("input", { type: "checkbox", value: method, checked: method === "auto" });
  $("methods").append(element("label", {}, box, method));
}
$("text").oninput = (event) => {
  Object.assign(state, { title: null, editing: !(event.inputType === "insertFromPaste" && !state.answers.size) });
  soon();
};
$("controls").oninput = () => {
  $("count").value = words().count($("length").valueAsNumber);
  state.editing = false;
  soon();
};
$("controls").onsubmit = (event) => event.preventDefault();
$("edit").onclick = () => {
  state.editing = !state.editing;
  draw();
  if (state.editing) $("text").focus();
};
$("clear").onclick = async () => {
  $("text").value = "";
  await summarize();
  $("text").focus();
};
$("open").onclick = () => $("file").click();
$("file").onchange = async ({ target }) => {
  if (target.files[0]) await openFile(target.files[0]);
  target.value = "";
};
document.ondragover = (event) => event.preventDefault();
document.ondrop = (event) => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  openFile(event.dataTransfer.files[0]);
};
$("language").onclick = () => {
  state.language = state.language === "zh" ? "en" : "zh";
  translate();
};
translate();
summarize();
