// One hit, as a card.
import { go } from "./address.js";
import { day, isolated, make, size } from "./dom.js";

const SHOWN_RECIPIENTS = 3;

/** @param {import("./api.js").Snippet} snippet */
function highlighted({ text, highlights }) {
  const line = make("p", "snippet");
  let done = 0;
  for (const { start, end } of highlights) {
    line.append(text.slice(done, start), make("mark", "", text.slice(start, end)));
    done = end;
  }
  line.append(text.slice(done));
  return line;
}

/** @param {string[]} values */
function firstFew(values) {
  const more = values.length - SHOWN_RECIPIENTS;
  return values.slice(0, SHOWN_RECIPIENTS).join(", ") + (more > 0 ? ` and ${more} more` : "");
}

/** @param {(string|false|undefined)[]} facts */
function line(facts) {
  const parts = facts.flatMap((fact) => (fact ? [" · ", isolated(fact)] : []));
  return parts.length ? make("p", "quiet", ...parts.slice(1)) : "";
}

/** @param {import("./api.js").Hit} hit */
export function card(hit) {
  const title = Object.assign(make("button", "", isolated(hit.title || hit.name)), { onclick: () => go({ document: hit.id }) });
  const { from, to, attachment } = hit.fields;
  return make(
    "li",
    "",
    title,
    line([from && `from ${firstFew(from)}`, to && `to ${firstFew(to)}`, attachment && `with ${firstFew(attachment)}`]),
    line([
      hit.title && hit.name,
      day(hit.date),
      size(hit.size),
      hit.score !== undefined && `score ${hit.score}`,
      hit.invitation && `sent by ${hit.invitation}`,
      hit.textProblem && `not fully searchable: ${hit.textProblem}`,
    ]),
    hit.snippet?.text ? highlighted(hit.snippet) : "",
  );
}
