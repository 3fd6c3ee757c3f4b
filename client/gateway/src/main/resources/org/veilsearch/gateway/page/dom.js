// Builds elements from text nodes alone. Nothing on this page ever turns a string into markup.

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {string} className
 * @param {...(Node|string)} children
 * @returns {HTMLElementTagNameMap[T]}
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/**
 * Keeps a stranger's text from turning the direction of what is around it.
 *
 * @param {string} text
 */
export const isolated = (text) => make("bdi", "", text.replace(/[\u202a-\u202e\u2066-\u2069]/g, "\ufffd"));

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
export const input = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @param {string} id */
export const dialog = (id) => /** @type {HTMLDialogElement} */ (byId(id));

/**
 * Shows a failure, or clears it.
 *
 * @param {string} id
 * @param {unknown} [failure]
 */
export function report(id, failure) {
  byId(id).textContent = failure instanceof Error ? failure.message : "";
  byId(id).hidden = !failure;
}

/** @param {string} id @param {() => void} action */
export function onSubmit(id, action) {
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
}

/** @param {number} number @param {string} noun */
export const count = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

/** @param {number} bytes */
export function size(bytes) {
  const power = Math.min(3, Math.floor(Math.log10(Math.max(1, bytes)) / 3));
  return `${(bytes / 1000 ** power).toFixed(power ? 1 : 0)} ${["B", "kB", "MB", "GB"][power]}`;
}

/** @param {string} instant */
export const day = (instant) => instant.split("T")[0];
