// One hit, as a row of the list.
import { go } from "./address.js";
import { button, day, figure, isolated, make, size } from "./dom.js";
import { marked } from "./matches.js";
import { checkboxFor } from "./selection.js";

const SHOWN_VALUES = 2;
const SHOWN_FIELDS = 4;

/** What is read from every mail is shown in its own place, or not at all. */
const MAIL_FIELDS = ["from", "to", "cc", "bcc", "attachment", "has", "message_id", "thread", "arrived"];

/** @param {string[]} values */
function firstFew(values) {
  const more = values.length - SHOWN_VALUES;
  return isolated(values.slice(0, SHOWN_VALUES).join(", ") + (more > 0 ? ` and ${figure(more)} more` : ""));
}

/** @param {import("./api.js").Hit} hit */
function people({ fields: { from, to } }) {
  return from || to ? make("p", "people", from ? firstFew(from) : "", to ? make("span", "quiet", " to ", firstFew(to)) : "") : "";
}

/** @param {import("./api.js").Hit} hit */
export const senderOf = ({ invitation, sentBy }) => invitation && `${invitation}${sentBy === "unproven" ? " (unproven)" : ""}`;

/** @param {import("./api.js").Hit} hit */
function footer(hit) {
  const { name, title, size: bytes, score, fields } = hit;
  const own = Object.entries(fields).filter(([field]) => !MAIL_FIELDS.includes(field)).slice(0, SHOWN_FIELDS);
  const facts = [title && name, size(bytes), score !== undefined && `score ${score}`, senderOf(hit) && `sent by ${senderOf(hit)}`];
  return make(
    "p",
    "footer",
    fields.attachment ? make("span", "chip", "Attached: ", firstFew(fields.attachment)) : "",
    ...own.map(([field, values]) => make("span", "chip own", `${field}: `, firstFew(values))),
    make("span", "quiet", ...facts.flatMap((fact) => (fact ? [" · ", isolated(fact)] : [])).slice(1)),
  );
}

/** @param {import("./api.js").Hit} hit */
export function card(hit) {
  const { id, name, title, date, snippet, textProblem } = hit;
  return make(
    "li",
    "",
    checkboxFor(id, title || name),
    make("div", "",
      make("div", "headline", button("link title", isolated(title || name), () => go({ document: id })), make("span", "quiet", day(date))),
      people(hit),
      snippet?.text ? Object.assign(make("p", "snippet", ...marked(snippet.text, snippet.highlights)), { dir: "auto" }) : "",
      textProblem ? make("p", "quiet bad", "Not fully searchable: ", isolated(textProblem)) : "",
      footer(hit)),
  );
}
