// Keeps the reviewer's place, and turns keys and clicks into requests.

import { Drafts } from "./drafts.js";
import { drawReport, FRAME } from "./draw.js";

const PATIENCE = 8000;
const REFRESH = 5000;
const SAVED = "Everything is saved.";
const SILENT =
  "Python doesn't answer, so nothing can be saved. Unless it is busy, run the cell again: " +
  "what you have typed is kept, and is saved then.";

function decided(mark, comment) {
  return { mark: mark.trim() ? Number(mark.replace(",", ".")) : null, comment: comment.trim() };
}

export function render({ model, on, el, signal }) {
  el.innerHTML = FRAME;
  const panel = el.firstElementChild;
  const part = (name) => panel.querySelector(`.kr-${name}`);
  const [mark, comment] = [part("mark"), part("comment")];
  const waiting = new Map(); // Requests with no reply yet, by id. Other views get our replies too.
  let latest, silence, drafts;
  let view = null; // The last reply.
  let row = null; // The line whose decision is in the boxes. It moves on before Python replies.
  let was = null; // What the boxes held before the typing.
  let shown = ""; // The work that is on show.
  let isSilent = false;
  let problem = ""; // A decision that wasn't saved stays in sight until one is.

  function say(text, isBad) {
    part("status").textContent = isSilent ? SILENT : text;
    part("status").classList.toggle("kr-bad", Boolean(isBad || isSilent));
    mark.readOnly = comment.readOnly = isSilent || !row;
  }

  function giveUp() {
    isSilent = true;
    say();
  }

  function ask(request) {
    latest = Math.random();
    waiting.set(latest, request);
    silence ??= setTimeout(giveUp, PATIENCE);
    try {
      model.send({ id: latest, exercise: view?.exercise, page: row?.dataset.page, ...request });
    } catch {
      giveUp(); // The kernel has been restarted.
    }
  }

  on("comm_live_update", () => model.comm_live || giveUp());
  on("msg:custom", (reply) => {
    const request = waiting.get(reply.id);
    if (!waiting.delete(reply.id)) return;
    clearTimeout(silence);
    isSilent = false;
    silence = waiting.size ? setTimeout(giveUp, PATIENCE) : null;
    const { decision, saves } = request;
    if (decision && !reply.error && drafts.get(decision) === decision) drafts.forget(decision);
    if (saves) problem = reply.error ? `Not saved: ${saves}. ${reply.error}` : "";
    if (reply.id === latest) {
      if (!reply.error) show(reply);
      else if (saves) ask({ page: (row?.dataset ?? view).page }); // To show what is really stored.
      else if (view && !row) show(view);
    }
    const warning = problem || reply.error || reply.remarks;
    if (warning || !(row && isEdited())) say(warning || (waiting.size ? "" : SAVED), warning);
    else if (mark.readOnly) say("");
  });

  function show(reply) {
    const [isFirst, isTyping] = [!view, row && isEdited() && row.dataset.page === reply.page];
    drafts ??= new Drafts(reply.folder);
    view = reply;
    part("tabs").innerHTML = view.tabs;
    part("class").innerHTML = view.rows;
    const rows = [...part("class").children];
    select(rows.find((line) => line.dataset.page === view.page), isTyping);
    for (const line of rows) {
      if (drafts.get(place(line)) && !(isTyping && line === row)) line.classList.add("kr-unsaved");
    }
    showWork(view.answer, view.result);
    if (isFirst) {
      mark.focus(); // Or the first digit would turn the cell into a heading.
      for (const decision of drafts.all()) ask({ decision, saves: "what you typed before" });
    }
  }

  function showWork(answer = "", result = "") {
    if (shown === answer + result) return; // A refresh must not scroll it back.
    shown = answer + result;
    part("answer").innerHTML = answer;
    part("result").innerHTML = result;
    panel.querySelectorAll("[data-report]").forEach(drawReport);
  }

  function select(line, keepsTyping) {
    const [list, isAnother] = [part("class"), row?.dataset.page !== line.dataset.page];
    row = line;
    part("name").textContent = row.firstChild.textContent;
    part("most").textContent = `of ${view.points}`;
    mark.placeholder = row.dataset.checked;
    mark.readOnly = comment.readOnly = isSilent;
    if (!keepsTyping) {
      was = decided(row.dataset.mark, row.dataset.comment);
      const boxes = drafts.get(place()) ?? row.dataset;
      if (isAnother || typed().mark !== decided(boxes.mark, "").mark) mark.value = boxes.mark;
      if (typed().comment !== boxes.comment.trim()) comment.value = boxes.comment;
    }
    for (const each of list.children) each.ariaSelected = each === row;
    if (!isAnother) return;
    showWork();
    if (document.activeElement === mark) mark.select();
    // scrollIntoView would scroll the notebook too.
    const least = row.offsetTop + 2 * row.offsetHeight - list.clientHeight;
    list.scrollTop = Math.min(Math.max(list.scrollTop, least), row.offsetTop - row.offsetHeight);
  }

  function focusMark() {
    mark.focus({ preventScroll: true });
    mark.select();
  }

  const typed = () => decided(mark.value, comment.value);
  const isEdited = () => typed().mark !== was.mark || typed().comment !== was.comment;
  const isMark = () => typed().mark >= 0 && typed().mark <= view.points;
  const place = (line = row) => ({ exercise: view.exercise, page: line.dataset.page });

  // A mark that can't be doesn't hold up the comment.
  function draft() {
    const boxes = { mark: isMark() ? mark.value : `${was.mark ?? ""}`, comment: comment.value };
    const decision = { ...place(), ...boxes, seen: row.dataset.seen, was };
    drafts.keep(decision);
    return decision;
  }

  // Returns whether the reviewer may move on.
  function save(confirms) {
    if (!row) return true;
    if (!isEdited() && !(confirms && /changed|disputed/.test(row.dataset.flag))) return true;
    if (!isMark()) {
      say(`The mark must be a number from 0 to ${view.points}. Esc puts it back.`, true);
      return false;
    }
    const decision = draft();
    was = typed();
    Object.assign(row.dataset, { mark: decision.mark, comment: decision.comment, flag: "" });
    ask({ decision, saves: `${view.exercise} for ${row.firstChild.textContent}` });
    return true;
  }

  function goTo(line, confirms) {
    if (!row || isSilent || !save(confirms)) return;
    select(line ?? row);
    focusMark();
    ask({});
  }

  function openExercise(exercise, more) {
    if (!row || !exercise || isSilent || !save()) return;
    focusMark();
    ask({ exercise, ...more });
    row = null;
    mark.readOnly = comment.readOnly = true;
    showWork();
  }

  const tab = () => panel.querySelector('[aria-pressed="true"]');
  function scroll(pages) {
    for (const pane of [part("work"), ...part("work").children]) {
      pane.scrollTop += pages * 0.8 * pane.clientHeight;
    }
  }

  const keys = {
    enter: () => goTo(row.nextSibling, true),
    escape() {
      mark.value = was.mark ?? "";
      onTyping();
      focusMark();
    },
    pagedown: () => scroll(1),
    pageup: () => scroll(-1),
  };
  const keysOutsideComment = {
    ...keys,
    arrowdown: () => goTo(row.nextSibling),
    arrowup: () => goTo(row.previousSibling),
    arrowright: () => openExercise(tab().nextSibling?.dataset.exercise),
    arrowleft: () => openExercise(tab().previousSibling?.dataset.exercise),
    n() {
      const flagged = ':is(.kr-unsaved, .kr-row:not([data-flag=""]))';
      const below = panel.querySelector(`[aria-selected="true"] ~ ${flagged}`);
      goTo(below ?? panel.querySelector(flagged));
    },
    w: () => part("answer").classList.toggle("kr-whole"),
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
    } else if (event.target === panel && key.length === 1) focusMark();
  });
  panel.addEventListener("click", (event) => {
    const target = event.target.closest(".kr-row, button");
    const { page, exercise, key } = target?.dataset ?? {};
    if (page) goTo(target);
    if (exercise) openExercise(exercise);
    if (key && row) keysOutsideComment[key]();
  });
  // A click on a row or a tab saves by itself, and must find it still there when it ends.
  for (const list of [part("class"), part("tabs")]) {
    list.addEventListener("mousedown", (event) => event.preventDefault());
  }
  for (const box of [mark, comment]) {
    box.addEventListener("blur", () => save());
    box.addEventListener("input", onTyping);
  }
  function onTyping() {
    if (isEdited()) draft();
    else drafts.forget(place());
    say(problem, problem);
  }

  // Meanwhile the class may have been graded again, or a colleague may have been marking.
  const refresh = () => row && !waiting.size && panel.offsetParent && !document.hidden && ask({});
  const timer = setInterval(refresh, REFRESH);
  signal.addEventListener("abort", () => clearInterval(timer));
  // Back from another tab, JupyterLab gives the keys to the cell, where a mark would be code.
  function onFocus({ target, relatedTarget }) {
    const notebook = el.closest(".jp-Notebook");
    if (!notebook?.contains(target) || notebook.contains(relatedTarget)) return;
    const isOurs = target === notebook || el.closest(".jp-Cell").contains(target);
    if (isOurs && !isSilent && !panel.contains(target) && !notebook.matches(":active")) {
      setTimeout(() => mark.focus({ preventScroll: true }));
    }
    refresh();
  }
  document.addEventListener("focusin", onFocus, { signal });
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
