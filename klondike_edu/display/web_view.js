// Loads a WebView's files as ES modules, once for the whole page. No server holds them, so each
// gets a blob URL, and imports of "./name.js" are pointed there. An import map would do that, but
// Firefox takes none once the page has started.

function load(files) {
  const urls = {};
  function urlOf(name) {
    if (urls[name]) return urls[name];
    let text = `${files[name]}//# sourceURL=klondike-edu/${name}`;
    for (const other of Object.keys(files)) {
      text = text.replaceAll(`from "./${other}"`, () => `from "${urlOf(other)}"`);
    }
    urls[name] = URL.createObjectURL(new Blob([text], { type: "text/javascript" }));
    return urls[name];
  }
  const sheets = Object.keys(files).filter((name) => name.endsWith(".css"));
  const textContent = sheets.map((name) => files[name]).join("");
  document.head.append(Object.assign(document.createElement("style"), { textContent }));
  return import(urlOf("main.js"));
}

async function render({ model: loader, el }) {
  const files = loader.get("files");
  const key = Symbol.for(JSON.stringify(files));
  globalThis[key] ??= load(files);
  const main = await globalThis[key];
  const model = await loader.widget_manager.get_model(loader.get("owner"));
  const ending = new AbortController();
  const on = (event, listener) => model.on(event, listener, ending);
  main.render({ model, on, el, files, signal: ending.signal });
  return () => {
    model.off(null, null, ending);
    ending.abort();
  };
}

export default { render };
