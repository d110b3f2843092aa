// Keeps the reviewer's place, and turns keys and clicks into requests.

import { drawAnswer, drawResult, drawRows, drawTabs, FRAME } from "./draw.js";

const PATIENCE = 8000;
const SAVED = "Everything is saved.";
const SILENT = "Python doesn't answer, so nothing is being saved. Is it busy? Or run the cell again.";

export function render({ model, on, el }) {
  el.innerHTML = FRAME;
  const panel = el.firstElementChild;
  const part = (name) => panel.querySelector(`.kr-${name}`);
  const [mark, comment] = [part("mark"), part("comment")];
  const waiting = new Map(); // Requests with no reply yet, by id. Other views get our replies too.
  let latest, silence;
  let view = null; // The last reply.
  let row = null; // Whose decision is in the boxes. It moves on without waiting for Python.
  let shown = ""; // Whose work is on show.
  let whole = false;
  let problem = ""; // A decision that wasn't saved stays in sight until one is.

  function say(text, isBad) {
    part("status").textContent = text;
    part("status").classList.toggle("kr-bad", Boolean(isBad));
  }

  function ask(request) {
    latest = Math.random();
    waiting.set(latest, request);
    model.send({ id: latest, exercise: view?.exercise, page: row?.page, ...request });
    silence ??= setTimeout(() => say(SILENT, true), PATIENCE);
  }

  on("msg:custom", (reply) => {
    const request = waiting.get(reply.id);
    if (!waiting.delete(reply.id)) return;
    clearTimeout(silence);
    silence = waiting.size ? setTimeout(() => say(SILENT, true), PATIENCE) : null;
    if (request.saves) problem = reply.error ? `Not saved: ${request.saves}. ${reply.error}` : "";
    const warning = problem || reply.error || reply.remarks.join("\n");
    if (warning || !(row && isEdited())) say(warning || (waiting.size ? "" : SAVED), warning);
    if (reply.id !== latest) return;
    if (!reply.error) show(reply);
    else if (request.saves) ask({ page: row?.page ?? view.page }); // To show what is really stored.
    else if (view && !row) show(view);
  });

  function show(reply) {
    const isTyping = row && isEdited();
    if (!view) mark.focus(); // Or the first digit would turn the cell into a heading.
    view = reply;
    const fresh = view.rows.find((each) => each.page === view.page);
    part("tabs").replaceChildren(...drawTabs(view));
    part("class").replaceChildren(...drawRows(view));
    select(fresh, isTyping && row.page === fresh.page);
    part("answer").replaceChildren(...drawAnswer(view, whole));
    part("result").replaceChildren(...drawResult(view, row));
    shown = row.page;
  }

  function select(chosen, keepsTyping) {
    row = chosen;
    if (shown !== row.page) clearWork();
    part("name").textContent = row.label;
    part("most").textContent = `of ${view.points}`;
    mark.placeholder = row.checked ?? "";
    mark.readOnly = comment.readOnly = false;
    if (!keepsTyping) {
      mark.value = row.mark ?? "";
      if (comment.value.trim() !== row.comment) comment.value = row.comment;
      if (document.activeElement === mark) mark.select();
    }
    const list = part("class");
    for (const line of list.children) line.ariaSelected = line.dataset.page === row.page;
    // scrollIntoView would scroll the notebook too.
    const { offsetTop, offsetHeight } = list.children[view.rows.indexOf(row)];
    const least = offsetTop + 2 * offsetHeight - list.clientHeight;
    list.scrollTop = Math.min(Math.max(list.scrollTop, least), offsetTop - offsetHeight);
  }

  function clearWork() {
    shown = "";
    part("answer").replaceChildren();
    part("result").replaceChildren();
  }

  const typedMark = () => (mark.value.trim() ? Number(mark.value.replace(",", ".")) : null);
  const isEdited = () => typedMark() !== row.mark || comment.value.trim() !== row.comment;

  // Returns whether the reviewer may move on.
  function save(confirms) {
    if (!row || !(isEdited() || (confirms && row.flag === "changed"))) return true;
    if (!(typedMark() >= 0 && typedMark() <= view.points)) {
      say(`The mark must be a number from 0 to ${view.points}. Esc puts it back.`, true);
      return false;
    }
    Object.assign(row, { mark: typedMark(), comment: comment.value.trim(), flag: "" });
    const { page, seen, label } = row;
    const decision = { page, seen, exercise: view.exercise, mark: mark.value, comment: row.comment };
    ask({ decision, saves: `${view.exercise} for ${label}` });
    return true;
  }

  function goTo(next, confirms) {
    if (!row || !save(confirms)) return;
    mark.focus({ preventScroll: true });
    select(next ?? row);
    ask({});
  }

  function openExercise(exercise, more) {
    if (!row || !exercise || !save()) return;
    mark.focus({ preventScroll: true });
    ask({ exercise, ...more });
    row = null;
    mark.readOnly = comment.readOnly = true;
    clearWork();
  }

  const student = (step) => view.rows[view.rows.indexOf(row) + step];
  const exercise = (step) =>
    view.exercises[view.exercises.findIndex(([name]) => name === view.exercise) + step]?.[0];
  function scroll(pages) {
    for (const pane of [part("work"), ...part("work").children]) {
      pane.scrollTop += pages * 0.8 * pane.clientHeight;
    }
  }

  const keys = {
    enter: () => goTo(student(1), true),
    escape() {
      select(row);
      mark.focus({ preventScroll: true });
    },
    pagedown: () => scroll(1),
    pageup: () => scroll(-1),
  };
  const keysOutsideComment = {
    ...keys,
    arrowdown: () => goTo(student(1)),
    arrowup: () => goTo(student(-1)),
    arrowright: () => openExercise(exercise(1)),
    arrowleft: () => openExercise(exercise(-1)),
    n() {
      const after = view.rows.indexOf(row) + 1;
      goTo([...view.rows.slice(after), ...view.rows].find((each) => each.flag));
    },
    w() {
      whole = !whole;
      if (shown) part("answer").replaceChildren(...drawAnswer(view, whole));
    },
  };

  panel.addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    const isCommand = event.ctrlKey || event.metaKey || event.altKey;
    if (isCommand && key === "s") return void save();
    event.stopPropagation(); // Or `d d` would delete the cell.
    if (isCommand || event.shiftKey || event.isComposing) return;
    if (event.target.closest("form, summary")) return;
    const action = (event.target === comment ? keys : keysOutsideComment)[key];
    if (action) {
      event.preventDefault();
      if (row) action();
    } else if (event.target === panel && key.length === 1) {
      mark.focus({ preventScroll: true });
      mark.select();
    }
  });
  panel.addEventListener("click", (event) => {
    const { page, exercise, key } = event.target.closest(".kr-row, button")?.dataset ?? {};
    if (page) goTo(view.rows.find((each) => each.page === page));
    if (exercise) openExercise(exercise);
    if (key && row) keysOutsideComment[key]();
  });
  // A click on a row or a tab saves by itself, and must find it still there when it ends.
  for (const list of [part("class"), part("tabs")]) {
    list.addEventListener("mousedown", (event) => event.preventDefault());
  }
  for (const box of [mark, comment]) {
    box.addEventListener("blur", () => save());
    box.addEventListener("input", () => say(problem, problem));
  }
  panel.querySelector("form").addEventListener("submit", (event) => {
    event.preventDefault();
    const { title, points } = event.target.elements;
    const question = { name: title.value.trim(), points: points.value };
    if (!row || !save()) return;
    part("adding").open = false;
    openExercise(question.name, { question, saves: `the question ${question.name}` });
  });
  ask({});
}
