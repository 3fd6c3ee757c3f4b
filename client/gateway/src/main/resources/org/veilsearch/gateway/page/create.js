// The dialog that creates a collection.
import { call } from "./api.js";
import { byId, dialog, input, onSubmit, report, whileBusy } from "./dom.js";

function showChoices() {
  byId("language-choice").hidden = input("scheme").value !== "compact";
  byId("shareable-choice").hidden = input("scheme").value.startsWith("ranked");
}

function open() {
  /** @type {HTMLFormElement} */ (byId("create-form")).reset();
  showChoices();
  report("create-problem");
  dialog("create").showModal();
}

/** @param {(name: string) => void} created */
export function enableCreating(created) {
  byId("new").onclick = byId("first").onclick = open;
  byId("scheme").onchange = showChoices;
  byId("create-cancel").onclick = () => dialog("create").close();
  onSubmit("create-form", () =>
    whileBusy(byId("create-submit"), "Creating…", "create-problem", async () => {
      const name = input("name").value.trim();
      await call("Creating a collection", "POST", "api/collections", {
        name,
        scheme: input("scheme").value,
        language: (!byId("language-choice").hidden && input("language").value.trim()) || undefined,
        shareable: !byId("shareable-choice").hidden && input("shareable").checked,
      });
      dialog("create").close();
      created(name);
    }));
}
