// Signing in and out, choosing or creating a collection, and following the address.
import { correct, forgetPlace, goToCollection, onArrival, place } from "./address.js";
import { call, forgetToken, get, hasToken, keepToken, onRefusal, Problem } from "./api.js";
import { enableCompletion } from "./complete.js";
import { byId, count, dialog, input, make, onSubmit, report } from "./dom.js";
import { enableReader, showDocument } from "./reader.js";
import { enableSearch, showHits } from "./search.js";
import { enableUploads, showUploadsOf } from "./upload.js";

/** @type {import("./api.js").Collection[]} */
let collections = [];

/** The address of the hits on the screen. Opening a document over them does not search again. */
let shownHits = "";

const current = () => collections.find((each) => each.name === place().collection) ?? collections[0];

/** @param {"sign-in"|"outage"|"welcome"|"work"} view */
function showView(view) {
  ["sign-in", "outage", "welcome", "work"].forEach((id) => (byId(id).hidden = id !== view));
  byId("chooser").hidden = view !== "work";
  byId("sign-out").hidden = view === "sign-in";
  byId({ "sign-in": "token", outage: "retry", welcome: "first", work: "query" }[view]).focus();
}

async function loadCollections() {
  collections = await get("api/collections");
  const options = collections.map(({ name, scheme, documents }) => {
    const label = [name, ...(name === scheme ? [] : [scheme]), count(documents, "document")].join(" · ");
    return Object.assign(make("option", "", label), { value: name, selected: name === current().name });
  });
  byId("collection").replaceChildren(...options);
}

/** @param {boolean} again whether to search even if these hits are on the screen */
function arrive(again) {
  if (!collections.length) {
    return;
  }
  const collection = current();
  correct({ collection: collection.name });
  input("collection").value = collection.name;
  byId("drop").hidden = collection.readOnly;
  showUploadsOf(collection);
  const wanted = JSON.stringify({ ...place(), document: "" });
  if (wanted !== shownHits) {
    input("query").value = place().q;
  }
  if (again || wanted !== shownHits) {
    shownHits = wanted;
    showHits(collection);
  }
  showDocument(collection);
}

async function start() {
  try {
    await loadCollections();
    report("notice");
    showView(collections.length ? "work" : "welcome");
    arrive(true);
  } catch (failure) {
    if (!(failure instanceof Problem && failure.status === 401)) {
      report("notice", failure);
      showView("outage");
    }
  }
}

/**
 * Reloads, which leaves nothing of the documents on the page.
 *
 * @param {string} [reason]
 */
function signOut(reason) {
  forgetToken();
  sessionStorage.setItem("reason", reason ?? "");
  location.reload();
}

async function create() {
  input("create-submit").disabled = true;
  byId("create-submit").textContent = "Creating…";
  try {
    const name = input("name").value.trim();
    const scheme = input("scheme").value;
    const language = (scheme === "compact" && input("language").value.trim()) || undefined;
    await call("POST", "api/collections", { name, scheme, language });
    await loadCollections();
    dialog("create").close();
    showView("work");
    goToCollection(name);
  } catch (failure) {
    report("create-problem", failure);
  } finally {
    input("create-submit").disabled = false;
    byId("create-submit").textContent = "Create";
  }
}

function openCreate() {
  input("name").value = "";
  report("create-problem");
  dialog("create").showModal();
}

/** If the counts cannot be had, the search says why. */
const afterChange = () => loadCollections().catch(() => {}).then(() => arrive(true));

onSubmit("sign-in-form", () => {
  keepToken(input("token").value);
  input("token").value = "";
  start();
});
onSubmit("create-form", create);
onRefusal(() => {
  const reason = "That is not this gateway's token, or it was withdrawn. Paste a current one.";
  if (collections.length) {
    signOut(reason);
  } else {
    forgetToken();
    report("notice", new Error(reason));
    showView("sign-in");
  }
});
onArrival(arrive);
byId("sign-out").onclick = () => {
  forgetPlace();
  signOut();
};
byId("retry").onclick = start;
byId("new").onclick = openCreate;
byId("first").onclick = openCreate;
byId("create-cancel").onclick = () => dialog("create").close();
byId("scheme").onchange = () => (byId("language-choice").hidden = input("scheme").value !== "compact");
byId("collection").onchange = () => goToCollection(input("collection").value);
enableSearch();
enableReader(afterChange);
enableCompletion(current);
enableUploads(current, afterChange);

const linked = new URLSearchParams(location.hash.slice(1)).get("token");
if (linked) {
  keepToken(linked);
  correct({});
}
if (hasToken()) {
  start();
} else {
  const reason = sessionStorage.getItem("reason");
  sessionStorage.removeItem("reason");
  report("notice", reason ? new Error(reason) : undefined);
  showView("sign-in");
}
