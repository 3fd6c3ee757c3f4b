// Asks before anything is destroyed, and stays open until that is done or has failed.
import { byId, dialog, input, isBusy, isolated, onSubmit, report, whileBusy } from "./dom.js";

/** @typedef {{title: string, text: string, verb: string, name?: string}} Question with a name, the user must type it */

/** @type {() => Promise<unknown>} */
let confirmed = () => Promise.resolve();

/** @param {Question} question @param {() => Promise<unknown>} work */
export function confirmThen({ title, text, verb, name = "" }, work) {
  byId("confirm-title").replaceChildren(isolated(title));
  byId("confirm-text").textContent = text;
  byId("confirm-submit").textContent = verb;
  byId("confirm-naming").hidden = !name;
  input("confirm-name").value = "";
  report("confirm-problem");
  confirmed = async () => {
    if (input("confirm-name").value.trim() !== name) {
      throw new Error(`That is not its name. Type ${name} to go on.`);
    }
    input("keep").disabled = true;
    await work().finally(() => (input("keep").disabled = false));
    dialog("confirm").close();
  };
  dialog("confirm").showModal();
}

export function enableConfirming() {
  onSubmit("confirm-form", () => whileBusy(byId("confirm-submit"), "Working…", "confirm-problem", confirmed));
  byId("keep").onclick = () => dialog("confirm").close();
  // Closing would hide the work and its failure, and stop neither.
  byId("confirm").addEventListener("cancel", (event) => isBusy(byId("confirm-submit")) && event.preventDefault());
}
