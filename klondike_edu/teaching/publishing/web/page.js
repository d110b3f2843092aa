// The site's own part of the page: the bar that says where work is kept, and a note while waiting.
import { bringBack, download, openFiles, saveAll } from "./work.js";

const FIRST = "notebooks/00_play.ipynb";
const KEPT = "Your work is kept in this browser only. Download it to hand it in or to keep it safe.";
const NO_DRIVE = ` Python can't see your files here, so progress() and scores won't work:
  use an https address, in a window that isn't private.`;
const NO_PYTHON = "Python could not be loaded. Check your connection, and reload this page.";
const pause = () => new Promise((resolve) => setTimeout(resolve, 50));

document.body.insertAdjacentHTML(
  "afterbegin",
  `<div id="klondike-bar" role="region" aria-label="Your work"><p>${KEPT}</p>
     <button disabled>Download my work</button><button disabled>Bring work back</button>
     <input type="file" accept=".zip" hidden></div>
   <div id="klondike-note" aria-live="polite"></div>`,
);
const [bar, note] = document.body.children;
const [words, downloadButton, backButton, chooser] = bar.children;
let task = "";
let waiting = "Starting Python. This can take a minute…";
new BroadcastChannel(new URL("python.js", import.meta.url)).onmessage = () => (waiting = NO_PYTHON);

while (!window.jupyterapp) await pause();
const app = window.jupyterapp;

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

// A cell that is run before its notebook has a kernel would be dropped, or would ask for one.
const execute = app.commands.execute.bind(app.commands);
app.commands.execute = (id, args) => {
  const session = app.shell.currentWidget?.sessionContext;
  const isEarly = session?.kernelDisplayStatus === "initializing" && !session.session;
  if (!isEarly || !/^(notebook|runmenu):run/.test(id)) return execute(id, args);
  return session.ready.then(() => execute(id, args));
};

await app.restored;
new ResizeObserver(() => app.shell.fit()).observe(bar);
const makeRoom = () => innerWidth < 760 && app.shell.collapseLeft();
makeRoom();
if (app.shell.isSideTabBarVisible("right")) app.shell.toggleSideTabBarVisibility("right");
app.shell.currentChanged.connect(makeRoom);
document.addEventListener("visibilitychange", () => saveAll(app)); // A tablet may drop the page.
if (!navigator.serviceWorker) words.append(NO_DRIVE);
navigator.storage?.persist?.();
if (!openFiles(app).length && !location.search) {
  contents.get(FIRST).then(() => app.commands.execute("docmanager:open", { path: FIRST }), () => {});
}

const WAITING = ["initializing", "connecting", "starting", "restarting", "unknown"];
setInterval(() => {
  const status = app.shell.currentWidget?.sessionContext?.kernelDisplayStatus;
  const text = task || (WAITING.includes(status) ? waiting : "");
  if (note.textContent !== text) note.textContent = text;
  if (text) note.dataset.suit = "♠♡♣♢"[new Date().getSeconds() % 4];
  openFiles(app).forEach(saveInTurn);
}, 200);

// On a slow computer two saves overlap, and JupyterLab then asks which of them to throw away.
function saveInTurn(file) {
  if (Object.hasOwn(file, "save")) return;
  const save = file.save.bind(file);
  let last = Promise.resolve();
  file.save = () => (last = last.then(save, save));
}

async function busy(text, work) {
  task = text;
  downloadButton.disabled = backButton.disabled = true;
  const said = await work().catch((error) => `That didn't work. ${error.message}`);
  task = chooser.value = "";
  downloadButton.disabled = backButton.disabled = false;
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
chooser.onchange = () => busy("Bringing your work back…", () => bringBack(app, chooser.files[0]));
