// Requests to the server.
import { sleep } from "./browser.js";
import { h, notify } from "./dom.js";
import { t } from "./language.js";

const FIRST_PAUSE = 300; // Milliseconds before a request is repeated. Each failure doubles them.
const LONGEST_PAUSE = 2000;

/**
 * Send a request, again and again until the server answers. Repeating is safe, because the server
 * recognises a request that it has already carried out.
 * @param {string} path The route below api/.
 * @param {{token?: string, body?: object, signal: AbortSignal}} options A `body` makes it a POST.
 * @returns {Promise<object>} The answer.
 * @throws {Error} If the server refuses. The error has the refusal's `code` and its details.
 */
export async function request(path, { token, body, signal }) {
  const headers = { "content-type": "application/json" };
  if (token) headers.authorization = `Bearer ${token}`;
  const options = body ? { method: "POST", body: JSON.stringify(body) } : { method: "GET" };

  for (let failures = 0; ; failures++) {
    const answer = await attempt(`api/${path}`, { ...options, headers, signal });
    signal.throwIfAborted();
    if (answer) {
      if (document.getElementById("reconnecting")) notify();
      if (answer.ok) return answer.content;
      throw refusal(answer.content);
    }
    if (failures > 0) notify(h("span", { id: "reconnecting" }, t("reconnecting")));
    await sleep(Math.min(FIRST_PAUSE * 2 ** failures, LONGEST_PAUSE));
  }
}

/** The server's answer, or null if there is none or it is worth asking again. */
async function attempt(url, options) {
  try {
    const response = await fetch(url, options);
    const content = await response.json();
    const isTemporary =
      response.status >= 500 || response.status === 408 || content.error === "rate";
    return isTemporary ? null : { ok: response.ok, content };
  } catch {
    return null;
  }
}

function refusal(content) {
  return Object.assign(new Error(content.message), content, { code: content.error ?? "other" });
}
