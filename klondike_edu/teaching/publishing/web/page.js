// The site's own part of the page: a bar that says where work is kept, or what we are waiting for.
import { beTheOnlyTab } from "./one_tab.js";
import { config, download, openFiles, saveAll, storedFiles, update } from "./work.js";

const FIRST = "notebooks/00_play.ipynb";
const KEPT = "Your work is kept in this browser only. Download it to keep it safe.";
const NO_DRIVE = ` Python can't see your files here, so progress() and scores won't work:
  use an https address, in a window that isn't private.`;
const STARTING = "Starting Python. This can take a minute…";
const NO_PYTHON = "Python could not be loaded. Check your connection, and reload this page.";
const LONG = "Still running. If it never ends, press the stop button ■ to see where it is.";
const EDITION = `klondikeEdition ${import.meta.url}`; // The one that the stored work is up to.
const pause = (ms = 50) => new Promise((resolve) => setTimeout(resolve, ms));
const onlyTab = beTheOnlyTab(async () => window.jupyterapp && saveAll(window.jupyterapp));

document.body.insertAdjacentHTML(
  "afterbegin",
  `<div id="klondike-bar" role="region" aria-label="Your work"><p role="status">${STARTING}</p>
     <button disabled>Download my work</button><button disabled>Bring work back</button>
     <input type="file" accept=".zip,.ipynb" hidden></div>`,
);
const bar = document.body.firstElementChild;
const [words, downloadButton, backButton, chooser] = bar.children;
let task = "";
let waiting = STARTING;
new BroadcastChannel(new URL("python.js", import.meta.url)).onmessage = ({ data }) => {
  if (data === "update") reloadIfRebuilt();
  else waiting = NO_PYTHON;
};

while (!window.jupyterapp) await pause();
const app = window.jupyterapp;

const makeRoom = () => document.documentElement.clientWidth < 760 && app.shell.collapseLeft();
const { sessions, contents } = app.serviceManager;
const startNew = sessions.startNew.bind(sessions);
sessions.startNew = async (options, ...more) => {
  // Each kernel is a whole Python, so the tabs of the last visit get theirs when they are shown.
  const path = options.path.replace(/[^/]*$/, () => options.name); // It ends in a random name.
  await app.restored;
  const tab = [...app.shell.widgets()].find((one) => one.context?.path === path);
  while (tab?.isHidden) await pause();
  // JupyterLite gives notebooks of one name one kernel, and a lesson has the name of its sheet.
  return startNew({ ...options, name: options.path }, ...more);
};

// Python reads the stored files, so what is on screen is saved as a cell starts.
let saving;
const get = contents.get.bind(contents);
contents.get = async (path, options) => {
  if (options?.content) await Promise.race([saving, pause(5000)]);
  return get(path, options);
};

// A cell that is run before its notebook has a kernel would be dropped, or would ask for one.
const execute = app.commands.execute.bind(app.commands);
app.commands.execute = (id, args) => {
  const session = app.shell.currentWidget?.sessionContext;
  if (/^(notebook|runmenu):(.*-)?run/.test(id)) saving = saveAll(app).catch(() => {});
  if (/interrupt/.test(id) && session?.session?.kernel) askToStop(session.session.kernel);
  if (/^filebrowser:(open|go-to)-path/.test(id)) return execute(id, args).then(makeRoom);
  const isEarly = session?.kernelDisplayStatus === "initializing" && !session.session;
  if (!isEarly || !/^(notebook|runmenu):run/.test(id)) return execute(id, args);
  return session.ready.then(() => execute(id, args));
};

// A busy Python hears no message, but it looks for this file: see course/runaway.py.
async function askToStop(kernel) {
  const path = `.stop-${kernel.clientId}`;
  await contents.save(path, { type: "file", format: "text", content: "stop" });
  await Promise.race([kernel.requestKernelInfo(), pause(3000)]);
  await contents.delete(path);
}

await Promise.all([app.restored, onlyTab]);
const isFirstVisit = !(await storedFiles(app)).size;
new ResizeObserver(() => app.shell.fit()).observe(bar);
makeRoom();
if (app.shell.isSideTabBarVisible("right")) app.shell.toggleSideTabBarVisibility("right");
app.shell.currentChanged.connect(makeRoom);
document.addEventListener("visibilitychange", () => saveAll(app)); // A tablet may drop the page.
navigator.storage?.persist?.();
if (!openFiles(app).length && !location.search) {
  contents.get(FIRST).then(() => app.commands.execute("docmanager:open", { path: FIRST }), () => {});
}

const WAITING = ["initializing", "connecting", "starting", "restarting", "unknown"];
let busyFor = 0;
setInterval(() => {
  const status = app.shell.currentWidget?.sessionContext?.kernelDisplayStatus;
  busyFor = status === "busy" ? busyFor + 200 : 0;
  const news = task || (WAITING.includes(status) ? waiting : busyFor > 10_000 ? LONG : "");
  const text = news || (navigator.serviceWorker ? KEPT : KEPT + NO_DRIVE);
  if (words.textContent !== text) words.textContent = text;
  bar.classList.toggle("news", Boolean(news));
  openFiles(app);
}, 200);

async function reloadIfRebuilt() {
  const published = await (await fetch(new URL("../jupyter-lite.json", import.meta.url))).json();
  if (published["jupyter-config-data"].klondikeEdition === localStorage[EDITION]) return;
  while (app.shell.currentWidget?.sessionContext?.kernelDisplayStatus === "busy") await pause();
  await saveAll(app);
  location.reload();
}

async function busy(text, work) {
  task = text;
  downloadButton.disabled = backButton.disabled = app.shell.node.inert = true;
  const said = await work().catch((error) => `That didn't work. ${error.message}`);
  task = chooser.value = "";
  downloadButton.disabled = backButton.disabled = app.shell.node.inert = false;
  if (said) alert(said);
}

downloadButton.disabled = backButton.disabled = false;
downloadButton.onclick = () => {
  const name = prompt("Your name, for the name of the file:", localStorage.klondikeName ?? "");
  if (name === null) return;
  localStorage.klondikeName = name;
  busy("Packing your work…", () => download(app, name.trim() || "my-work"));
};
backButton.onclick = () => chooser.click();
chooser.onchange = () => busy("Bringing your work back…", () => update(app, chooser.files[0]));

if (isFirstVisit) localStorage[EDITION] = config().klondikeEdition;
if (localStorage[EDITION] !== config().klondikeEdition) {
  busy("The course has changed. Bringing in its corrections…", async () => {
    const said = await update(app);
    localStorage[EDITION] = config().klondikeEdition;
    return said;
  });
}
