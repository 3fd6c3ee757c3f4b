// Signing in and out, choosing a collection, and following the address.
import { enableAccess } from "./access.js";
import { correct, forgetPlace, goToCollection, NOWHERE, onArrival, place } from "./address.js";
import { call, hasToken, keepToken, onRefusal, Problem } from "./api.js";
import { enableCompletion } from "./complete.js";
import { enableConfirming } from "./confirm.js";
import { enableCreating } from "./create.js";
import { byId, count, input, make, onSubmit, report } from "./dom.js";
import { enableReader, showDocument } from "./reader.js";
import { enableSearch, showHits } from "./search.js";
import { enableJournal } from "./seen.js";
import { enableSelection } from "./selection.js";
import { enableUploads, forgetUploads, showUploadsOf } from "./upload.js";

const QUIET_MILLIS = 700;

/** @type {import("./api.js").Collection[]} */
let collections = [];

/** The address of the hits on the screen. Opening a document over them does not search again. */
let shownHits = "";

const current = () => collections.find((each) => each.name === place().collection) ?? collections[0];

/** Each view, and what gets the focus in it. */
const VIEWS = { "sign-in": "token", loading: "sign-out", outage: "retry", welcome: "first", work: "query" };

/** @param {keyof VIEWS} view */
function showView(view) {
  Object.keys(VIEWS).forEach((id) => (byId(id).hidden = id !== view));
  byId("chooser").hidden = view !== "work";
  byId("sign-out").hidden = view === "sign-in";
  if (view !== "loading") {
    byId(VIEWS[view]).focus();
  }
}

async function loadCollections() {
  /** @type {{readOnly: boolean, collections: string[]}} */
  const permit = await call("", "GET", "api/token");
  collections = await call("Listing collections", "GET", "api/collections");
  const options = collections.map(({ name, scheme, documents }) => {
    const label = [name, ...(name === scheme ? [] : [scheme]), count(documents, "document")].join(" · ");
    return Object.assign(make("option", "", label), { value: name, selected: name === current().name });
  });
  byId("collection").replaceChildren(...options);
  const allCreated = permit.collections.length > 0 && permit.collections.length === collections.length;
  byId("new").hidden = byId("first").hidden = permit.readOnly || allCreated;
}

/** @param {boolean} again whether to search even if these hits are on the screen */
function arrive(again) {
  if (!collections.length) {
    return;
  }
  const collection = current();
  const asked = place().collection;
  const missing = asked && asked !== collection.name;
  report("notice", missing && new Error(`There is no collection '${asked}' for this token, so this is '${collection.name}'.`));
  correct({ ...(missing ? NOWHERE : {}), collection: collection.name });
  input("collection").value = collection.name;
  byId("read-only").hidden = !collection.readOnly;
  byId("manage").hidden = !collection.managesAccess;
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
  const slow = setTimeout(() => showView("loading"), QUIET_MILLIS);
  try {
    await loadCollections();
    report("notice");
    showView(collections.length ? "work" : "welcome");
    arrive(true);
  } catch (failure) {
    if (!(failure instanceof Problem && failure.status === 401)) {
      showView("outage");
      report("outage-problem", failure);
    }
  } finally {
    clearTimeout(slow);
  }
}

/**
 * Reloads, which leaves nothing of the documents on the page.
 *
 * @param {string} [reason]
 */
function signOut(reason = "") {
  if (hasToken()) {
    const unfinished = forgetUploads();
    sessionStorage.clear();
    sessionStorage.setItem("reason", `${reason} ${unfinished ? `${count(unfinished, "file")} had yet to be added.` : ""}`.trim());
    location.reload();
  }
}

/** If the counts cannot be had, the search says why. */
const afterChange = () => loadCollections().catch(() => {}).then(() => arrive(true));

/** @param {string} collection the one to show, or empty for the first */
function startAnew(collection) {
  correct({ ...NOWHERE, collection });
  return start();
}

onSubmit("sign-in-form", () => {
  keepToken(input("token").value);
  input("token").value = "";
  start();
});
onRefusal(() => signOut("That is not this gateway's token, or it was withdrawn. Paste a current one."));
onArrival(arrive);
byId("sign-out").onclick = () => {
  forgetPlace();
  signOut();
};
byId("retry").onclick = start;
byId("collection").onchange = () => goToCollection(input("collection").value);
enableJournal();
enableConfirming();
enableCreating(startAnew);
enableAccess(current, () => startAnew(""));
enableSearch();
enableSelection(afterChange);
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
