// Requests to the server, and the notice that it does not answer.
import { sleep } from "./browser.js";
import { t } from "./language.js";

// All in milliseconds.
const FIRST_PAUSE = 300; // Before a request is repeated. Each failure doubles it.
const LONGEST_PAUSE = 2000;
const LONGEST_REQUEST = 30_000; // Then its connection may be dead, so it is sent anew.
const BETWEEN_PINGS = 4000;
const LONGEST_PING = 3000;

const reconnecting = document.getElementById("reconnecting");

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
    signal.throwIfAborted();
    const answer = await watched(attempt(`api/${path}`, { ...options, headers }, signal));
    signal.throwIfAborted();
    if (answer?.ok) return answer.content;
    if (answer) throw refusal(answer.content);
    if (failures > 0) showConnection(false);
    await sleep(Math.min(FIRST_PAUSE * 2 ** failures, LONGEST_PAUSE));
  }
}

/**
 * Wait for something from the server, and tell the player if the server has gone silent. An answer
 * may rightly take long, as when a model judges, so only a ping can tell.
 * @param {Promise} loading It resolves to null if nothing came.
 * @returns {Promise} What `loading` resolves to.
 */
export async function watched(loading) {
  let isWaiting = true;
  const pinging = setInterval(async () => {
    const isConnected = await ping();
    if (isWaiting) showConnection(isConnected);
  }, BETWEEN_PINGS);
  try {
    const loaded = await loading;
    if (loaded) showConnection(true);
    return loaded;
  } finally {
    isWaiting = false;
    clearInterval(pinging);
  }
}

function ping() {
  const options = { method: "HEAD", cache: "no-store", signal: AbortSignal.timeout(LONGEST_PING) };
  return fetch("icon.svg", options).then(
    (response) => response.ok,
    () => false,
  );
}

function showConnection(isConnected) {
  const text = isConnected ? "" : t("reconnecting");
  // A screen reader would read the same text out again.
  if (reconnecting.textContent !== text) reconnecting.textContent = text;
}

/** The server's answer, or null if there is none or it is worth asking again. */
async function attempt(url, options, signal) {
  const controller = new AbortController();
  const giveUp = () => controller.abort();
  const timer = setTimeout(giveUp, LONGEST_REQUEST);
  signal.addEventListener("abort", giveUp);
  try {
    const response = await fetch(url, { ...options, signal: controller.signal });
    const content = await response.json();
    const isTemporary =
      response.status >= 500 || response.status === 408 || content.error === "rate";
    return isTemporary ? null : { ok: response.ok, content };
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
    signal.removeEventListener("abort", giveUp);
  }
}

function refusal(content) {
  return Object.assign(new Error(content.message), content, { code: content.error ?? "other" });
}
