// The files that are picked or dropped, with those below folders.

/** @typedef {{name: string, file?: File}} Chosen named by its path below the chosen folder, and without a file if that is unreadable */
/** @typedef {{files: Chosen[], hidden: number}} Choice */

/**
 * A folder's hidden files are left out, since the user did not see them and they can hold keys.
 *
 * @param {string} path
 */
const isHidden = (path) => /(^|\/)\./.test(path);

/** @param {FileList} picked @returns {Choice} */
export function fromPicker(picked) {
  const all = [...picked].map((file) => ({ file, name: file.webkitRelativePath.replace(/^[^/]*\//, "") || file.name }));
  const files = all.filter(({ file, name }) => !file.webkitRelativePath || !isHidden(name));
  return { files, hidden: all.length - files.length };
}

/** @param {FileSystemDirectoryEntry} folder */
async function entriesOf(folder) {
  const reader = folder.createReader();
  /** @type {FileSystemEntry[]} */
  const entries = [];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const more = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (!more.length) {
      return entries.sort((one, other) => one.name.localeCompare(other.name));
    }
    entries.push(...more);
  }
}

/** @param {FileSystemEntry} entry @param {string} path below the dropped folder, and empty for what was dropped itself @param {Choice} choice */
async function collect(entry, path, choice) {
  const name = path || entry.name;
  try {
    if (isHidden(path)) {
      choice.hidden++;
    } else if (entry.isDirectory) {
      for (const child of await entriesOf(/** @type {FileSystemDirectoryEntry} */ (entry))) {
        await collect(child, path ? `${path}/${child.name}` : child.name, choice);
      }
    } else {
      const file = await new Promise((resolve, reject) => /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject));
      choice.files.push({ name, file });
    }
  } catch {
    choice.files.push({ name });
  }
}

/** @param {DataTransfer} dropped @returns {Promise<Choice>} */
export async function fromDrop(dropped) {
  // The items are valid only during the event, so they are all taken before anything is awaited.
  const items = [...dropped.items].map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  /** @type {Choice} */
  const choice = { files: [], hidden: 0 };
  for (const { entry, file } of items) {
    if (entry?.isDirectory) {
      await collect(entry, "", choice);
    } else if (file) {
      choice.files.push({ name: file.name, file });
    }
  }
  return choice;
}
