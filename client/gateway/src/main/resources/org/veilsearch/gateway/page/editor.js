// Editing the open document's title, date and fields. Only what the user changed is sent.
import { call, Problem, read, route } from "./api.js";
import { button, byId, input, make } from "./dom.js";

/** @typedef {import("./api.js").Hit} Hit */

const MOST_LINES = 5;

/**
 * The document as the form started with it.
 *
 * @type {Hit}
 */
let edited;

/** The version that saving expects. */
let version = 0;

/** The form as it started. A control can round what it is given, as one does a line break, and that is no edit. */
let untouched = { title: "", date: "", fields: new Map([["", [""]]]) };

/** @param {string} name @param {string[]} values */
function addRow(name, values) {
  const field = Object.assign(make("input", ""), { value: name, placeholder: "name", autocomplete: "off", spellcheck: false });
  const lines = Object.assign(make("textarea", ""), { value: values.join("\n"), rows: Math.min(MOST_LINES, values.length || 1) });
  const remove = button("small", "Remove", () => {
    row.remove();
    byId("add-field").focus();
  });
  lines.oninput = () => (field.required = Boolean(lines.value.trim()));
  field.setAttribute("aria-label", "Field");
  lines.setAttribute("aria-label", name ? `Values of ${name}` : "Values");
  const row = byId("edit-fields").appendChild(make("li", "", field, lines, remove));
  return field;
}

function formValues() {
  /** @type {Map<string, string[]>} */
  const fields = new Map();
  for (const row of [...byId("edit-fields").children]) {
    const name = row.querySelector("input")?.value.trim().toLowerCase() ?? "";
    const values = row.querySelector("textarea")?.value.split("\n").map((line) => line.trim()).filter(Boolean) ?? [];
    if (values.length) {
      fields.set(name, [...(fields.get(name) ?? []), ...values]);
    }
  }
  return { title: input("edit-title").value, date: input("edit-date").value, fields };
}

/** @param {Hit} document */
export function showEditor(document) {
  edited = document;
  version = document.version;
  input("edit-title").value = document.title;
  input("edit-date").value = document.date.replace("Z", "");
  byId("edit-fields").replaceChildren();
  Object.entries(document.fields).forEach(([name, values]) => addRow(name, values));
  untouched = formValues();
}

function changes() {
  const { title, date, fields } = formValues();
  const names = [...new Set([...untouched.fields.keys(), ...fields.keys()])];
  const changed = names.filter((name) => JSON.stringify(fields.get(name)) !== JSON.stringify(untouched.fields.get(name)));
  return {
    title: title === untouched.title ? undefined : title,
    date: date === untouched.date ? undefined : `${date}Z`,
    fields: Object.fromEntries(changed.map((name) => [name, fields.get(name) ?? null])),
  };
}

export function hasEdits() {
  const { title, date, fields } = changes();
  return title !== undefined || date !== undefined || Object.keys(fields).length > 0;
}

/** @param {import("./api.js").Collection} collection @returns {Promise<Hit>} */
export async function saveEdits(collection) {
  const before = edited;
  const path = `documents/${before.id}`;
  try {
    return await call("Editing", "PATCH", route(collection, path), changes(), { "If-Match": `"${version}"` });
  } catch (failure) {
    if (!(failure instanceof Problem && failure.status === 412)) {
      throw failure;
    }
    /** @type {Hit} */
    const now = await read("Opening a document", collection, `${path}/text`);
    version = edited === before ? now.version : version;
    /** @param {Hit} document @returns {Record<string, unknown>} */
    const parts = ({ title, date, fields }) => ({ ...fields, "the title": title, "the date": date });
    const differing = Object.keys({ ...parts(before), ...parts(now) })
      .filter((name) => JSON.stringify(parts(before)[name]) !== JSON.stringify(parts(now)[name]));
    throw new Error(`Nothing was saved, because someone has meanwhile changed ${differing.join(", ") || "this document"}. `
      + "Save again to make your changes on top of theirs.");
  }
}

export function enableEditor() {
  byId("add-field").onclick = () => addRow("", []).focus();
}
