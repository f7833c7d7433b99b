// Requests to the server. They are repeated until it answers: a move carries its step, so
// sending one twice is safe.
import { sleep } from "./browser.js";
import { h, notify } from "./dom.js";
import { t } from "./language.js";

export async function request(path, { token, body, signal }) {
  const headers = { "content-type": "application/json" };
  if (token) headers.authorization = `Bearer ${token}`;
  const options = { method: body ? "POST" : "GET", body: body && JSON.stringify(body) };
  for (let failures = 0; ; failures++) {
    const [status, content] = await attempt(`api/${path}`, { ...options, headers, signal });
    signal.throwIfAborted();
    if (content && status < 500 && status !== 408 && content.error !== "rate") {
      if (document.getElementById("reconnecting")) notify();
      if (status < 400) return content;
      throw Object.assign(new Error(content.message), content, { code: content.error ?? "other" });
    }
    if (failures > 0) notify(h("span", { id: "reconnecting" }, t("reconnecting")));
    await sleep(Math.min(300 * 2 ** failures, 2000));
  }
}

async function attempt(url, options) {
  try {
    const response = await fetch(url, options);
    return [response.status, await response.json()];
  } catch {
    return [0, null];
  }
}
