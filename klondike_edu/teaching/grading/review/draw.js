// The review's frame, which Python fills.

export const FRAME = `
  <div class="klondike-review" tabindex="-1" role="group" aria-label="Review the marks">
    <div class="kr-top">
      <div class="kr-tabs"></div>
      <details class="kr-adding">
        <summary>Add a question</summary>
        <form>
          <label>Name <input name="title" required maxlength="60" placeholder="Report"></label>
          <label>Points <input name="points" required inputmode="decimal" size="4"></label>
          <button>Add</button>
          <small>For what no check can judge. Add it again to change its points; 0 removes it.</small>
        </form>
      </details>
    </div>
    <div class="kr-class" role="listbox" aria-label="Students"></div>
    <div class="kr-decision">
      <b class="kr-name" dir="auto"></b>
      <label>Mark <input class="kr-mark" inputmode="decimal" size="4" autocomplete="off">
        <span class="kr-most"></span></label>
      <textarea class="kr-comment" rows="2" dir="auto" aria-label="Comment"
                placeholder="Comment for the student"></textarea>
    </div>
    <div class="kr-work"><div class="kr-answer"></div><div class="kr-result"></div></div>
    <div class="kr-foot">
      <div class="kr-status" role="status"></div>
      <span><kbd>Enter</kbd> save, next</span> <span><kbd>↑</kbd><kbd>↓</kbd> student</span>
      <span><kbd>←</kbd><kbd>→</kbd> exercise</span> <span><kbd>Tab</kbd> comment</span>
      <button data-key="n" tabindex="-1"><kbd>N</kbd> next flagged</button>
      <button data-key="w" tabindex="-1"><kbd>W</kbd> whole work</button>
      <span><kbd>PgDn</kbd> scroll</span>
    </div>
  </div>`;

// A report is made in the process that ran the student's code, so only plain tags are copied.
// The hints are left out.
export function drawReport(box) {
  box.append(plainCopy(new DOMParser().parseFromString(box.dataset.report, "text/html").body));
}

function plainCopy(node) {
  if (node.nodeType === Node.TEXT_NODE) return node.data;
  if (!/^(body|div|span|b|small|code|pre|img|br)$/.test(node.localName)) return "";
  const copy = document.createElement(node.localName.replace("body", "div"));
  copy.append(...[...node.childNodes].map(plainCopy));
  for (const { name, value } of node.attributes) {
    const isPicture = name === "src" && value.startsWith("data:image/");
    const isPlain = /^(style|alt|width|height)$/.test(name) && !/url\(/i.test(value);
    if (isPicture || isPlain) copy.setAttribute(name, value);
  }
  return copy;
}
