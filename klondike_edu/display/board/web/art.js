// Cuts Python's one sheet of drawings into a picture for each card.
// A picture is much cheaper to lay out and to move than the same drawing as elements of the page.

const FOUR_COLORS = "--k-clubs:#0a7a35;--k-diamonds:#1257c9";

const sets = new Map();

// All the boards of a page share their pictures.
export function artFor(sheet, fourColors) {
  if (!sets.has(fourColors)) sets.set(fourColors, new Art(sheet, fourColors));
  return sets.get(fourColors);
}

class Art {
  constructor(sheet, fourColors) {
    this.sheet = new DOMParser().parseFromString(sheet, "image/svg+xml");
    this.style = `color:#fff;${fourColors ? FOUR_COLORS : ""}`;
    this.images = new Map();
    // Load every picture in spare moments, so that no card is blank as it turns over.
    this.sheet.querySelectorAll("symbol").forEach(({ id }, index) => {
      setTimeout(() => this.image(id.slice(2)), 500 + 40 * index);
    });
  }

  // `name` is a card's code, "back", or a suit's sign such as "suit-hearts".
  image(name) {
    if (!this.images.has(name)) {
      const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 140" width="100"
        height="140" style="${this.style}"><defs>${this.parts(name)}</defs><use href="#k-${name}"/></svg>`;
      const src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
      this.images.set(name, Object.assign(new Image(), { src, alt: "" }));
    }
    return this.images.get(name);
  }

  // A drawing, and all the others that it uses.
  parts(name) {
    const parts = new Set([this.sheet.getElementById(`k-${name}`)]);
    for (const part of parts) {
      for (const user of [part, ...part.querySelectorAll("[href]")]) {
        const link = user.getAttribute("href");
        if (link) parts.add(this.sheet.getElementById(link.slice(1)));
      }
    }
    return [...parts].map((part) => part.outerHTML).join("");
  }
}
