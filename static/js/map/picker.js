// Fills a form's input from taps on the map. templates/realm/map/picker.html says how to use it.
import { hexName, position } from "./geometry.js";
import { MapViewer } from "./viewer.js";

const SVG = "http://www.w3.org/2000/svg";
const HINTS = {
  one: "Tap a hex on the map, or type its letter and number.",
  many: "Tap a hex to add it, and again to take it away.",
  route: "Tap where the way starts, then each hex where it turns.",
};

class Picker {
  constructor(element) {
    this.element = element;
    this.form = element.closest("form") ?? document.body;
    this.map = new MapViewer(element.querySelector(".map"));
    this.captions = this.map.overlay.appendChild(document.createElementNS(SVG, "g"));
    this.captions.setAttribute("class", "mark-captions");
    this.field = element.dataset.field;
    this.mode = element.dataset.mode;
    element.addEventListener("map:tap", ({ detail }) => this.tap(detail.hex));
    element.querySelector("[data-undo]").addEventListener("click", () => this.choose(this.chosen().slice(0, -1)));
    element.querySelector("[data-clear]").addEventListener("click", () => this.choose([]));
    this.form.addEventListener("input", () => this.draw());
    this.form.addEventListener("htmx:afterSettle", () => this.draw());
    this.form.addEventListener("click", ({ target }) => {
      const button = target.closest("[data-pick]");
      if (!button) return;
      ({ pick: this.field, mode: this.mode } = button.dataset);
      this.element.scrollIntoView({ block: "nearest" });
      this.draw();
    });
    this.draw();
    const openings = [[...this.listed("route"), ...this.chosen()], this.listed("offered"), this.listed("around")];
    this.map.show(openings.find((hexes) => hexes.length) ?? [], 0.7);
  }

  get input() {
    return this.field ? this.form.querySelector(`[name="${CSS.escape(this.field)}"]`) : null;
  }

  /** The hexes of the map that a text names. "3,5" is one hex, and "C5,C6" two. */
  hexesIn(text) {
    const words = text.split(/\s+/).flatMap((word) => (position(word) ? word : word.split(/[,;]/)));
    return words.map(position).filter(Boolean).map((place) => hexName(...place)).filter((hex) => this.map.has(hex));
  }

  chosen() {
    return this.hexesIn(this.input?.value ?? "");
  }

  /** What the form's main field names, kept in sight while another field is being filled. */
  target() {
    const { field } = this.element.dataset;
    return field === this.field ? [] : this.hexesIn(this.form.elements[field].value);
  }

  listed(kind) {
    return [...this.form.querySelectorAll(`[data-${kind}]`)].flatMap(({ dataset }) => this.hexesIn(dataset[kind]));
  }

  tap(hex) {
    if (!this.input) return;
    const chosen = this.chosen();
    const place = chosen.indexOf(hex);
    const { options } = this.input;
    if (this.mode === "one") {
      if (options && ![...options].some(({ value }) => value === hex)) this.say(`${hex} cannot be chosen here.`);
      else this.choose([hex]);
    } else if (this.mode === "many") {
      this.choose(place < 0 ? [...chosen, hex] : chosen.filter((other) => other !== hex));
    } else if (place >= 0) {
      this.choose(chosen.slice(0, place === chosen.length - 1 ? place : place + 1));
    } else {
      this.choose(chosen.length ? [...chosen, ...this.line(chosen.at(-1), hex)] : [hex]);
    }
  }

  /** The hexes in a straight line from `from` to `to`. The quote says if the route is blocked. */
  line(from, to) {
    const { layout } = this.map;
    const goal = layout.centre(to);
    const distance = (hex) => Math.hypot(...layout.centre(hex).map((at, axis) => at - goal[axis]));
    const way = [];
    for (let here = from; here !== to; way.push(here)) {
      const [column, row] = position(here);
      const [nearest] = [-1, 0, 1]
        .flatMap((across) => [-1, 0, 1].map((down) => [column + across, row + down]))
        .map((place) => hexName(...place))
        .filter((hex) => this.map.has(hex) && layout.adjoin(here, hex) && distance(hex) < distance(here))
        .sort((a, b) => distance(a) - distance(b));
      here = nearest ?? to;
    }
    return way;
  }

  choose(hexes) {
    this.input.value = hexes.join(" ");
    for (const type of ["input", "change"]) this.input.dispatchEvent(new Event(type, { bubbles: true }));
  }

  draw() {
    const chosen = this.chosen();
    const route = this.mode === "route" && chosen.length ? chosen : this.listed("route");
    this.map.mark("offered", this.listed("offered"));
    this.drawPainted();
    this.map.mark("chosen", chosen);
    this.map.mark("first", this.mode === "many" ? chosen.slice(0, 1) : this.target());
    this.map.mark("wrong", this.listed("wrong"));
    this.map.trace("route-halo", route);
    this.map.trace("route", route);
    this.map.overlay.append(this.captions);
    for (const button of this.element.querySelectorAll("[data-undo], [data-clear]")) {
      button.hidden = this.mode === "one";
      button.disabled = !chosen.length;
    }
    for (const button of this.form.querySelectorAll("[data-pick]")) {
      button.setAttribute("aria-pressed", button.dataset.pick === this.field);
    }
    this.say(this.progress(chosen));
  }

  /** Keeps in sight the hexes of every button that has a data-caption, and writes it on them. */
  drawPainted() {
    const painted = new Map();
    for (const { dataset } of this.form.querySelectorAll("[data-pick][data-caption]")) {
      for (const hex of this.hexesIn(this.form.elements[dataset.pick].value)) {
        painted.set(hex, [...(painted.get(hex) ?? []), dataset.caption].filter(Boolean));
      }
    }
    this.map.mark("painted", [...painted.keys()]);
    this.captions.replaceChildren();
    for (const [hex, captions] of painted) {
      const [x, y] = this.map.layout.centre(hex);
      for (const [line, caption] of captions.entries()) {
        const text = this.captions.appendChild(document.createElementNS(SVG, "text"));
        text.setAttribute("x", x);
        text.setAttribute("y", y + 13 * (line + 1 - captions.length / 2));
        text.textContent = caption;
      }
    }
  }

  progress(chosen) {
    const { field, hint, most } = this.element.dataset;
    if (!this.input) return hint;
    if (!chosen.length) return (field === this.field && hint) || HINTS[this.mode];
    if (this.mode === "many") return `${chosen.length}${most ? ` of ${most}` : ""} chosen, ${chosen[0]} first.`;
    return this.mode === "one" ? `${chosen[0]} is chosen.` : `From ${chosen[0]} to ${chosen.at(-1)}.`;
  }

  say(words) {
    this.element.querySelector(".help").textContent = words;
  }
}

for (const element of document.querySelectorAll(".map-picker")) new Picker(element);
