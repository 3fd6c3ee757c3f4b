// The gateway's routes. The token stays in this tab, and is never a cookie.

/**
 * @typedef {{name: string, scheme: string, documents: number, readOnly: boolean}} Collection
 * @typedef {{text: string, highlights: {start: number, end: number}[]}} Snippet
 * @typedef {{id: string, name: string, title: string, date: string, size: number, version: number,
 *     fields: Record<string, string[]>, score?: number,
 *     textProblem?: string, invitation?: string, snippet?: Snippet}} Hit
 * @typedef {{method: string, path: string, bytesSent: number, bytesReceived: number, millis: number}} Exchange
 * @typedef {{documents: {name: string, status: string, problem?: string}[]}} Stored
 */

const UNREACHABLE = "The gateway does not answer. Check that it is still running, and try again.";

export class Problem extends Error {
  /** @param {number} status @param {string} [detail] */
  constructor(status, detail) {
    super(detail ?? (status ? `The gateway answered with status ${status}.` : UNREACHABLE));
    this.status = status;
  }
}

/** @param {string} token */
export const keepToken = (token) => sessionStorage.setItem("token", token.replace(/[^!-~]/g, ""));

export const forgetToken = () => sessionStorage.removeItem("token");

let refused = () => {};

/** @param {() => void} listener hears that the gateway does not take the token */
export const onRefusal = (listener) => (refused = listener);

export const hasToken = () => Boolean(sessionStorage.getItem("token"));

const bearer = () => `Bearer ${sessionStorage.getItem("token")}`;

/** @param {Collection} collection @param {string} rest @param {Record<string, string>} [query] */
export const route = (collection, rest, query) =>
  `api/collections/${encodeURIComponent(collection.name)}/${rest}${query ? `?${new URLSearchParams(query)}` : ""}`;

/** @param {string} method @param {string} path @param {object} [body] */
export async function call(method, path, body) {
  const headers = { Authorization: bearer(), "Content-Type": "application/json" };
  const response = await fetch(path, { method, headers, body: body && JSON.stringify(body) }).catch(() => {
    throw new Problem(0);
  });
  if (response.status === 401) {
    refused();
  }
  if (!response.ok) {
    throw new Problem(response.status, (await response.json().catch(() => ({}))).detail);
  }
  return response;
}

/** @param {string} path */
export const get = async (path) => (await call("GET", path)).json();

/**
 * Not fetch, which cannot say how far an upload has come.
 *
 * @param {Collection} collection
 * @param {File} file
 * @param {(share: number) => void} progress
 * @returns {Promise<Stored>}
 */
export function upload(collection, file, progress) {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    const form = new FormData();
    form.append("file", file);
    request.open("POST", route(collection, "documents"));
    request.setRequestHeader("Authorization", bearer());
    // The key covers the file's name and content, so one key for all makes adding a file again store nothing.
    request.setRequestHeader("Idempotency-Key", "page");
    request.responseType = "json";
    request.upload.onprogress = (event) => progress(event.loaded / event.total);
    request.onerror = () => reject(new Problem(0, "It was not sent. It may be a folder, or the gateway may have stopped."));
    request.onload = () =>
      request.status < 300 ? resolve(request.response) : reject(new Problem(request.status, request.response?.detail));
    request.send(form);
  });
}
