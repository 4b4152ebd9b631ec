// Requests to the service. Every failure becomes a Failure, which the page can put into its own words.
import { state, update } from "./state.js";

export class Failure extends Error {
  /** `kind` is offline, busy, broken, too_large, refused, or the service's own code for a file. */
  constructor(kind, format) {
    super(kind);
    this.kind = kind;
    this.format = format;
    this.isTemporary = ["offline", "busy", "broken"].includes(kind); // so it is worth trying again
  }
}

async function request(path, options) {
  const response = await fetch(path, options).catch(() => null);
  const answer = await response?.json().catch(() => null); // a proxy's error page is not JSON
  options.signal.throwIfAborted();
  if (!response) throw new Failure("offline");
  if (response.ok && answer) return answer;
  if (response.status === 413) throw new Failure("too_large");
  if (response.status === 429) throw new Failure("busy");
  if (response.status === 422 && answer) throw new Failure(answer.code ?? "refused", answer.format);
  throw new Failure("broken");
}

export async function loadInfo(signal) {
  if (!state.info) update({ info: await request("v1/info", { signal }) });
}

async function post(path, body, signal) {
  await loadInfo(signal);
  // The service hangs up on a body that is too large, which a browser would report as being offline.
  if (body.size > state.info.largest_body) throw new Failure("too_large");
  return request(path, { method: "POST", body, signal });
}

export function fetchView(asked, signal) {
  return post("page/view", new Blob([JSON.stringify(asked)]), signal);
}

export async function readFile(file, signal) {
  // A dropped folder, or a file that has since been moved, fails only when it is read.
  await file.slice(0, 1).arrayBuffer().catch(() => Promise.reject(new Failure("refused")));
  const { text, title, blocks } = await post(`v1/text?${new URLSearchParams({ name: file.name })}`, file, signal);
  if (!text.trim()) throw new Failure("empty");
  return { name: file.name, text, title, blocks };
}
