// The line to Python: numbers each request, and notices when no answer comes.

const PATIENCE_MS = 3000;
const THINKING_MS = 30000;

export class Link {
  constructor(model, view, onSilence) {
    Object.assign(this, { model, view, onSilence, sent: 0, awaited: 0, answered: 0 });
  }

  get waiting() {
    return this.answered < this.sent;
  }

  // Returns the request's number, which `answered` reaches once Python has dealt with it.
  send(action, details = {}) {
    if (this.answered >= this.awaited) this.wait(PATIENCE_MS);
    this.awaited = this.sent + 1;
    return this.sendQuietly(action, details);
  }

  // For what the board asks by itself. Nobody is waiting, so a busy kernel is no news.
  sendQuietly(action, details = {}) {
    const { revision } = this;
    const request = { do: action, revision, ...details, view: this.view, number: ++this.sent };
    try {
      this.model.send(request);
    } catch {
      // The kernel has gone, which the silence will tell.
    }
    return this.sent;
  }

  receive(scene) {
    this.revision = scene.revision;
    this.answered = scene.answered?.[this.view] ?? 0;
    this.close();
    if (this.answered >= this.awaited) return;
    this.wait(scene.tone === "busy" ? THINKING_MS : PATIENCE_MS);
  }

  wait(milliseconds) {
    this.close();
    this.timer = setTimeout(this.onSilence, milliseconds);
  }

  close() {
    clearTimeout(this.timer);
  }
}
