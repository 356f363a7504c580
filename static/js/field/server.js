// Talking to the site over a signal that may be poor.
import { recall, remember } from "./storage.js";

const PATIENCE_MS = 15_000;

/** Returns the whole response, or throws after a timeout. It follows no redirect. */
export async function ask(url, options = {}) {
  const watch = new AbortController();
  const timer = setTimeout(() => watch.abort(), PATIENCE_MS);
  try {
    const response = await fetch(url, { ...options, redirect: "manual", signal: watch.signal });
    return { status: response.status, headers: response.headers, text: await response.text() };
  } finally {
    clearTimeout(timer);
  }
}

export async function plan() {
  const answer = JSON.parse((await ask("/field/plan/")).text);
  remember("skew", answer.now - Date.now());
  return answer;
}

/** Converts a time on this device's clock to the server's clock. */
export const siteTime = (moment = Date.now()) => moment + (recall("skew") ?? 0);

/** The CSRF token comes from the cookie, since a cached page's token may be out of date. */
export async function post(url, fields) {
  const attempt = () => {
    const token = document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1] ?? "";
    const body = new URLSearchParams(fields);
    return ask(url, { method: "POST", headers: { "X-CSRFToken": token }, body });
  };
  const answer = await attempt();
  if (answer.status !== 403) return answer;
  await plan();
  return attempt();
}
