// Users' text is only ever set as text, never as HTML.

export const $ = (id) => document.getElementById(id);

/** Children that are null, false or empty are left out. */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  for (const child of children.flat()) if (child) made.append(child);
  return made;
}

export function button(properties, ...children) {
  return element("button", { type: "button", ...properties }, ...children);
}

/** Replaces the children. A keyboard user keeps their place if the new ones have the same ids. */
export function fill(parent, children) {
  const focused = parent.contains(document.activeElement) && document.activeElement.id;
  parent.replaceChildren();
  for (const child of children) parent.append(child);
  if (focused) $(focused)?.focus({ preventScroll: true });
}

/** Calls back with the field's value, and whether an input method is still composing it. */
export function onTyping(field, callback) {
  field.addEventListener("input", (event) => callback(field.value, Boolean(event.isComposing)));
  field.addEventListener("compositionend", () => callback(field.value, false));
}

/** Setting a field's value ends a composition and forgets its undo history, so only do it for a real change. */
export function setValue(field, value) {
  if (field.value !== String(value)) field.value = value;
}
