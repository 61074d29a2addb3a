// The JSON API. Whatever the server refuses, or failing to reach it, is thrown as a Refusal.

import { download } from "./dom.js";
import { inWords } from "./faults.js";

const TOKEN = "overland token";
const MOST_RETRIES = 20;

export class Refusal extends Error {
  isRefusal = true;

  /** Each of `faults` is `{at, text}`. Where there are any, `detail` names keys, and is not the message. */
  constructor(detail, code = "invalid_request", suggestions = [], faults = []) {
    super(faults.length ? inWords(faults) : detail);
    Object.assign(this, { detail, code, suggestions, faults });
  }
}

/** The page's own refusal of the field that is `keyed` with these keys. */
export function faultAt(keys, text) {
  return new Refusal(text, "invalid_request", [], [{ at: keys, text }]);
}

/** The GM's link carries the token in its fragment. It must not stay in the address bar, where it is seen. */
export function keepToken() {
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  if (!token) return;
  localStorage.setItem(TOKEN, token);
  history.replaceState(null, "", location.pathname + location.search);
}

/** A path under /v1, with each value escaped: at`maps/${id}/plan`. */
export function at(parts, ...values) {
  return String.raw(parts, ...values.map(encodeURIComponent));
}

async function send(method, path, body, { signal, query = {} } = {}, retries = MOST_RETRIES) {
  const token = !path.startsWith("players/") && localStorage.getItem(TOKEN);
  const isJson = body !== undefined && !(body instanceof Blob);
  const headers = {
    ...(token && { Authorization: `Bearer ${token}` }),
    ...(isJson && { "Content-Type": "application/json" }),
  };
  const search = new URLSearchParams(
    Object.entries(query).filter(([, value]) => value !== undefined && value !== null),
  );
  const address = `/v1/${path}${search.size ? `?${search}` : ""}`;
  const reply = await fetch(address, {
    method,
    headers,
    signal,
    body: isJson ? JSON.stringify(body) : body,
  }).catch((error) => {
    throw signal?.aborted
      ? error
      : new Refusal("Overland is not answering. Check that it is still running.", "offline");
  });
  if (reply.ok) return reply;
  if (reply.headers.has("Retry-After") && retries > 0) {
    await new Promise((resume) => setTimeout(resume, 1000 * Number(reply.headers.get("Retry-After"))));
    return send(method, path, body, { signal, query }, retries - 1);
  }
  const problem = await reply.json().catch(() => ({}));
  throw new Refusal(
    problem.detail ?? "Overland could not answer. Try again.",
    problem.code,
    problem.suggestions,
    problem.faults,
  );
}

async function json(...request) {
  const reply = await send(...request);
  return reply.status === 204 ? null : reply.json();
}

export const get = (path, options) => json("GET", path, undefined, options);
export const post = (path, body, options) => json("POST", path, body, options);
export const put = (path, body) => json("PUT", path, body);
export const remove = (path) => json("DELETE", path);

export async function blob(path, body, options) {
  return (await send(body ? "POST" : "GET", path, body, options)).blob();
}

export async function save(name, ...request) {
  download(name, await blob(...request));
}

/** Runs one task at a time: starting another, or the end of `life`, cancels the one before. */
export function newest(life) {
  let current = new AbortController();
  return async (task) => {
    current.abort();
    current = new AbortController();
    const signal = AbortSignal.any([current.signal, life]);
    try {
      await task(signal);
    } catch (error) {
      if (!signal.aborted) throw error;
    }
  };
}
