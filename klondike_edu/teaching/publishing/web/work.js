// Carries the student's files between the browser's storage and course/work_zip.py.
// That runs in a Python of the page's own, so it works while a notebook's kernel is stuck.
import { loadPyodide } from "./python.js";

let loaded;

export async function download(app, name) {
  const { python, top } = await copyOfWork(app);
  const bytes = python.runPython(`work_zip.pack(Path("${top}/work"))`).toJs();
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/zip" }));
  Object.assign(document.createElement("a"), { href, download: `${name}.zip` }).click();
}

export async function bringBack(app, file) {
  const { contents } = app.serviceManager;
  const { python, top } = await copyOfWork(app);
  python.FS.writeFile(`${top}/zip`, new Uint8Array(await file.arrayBuffer()));
  let placed;
  try {
    const call = `work_zip.bring_back(Path("${top}/zip"), Path("${top}/work"))`;
    placed = JSON.parse(python.runPython(`json.dumps([*${call}.items()])`));
  } catch (error) {
    return error.message.split("ValueError: ").pop();
  }
  for (const [, path] of placed) {
    for (const { index } of path.matchAll("/")) {
      const folder = path.slice(0, index);
      await contents.get(folder).catch(() => contents.save(folder, { type: "directory" }));
    }
    const bytes = python.FS.readFile(`${top}/work/${path}`);
    const content = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
    await contents.save(path, { type: "file", format: "base64", content });
    await openFiles(app).find((context) => context.path === path)?.revert();
  }
  const beside = placed.filter(([name, path]) => name !== path).map(([, path]) => path);
  const kept = "\n\nYou had other work under the same names, so these lie beside it:\n";
  if (!placed.length) return "All the work in that zip is here already.";
  return `Files brought back: ${placed.length}.${beside.length ? kept + beside.join("\n") : ""}`;
}

export function openFiles(app) {
  return [...app.shell.widgets("main")].flatMap((widget) => widget.context ?? []);
}

export async function saveAll(app) {
  for (const context of openFiles(app)) if (context.model.dirty) await context.save();
}

async function copyOfWork(app) {
  await saveAll(app);
  loaded ??= await startPython();
  const python = loaded;
  const top = python.runPython("tempfile.mkdtemp()");
  async function copy(path) {
    const { type, format, content } = await app.serviceManager.contents.get(path, { content: true });
    const target = `${top}/work/${path}`;
    if (type === "directory") {
      python.FS.mkdirTree(target);
      const shown = content.filter((entry) => entry.name[0] !== "."); // Drafts come and go.
      await Promise.all(shown.map((entry) => copy(entry.path)));
    } else if (format === "base64") {
      python.FS.writeFile(target, Uint8Array.from(atob(content), (one) => one.charCodeAt(0)));
    } else {
      python.FS.writeFile(target, format === "json" ? JSON.stringify(content, null, 1) : content);
    }
  }
  await copy("");
  return { python, top };
}

async function startPython() {
  const config = JSON.parse(document.getElementById("jupyter-config-data").textContent);
  const kernel = config.litePluginSettings["@jupyterlite/pyodide-kernel-extension:kernel"];
  const address = (key) => new URL(kernel.loadPyodideOptions[key], new URL("..", import.meta.url));
  const options = { indexURL: address("indexURL").href, bundleURL: address("bundleURL").href };
  const python = await loadPyodide(options);
  python.runPython(`
import json, tempfile
from pathlib import Path
from klondike_edu.teaching.course import work_zip`);
  return python;
}
