// Signing in, and choosing or creating a collection.
import { call, get, hasToken, keepToken, Problem } from "./api.js";
import { enableCompletion } from "./complete.js";
import { byId, count, dialog, input, make, onSubmit, report } from "./dom.js";
import { enableReader } from "./reader.js";
import { enableSearch, showCollection, showPageAgain } from "./search.js";
import { enableUploads } from "./upload.js";

/** @type {import("./api.js").Collection[]} */
let collections = [];

const current = () => collections.find((each) => each.name === input("collection").value) ?? collections[0];

/** @param {"sign-in"|"welcome"|"work"} view */
function showView(view) {
  ["sign-in", "welcome", "work"].forEach((id) => (byId(id).hidden = id !== view));
  byId("chooser").hidden = view !== "work";
  byId({ "sign-in": "token", welcome: "first", work: "query" }[view]).focus();
}

/** @param {string|null} wanted */
async function loadCollections(wanted) {
  collections = await get("api/collections");
  const options = collections.map(({ name, scheme, documents }) => {
    const label = [name, ...(name === scheme ? [] : [scheme]), count(documents, "document")].join(" · ");
    return Object.assign(make("option", "", label), { value: name, selected: name === wanted });
  });
  byId("collection").replaceChildren(...options);
}

function choose() {
  sessionStorage.setItem("collection", current().name);
  byId("drop").hidden = current().readOnly;
  showCollection();
}

/** @param {string|null} wanted */
async function start(wanted) {
  try {
    await loadCollections(wanted);
    report("notice");
    showView(collections.length ? "work" : "welcome");
    if (collections.length) {
      choose();
    }
  } catch (failure) {
    const refused = failure instanceof Problem && failure.status === 401;
    report("notice", refused ? new Error("That is not this gateway's token. Copy it again.") : failure);
    if (refused) {
      showView("sign-in");
    }
  }
}

async function create() {
  try {
    const name = input("name").value.trim();
    const scheme = input("scheme").value;
    const language = (scheme === "compact" && input("language").value.trim()) || undefined;
    await call("POST", "api/collections", { name, scheme, language });
    dialog("create").close();
    await start(name);
  } catch (failure) {
    report("create-problem", failure);
  }
}

function openCreate() {
  input("name").value = "";
  report("create-problem");
  dialog("create").showModal();
}

async function afterChange() {
  showPageAgain();
  await loadCollections(current().name).catch((failure) => report("notice", failure));
}

onSubmit("sign-in-form", () => {
  keepToken(input("token").value);
  input("token").value = "";
  start(null);
});
onSubmit("create-form", create);
byId("new").onclick = openCreate;
byId("first").onclick = openCreate;
byId("create-cancel").onclick = () => dialog("create").close();
byId("scheme").onchange = () => (byId("language-choice").hidden = input("scheme").value !== "compact");
byId("collection").onchange = choose;
enableSearch(current, enableReader(current, afterChange));
enableCompletion(current);
enableUploads(current, afterChange);

const linked = new URLSearchParams(location.hash.slice(1)).get("token");
if (linked) {
  keepToken(linked);
  history.replaceState(null, "", location.pathname);
}
if (hasToken()) {
  start(sessionStorage.getItem("collection"));
} else {
  showView("sign-in");
}
