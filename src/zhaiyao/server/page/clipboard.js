import { button, element } from "./dom.js";
import { words } from "./words.js";

const CONFIRMATION = 1500; // milliseconds

/** Returns whether it worked. */
async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // Browsers offer the clipboard only to HTTPS and localhost, and an office server is often neither.
    const holder = document.body.appendChild(element("textarea", { value: text, className: "offscreen" }));
    holder.select();
    const isCopied = document.execCommand("copy");
    holder.remove();
    return isCopied;
  }
}

export function copyButton(id, label, text) {
  const made = button({ id, className: "copy" }, label);
  made.onclick = async () => {
    made.textContent = (await copyText(text)) ? words().copied : words().notCopied;
    made.focus();
    setTimeout(() => (made.textContent = label), CONFIRMATION);
  };
  return made;
}
