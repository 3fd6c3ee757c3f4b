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

/**
 * @param {string} className
 * @param {Node|string} label
 * @param {(button: HTMLButtonElement) => void} action
 */
export function button(className, label, action) {
  const made = Object.assign(make("button", className, label), { type: "button" });
  made.onclick = () => action(made);
  return made;
}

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

/**
 * Runs slow work while its button says so and ignores clicks, and shows any failure. The button keeps the focus, which a
 * disabled one would lose.
 *
 * @param {HTMLElement} control
 * @param {string} label
 * @param {string} problemId
 * @param {() => Promise<unknown>} work
 */
export async function whileBusy(control, label, problemId, work) {
  if (isBusy(control)) {
    return;
  }
  const usual = control.textContent;
  control.textContent = label;
  control.setAttribute("aria-disabled", "true");
  report(problemId);
  try {
    await work();
  } catch (failure) {
    report(problemId, failure);
    byId(problemId).scrollIntoView({ block: "nearest" });
  } finally {
    control.textContent = usual;
    control.removeAttribute("aria-disabled");
  }
}

/** @param {HTMLElement} control */
export const isBusy = (control) => control.hasAttribute("aria-disabled");

/**
 * Hands bytes to the browser as a file. Their type must be one that it never shows under this page's origin.
 *
 * @param {Blob} bytes
 * @param {string} name
 */
export function saveAs(bytes, name) {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(make("a", ""), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {KeyboardEvent} event */
export const isShortcut = ({ target, ctrlKey, metaKey, altKey }) =>
  !(ctrlKey || metaKey || altKey || (target instanceof Element && target.matches("input:not([type=checkbox]), textarea, select")));

/** @param {number} number */
export const figure = (number) => number.toLocaleString("en");

/** @param {number} number @param {string} noun */
export const count = (number, noun) => `${figure(number)} ${noun}${number === 1 ? "" : "s"}`;

/** @param {number} bytes */
export function size(bytes) {
  const power = Math.min(3, Math.floor(Math.log10(Math.max(1, bytes)) / 3));
  return `${(bytes / 1000 ** power).toFixed(power ? 1 : 0)} ${["B", "kB", "MB", "GB"][power]}`;
}

/** @param {string} instant */
export const day = (instant) => instant.split("T")[0];

/** @param {string} instant */
export const minute = (instant) => `${day(instant)} ${instant.split("T")[1].slice(0, 5)} UTC`;
