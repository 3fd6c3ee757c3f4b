// A collection's invitations and grants, and deleting it.
import { call, isInbox, route } from "./api.js";
import { confirmThen } from "./confirm.js";
import { button, byId, count, day, dialog, input, isolated, make, onSubmit, report, saveAs, whileBusy } from "./dom.js";

/** @type {import("./api.js").Collection} */
let collection;

/** @param {string} label @param {string} facts @param {string} verb @param {() => void} end */
const row = (label, facts, verb, end) =>
  make("li", "", make("div", "", isolated(label || "No label"), make("p", "quiet", isolated(facts))), button("small danger", verb, end));

/** @param {{id: string, label: string, createdAt: string}} invitation */
function invitationRow({ id, label, createdAt }) {
  const question = { title: "End this invitation?", text: "It can send no more. What it has sent stays.", verb: "End it" };
  return row(label, `Made on ${day(createdAt)}`, "End", () =>
    confirmThen(question, () => call("Ending an invitation", "DELETE", route(collection, `invitations/${id}`)).then(showLists)));
}

/** @param {{recipient: string, label: string, keywords: string[], createdAt: string}} grant */
function grantRow({ recipient, label, keywords, createdAt }) {
  const text = "All their grants of this collection end at once, and its keys are rotated. They keep what they have read.";
  const facts = [recipient || "damaged", keywords.join(", ") || "everything", `since ${day(createdAt)}`].join(" · ");
  return row(label, facts, "Revoke", () =>
    confirmThen({ title: "Revoke this recipient?", text, verb: "Revoke" }, async () => {
      // A damaged grant names nobody, and any revocation ends it.
      const { problems } = await call("Revoking a grant", "DELETE", route(collection, `grants/${recipient || "damaged"}`));
      await showLists();
      if (problems.length) {
        report("access-problem", new Error(`The grant has ended, but the rotation met problems, such as: ${problems[0]}`));
      }
    }));
}

/** @param {string} id @param {string} sectionId @param {(listed: any) => HTMLElement} toRow */
async function showList(id, sectionId, toRow) {
  if (!byId(sectionId).hidden) {
    const rows = (await call(`Listing ${id}`, "GET", route(collection, id))).map(toRow);
    byId(id).replaceChildren(...(rows.length ? rows : [make("li", "quiet", "There are none.")]));
  }
}

const showLists = () =>
  Promise.all([showList("invitations", "inviting", invitationRow), showList("grants", "sharing", grantRow)])
    .then(() => report("access-problem"), (failure) => report("access-problem", failure));

function resetForms() {
  byId("access").querySelectorAll("form").forEach((form) => form.reset());
  byId("access").querySelectorAll("details").forEach((details) => (details.open = false));
}

/** @param {"invitation"|"grant"} kind @param {Record<string, string>} issued @param {string} advice */
async function showIssued(kind, issued, advice) {
  const local = /^(localhost|127\.[\d.]+|\[::1])$/.test(new URL(issued.address).hostname);
  resetForms();
  byId("issued-title").textContent = `The ${kind} is made`;
  byId("issued-advice").textContent = `${advice} It cannot be shown again.`;
  byId("issued-fingerprint").textContent = issued.fingerprint;
  byId("issued-address").textContent = `It leads to ${issued.address}${local ? ", which works only on the gateway's machine" : ""}.`;
  input("issued-text").value = issued[kind];
  byId("issued-save").onclick = () => saveAs(new Blob([issued[kind]]), `${collection.name}.${kind}`);
  dialog("issued").showModal();
  await showLists();
}

/** @param {string} id */
const typed = (id) => input(id).value.trim() || undefined;

async function invite() {
  const wanted = { label: typed("invite-label"), address: typed("invite-address") };
  const issued = await call("Inviting", "POST", route(collection, "invitations"), wanted);
  await showIssued("invitation", issued, "Give it to the sender, and not to the server's operator.");
}

async function share() {
  const issued = await call("Sharing", "POST", route(collection, "grants"), {
    identity: input("share-identity").value,
    recipient: input("share-recipient").value,
    keywords: typed("share-keywords")?.split(/[\s,]+/).filter(Boolean),
    label: typed("share-label"),
    address: typed("share-address"),
  });
  await showIssued("grant", issued, `It opens ${count(issued.documents, "document")} now, and later ones too. `
    + "Give it to the recipient, whose “veilsearch accept” must show the same fingerprint.");
}

/** @param {() => import("./api.js").Collection} current @param {() => void} dropped */
export function enableAccess(current, dropped) {
  byId("manage").onclick = () => {
    collection = current();
    byId("access-title").textContent = `Manage ${collection.name}`;
    byId("inviting").hidden = !isInbox(collection);
    byId("sharing").hidden = collection.scheme.startsWith("ranked");
    byId("share-keywords-choice").hidden = !isInbox(collection);
    input("share-keywords").required = isInbox(collection);
    ["invitations", "grants"].forEach((id) => byId(id).replaceChildren(make("li", "quiet", "Asking the server…")));
    ["access-problem", "invite-problem", "share-problem"].forEach((id) => report(id));
    resetForms();
    dialog("access").showModal();
    showLists();
  };
  byId("access-close").onclick = () => dialog("access").close();
  byId("issued-close").onclick = () => dialog("issued").close();
  byId("issued").addEventListener("close", () => (input("issued-text").value = ""));
  onSubmit("invite-form", () => whileBusy(byId("invite"), "Inviting…", "invite-problem", invite));
  onSubmit("share-form", () => whileBusy(byId("share"), "Sharing…", "share-problem", share));
  byId("drop-collection").onclick = () => {
    const { name } = collection;
    const text = "All its documents and earlier versions are deleted for good, and its invitations and grants end.";
    confirmThen({ title: `Delete ${name}?`, text, verb: "Delete", name }, async () => {
      await call("Deleting a collection", "DELETE", route(collection));
      dialog("access").close();
      dropped();
    });
  };
}
