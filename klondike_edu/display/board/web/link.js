// The line to Python: numbers each request, and notices when no answer comes.

const PATIENCE_MS = 3000;
const THINKING_MS = 40000;

export class Link {
  constructor(model, view, onSilence) {
    Object.assign(this, { model, view, onSilence, sent: 0, awaited: 0, answered: 0 });
  }

  // Returns the request's number, which `answered` reaches once Python has dealt with it.
  send(action, details) {
    if (this.answered >= this.awaited) this.timer = setTimeout(this.onSilence, PATIENCE_MS);
    this.awaited = this.sent + 1;
    return this.post(action, details);
  }

  // For what the board asks by itself. Nobody is waiting, so a busy kernel is no news.
  sendQuietly(action) {
    if (this.answered === this.sent) this.post(action);
  }

  post(action, details) {
    const { revision, view } = this;
    try {
      this.model.send({ do: action, revision, ...details, view, number: ++this.sent });
    } catch {
      // The kernel has gone, which the silence will tell.
    }
    return this.sent;
  }

  receive({ revision, answered, tone }) {
    Object.assign(this, { revision, answered: answered[this.view] ?? 0 });
    clearTimeout(this.timer);
    const patience = tone === "busy" ? THINKING_MS : PATIENCE_MS;
    if (this.answered < this.awaited) this.timer = setTimeout(this.onSilence, patience);
  }
}
