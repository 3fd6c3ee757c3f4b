// The gateway's routes. The token stays in this tab, and is never a cookie.
import { saveAs } from "./dom.js";

/**
 * @typedef {{name: string, scheme: string, documents: number, readOnly: boolean, managesAccess: boolean}} Collection
 * @typedef {{start: number, end: number}} Span
 * @typedef {{id: string, name: string, title: string, date: string, size: number, version: number,
 *     fields: Record<string, string[]>, score?: number, source?: string, textProblem?: string, invitation?: string, sentBy?: string,
 *     snippet?: {text: string, highlights: Span[]}}} Hit
 * @typedef {{method: string, path: string, bytesSent: number, bytesReceived: number, millis: number}} Exchange
 * @typedef {{documents: {name: string, status: string, problem?: string}[]}} Stored
 * @typedef {Record<string, string|string[]>} Parameters
 * @typedef {{requests: number, sent: number, received: number}} Cost what the gateway asked of the server for one call
 */

const UNREACHABLE = "The gateway does not answer. Check that it is still running, and try again.";

/**
 * What a status means when the gateway has not explained it, and so a proxy in front has answered.
 *
 * @type {Record<number, string>}
 */
const FROM_A_PROXY = {
  413: "A proxy in front of the gateway takes nothing this large. Raise its limit, which in nginx is client_max_body_size.",
  502: UNREACHABLE,
  504: "A proxy stopped waiting for the gateway, which may still finish. Raise its limit, which in nginx is proxy_read_timeout.",
};

export class Problem extends Error {
  /** @param {number} status 0 if nothing answered @param {{detail?: string, stored?: number}|null} [body] */
  constructor(status, body) {
    super(body?.detail ?? FROM_A_PROXY[status] ?? (status ? `The gateway answered with status ${status}.` : UNREACHABLE));
    this.status = status;
    this.stored = body?.stored;
  }
}

/** @param {unknown} failure */
export const isOutage = (failure) => failure instanceof Problem && (failure.status === 0 || failure.status >= 500);

/** @param {Collection} collection */
export const isInbox = ({ scheme }) => !["compact", "hxt"].includes(scheme);

/** @param {string} token */
export const keepToken = (token) => sessionStorage.setItem("token", token.replace(/[^!-~]/g, ""));

export const hasToken = () => Boolean(sessionStorage.getItem("token"));

const bearer = () => `Bearer ${sessionStorage.getItem("token")}`;

let refused = () => {};

/** @param {() => void} listener hears that the gateway does not take the token */
export const onRefusal = (listener) => (refused = listener);

/** @type {(purpose: string, cost?: Cost) => void} */
let called = () => {};

/** @param {typeof called} listener hears of each call that has a purpose, with its cost if the gateway could tell */
export const onCall = (listener) => (called = listener);

/** @param {string} purpose @param {number} status @param {string|null} [header] */
function noteAnswer(purpose, status, header) {
  const [requests, sent, received] = header?.match(/\d+/g)?.map(Number) ?? [];
  if (status === 401) {
    refused();
  } else if (purpose) {
    called(purpose, header ? { requests, sent, received } : undefined);
  }
}

/** @param {Collection} collection @param {string} [rest] */
export const route = (collection, rest) => `api/collections/${encodeURIComponent(collection.name)}${rest ? `/${rest}` : ""}`;

/** @param {Parameters} parameters */
export const encoded = (parameters) =>
  new URLSearchParams(Object.entries(parameters).flatMap(([name, values]) => [values].flat().map((value) => [name, value])));

/** @param {string} purpose what the panel calls it @param {string} path @param {RequestInit} request */
async function send(purpose, path, request) {
  const response = await fetch(path, { ...request, headers: { ...request.headers, Authorization: bearer() } }).catch(() => null);
  noteAnswer(purpose, response?.status ?? 0, response?.headers.get("Veilsearch-Requests"));
  if (!response?.ok) {
    throw new Problem(response?.status ?? 0, await response?.json().catch(() => null));
  }
  return response;
}

const cutOff = () => Promise.reject(new Problem(0, { detail: "The answer broke off on its way. Try again." }));

/**
 * @param {string} purpose
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 * @param {Record<string, string>} [headers]
 */
export async function call(purpose, method, path, body, headers) {
  const request = { method, headers: { ...headers, "Content-Type": "application/json" }, body: body && JSON.stringify(body) };
  const response = await send(purpose, path, request);
  return response.status === 204 ? null : response.json().catch(cutOff);
}

/**
 * A GET whose parameters travel in a body, since a proxy would log a query in the address.
 *
 * @param {Parameters} parameters
 */
const unlogged = (parameters) => ({ method: "POST", headers: { "X-HTTP-Method-Override": "GET" }, body: encoded(parameters) });

/** @param {string} purpose @param {Collection} collection @param {string} rest @param {Parameters} [parameters] @param {AbortSignal} [signal] */
export const read = async (purpose, collection, rest, parameters = {}, signal) =>
  (await send(purpose, route(collection, rest), { ...unlogged(parameters), signal })).json().catch(cutOff);

/** @param {string} purpose @param {Collection} collection @param {string} rest @param {Parameters} [parameters] */
export async function download(purpose, collection, rest, parameters = {}) {
  const response = await send(purpose, route(collection, rest), unlogged(parameters));
  const name = response.headers.get("Content-Disposition")?.match(/filename\*=UTF-8''([^;]+)/)?.[1] ?? "document";
  saveAs(await response.blob().catch(cutOff), decodeURIComponent(name));
}

/**
 * Not fetch, which cannot say how far an upload has come.
 *
 * @param {Collection} collection
 * @param {File} file
 * @param {string} name
 * @param {(share: number) => void} progress
 * @returns {Promise<Stored>}
 */
export function upload(collection, file, name, progress) {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    const form = new FormData();
    form.append("date", new Date(file.lastModified).toISOString());
    form.append("file", file, name);
    request.open("POST", route(collection, "documents"));
    request.setRequestHeader("Authorization", bearer());
    // The key covers the file's name and content, so one key for all makes adding a file again store nothing.
    request.setRequestHeader("Idempotency-Key", "page");
    request.responseType = "json";
    request.upload.onprogress = (event) => progress(event.loaded / event.total);
    request.onloadend = () => {
      const { status, response } = request;
      noteAnswer("Adding files", status, request.getResponseHeader("Veilsearch-Requests"));
      if (status === 201 || status === 207) {
        resolve(response);
      } else {
        reject(new Problem(status, status ? response : { detail: "The file could not be read, or the gateway did not answer." }));
      }
    };
    request.send(form);
  });
}
