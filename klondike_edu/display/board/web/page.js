// Changes the page as little as it can: even a write that changes nothing makes the browser work.

export function make(className, tag = "div") {
  return Object.assign(document.createElement(tag), { className });
}

export function setAttribute(element, name, value) {
  if (value === null) element.removeAttribute(name);
  else if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}

// A child that stays the same keeps its element, and with it a click or a selection.
export function setHtml(box, html) {
  if (box.html === html) return;
  box.html = html;
  const were = [...box.childNodes];
  const parts = [...Object.assign(make(""), { innerHTML: html }).childNodes];
  for (const was of were.slice(parts.length)) was.remove();
  parts.forEach((part, index) => {
    if (!were[index]) box.append(part);
    else if (!were[index].isEqualNode(part)) were[index].replaceWith(part);
  });
}
