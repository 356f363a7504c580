// Pan, pinch, wheel, zoom buttons, keyboard and tap-a-hex, for a map from realm.map.drawing.
//
//   {% include "realm/map/frame.html" with svg=... %}     with css/map.css in the page's head
//   const map = new MapViewer(document.querySelector(".map"));
//   map.element.addEventListener("map:tap", ({ detail }) => map.mark("chosen", [detail.hex]));
//
// mark(kind, hexes) and trace(kind, hexes) draw hexes and a route as <path class="mark-KIND">.
// While `map.brush` is true, one pointer sends "map:brush" for each hex that it crosses, and two
// pan and pinch. The sheet is a layer of its own: a drag moves it and draws nothing again.
import { Layout, hexName, position } from "./geometry.js";

const SVG = "http://www.w3.org/2000/svg";
const MOST = 2.6;
const READABLE = 0.8; // A hex is then larger than a fingertip, and has room for its name.
const SLOP = 8;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class MapViewer {
  brush = false;
  /** How many pixels at the bottom of the viewport are covered by another element. */
  covered = 0;
  #pointers = new Map();
  #marks = new Map();
  #view = { x: 0, y: 0, scale: 1 };
  #drawnAt = 1;
  #travel = 0;
  #brushed = null;
  #cursor = null;
  #settling = 0;

  constructor(element) {
    this.element = element;
    this.window = element.querySelector(".map-window");
    this.layer = element.querySelector(".map-layer");
    this.#adopt();
    element.classList.add("live");
    this.#listen();
    this.fit();
    // A window that has grown, as when a phone is turned, raises the least scale.
    new ResizeObserver(() => this.zoom(1)).observe(this.window);
  }

  /** Puts another drawing of the map in place of this one, and keeps the view and the marks. */
  replace(svg) {
    this.sheet.replaceWith(svg);
    this.#adopt();
    this.#settle();
  }

  /** Are the hexes too small to make out, or to tap? */
  get isSmall() {
    return this.#view.scale < READABLE / 3;
  }

  has(hex) {
    return Boolean(position(hex)) && this.hexes.isPointInFill(this.#svgPoint(this.layout.centre(hex)));
  }

  mark(kind, hexes) {
    this.#draw(kind, this.layout.outlines(hexes));
  }

  trace(kind, hexes) {
    this.#draw(kind, this.layout.route(hexes));
  }

  fit() {
    this.#view.scale = this.#least();
    this.#settle();
  }

  /** Centres these hexes, and zooms in as far as it can while showing them all. */
  show(hexes, closest = 1) {
    if (!hexes.length) return;
    const points = hexes.map((hex) => this.layout.centre(hex));
    const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
    const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
    const [width, height] = [this.window.clientWidth, this.window.clientHeight - this.covered];
    const holds = Math.min(closest, width / (right - left + 160), height / (bottom - top + 160));
    const scale = Math.max(this.#least(), holds);
    const x = width / 2 - ((left + right) / 2 - this.box.x) * scale;
    this.#view = { x, y: height / 2 - ((top + bottom) / 2 - this.box.y) * scale, scale };
    this.#settle();
  }

  /** Pans just far enough for a hex to be in sight. */
  reveal(hex) {
    const [x, y] = this.layout.centre(hex);
    const view = this.#view;
    const into = (at, length) => Math.max(0, 60 - at) - Math.max(0, at - length + 60);
    view.x += into(view.x + (x - this.box.x) * view.scale, this.window.clientWidth);
    view.y += into(view.y + (y - this.box.y) * view.scale, this.window.clientHeight - this.covered);
    this.#move();
  }

  zoom(factor, x = this.window.clientWidth / 2, y = this.window.clientHeight / 2) {
    const view = this.#view;
    const scale = Math.max(this.#least(), Math.min(MOST, view.scale * factor));
    const change = scale / view.scale;
    this.#view = { x: x - (x - view.x) * change, y: y - (y - view.y) * change, scale };
    this.#move();
  }

  #adopt() {
    this.sheet = this.layer.querySelector(".map-sheet");
    this.hexes = this.sheet.querySelector("#hexes");
    this.box = this.sheet.viewBox.baseVal;
    this.layout = new Layout(this.sheet.dataset.stagger);
    // Marks and names have a sheet of their own, so that a change to them leaves the map alone.
    this.overlay ??= this.layer.appendChild(document.createElementNS(SVG, "svg"));
    this.overlay.setAttribute("viewBox", this.sheet.getAttribute("viewBox"));
    this.overlay.setAttribute("class", "map-marks");
    this.overlay.setAttribute("aria-hidden", "true");
    this.names ??= this.overlay.appendChild(document.createElementNS(SVG, "g"));
  }

  #draw(kind, outline) {
    if (!this.#marks.has(kind)) {
      const path = this.overlay.appendChild(document.createElementNS(SVG, "path"));
      path.setAttribute("class", `mark-${kind}`);
      this.#marks.set(kind, path);
    }
    const path = this.#marks.get(kind);
    if (path.getAttribute("d") !== outline) path.setAttribute("d", outline);
  }

  #svgPoint([x, y]) {
    return Object.assign(this.sheet.createSVGPoint(), { x, y });
  }

  #least() {
    const { clientWidth, clientHeight } = this.window;
    return Math.min(MOST, clientWidth / this.box.width, clientHeight / this.box.height) || 1;
  }

  #onSheet(x, y) {
    const view = this.#view;
    return [(x - view.x) / view.scale + this.box.x, (y - view.y) / view.scale + this.box.y];
  }

  #inWindow(event) {
    const { left, top } = this.window.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  }

  #hexAt(x, y) {
    const hex = this.layout.hexAt(...this.#onSheet(x, y));
    return this.has(hex) ? hex : null;
  }

  #place() {
    const view = this.#view;
    const within = (at, spare) => (spare > 0 ? spare / 2 : Math.max(spare, Math.min(0, at)));
    view.x = within(view.x, this.window.clientWidth - this.box.width * view.scale);
    view.y = within(view.y, this.window.clientHeight - this.covered - this.box.height * view.scale);
    const [x, y] = [Math.round(view.x), Math.round(view.y)];
    this.layer.style.transform = `translate(${x}px, ${y}px) scale(${view.scale / this.#drawnAt})`;
  }

  #move() {
    this.#place();
    clearTimeout(this.#settling);
    this.#settling = setTimeout(() => this.#pointers.size || this.#settle(), 120);
  }

  /** Redraws the sheet at its zoomed size, so that it is sharp. */
  #settle() {
    const { scale } = this.#view;
    this.#drawnAt = scale;
    this.layer.style.width = `${this.box.width * scale}px`;
    this.layer.style.height = `${this.box.height * scale}px`;
    this.#place();
    this.names.replaceChildren(...(scale < READABLE ? [] : this.#namesInSight()));
  }

  *#namesInSight() {
    const [left, top] = this.#onSheet(0, 0);
    const [right, bottom] = this.#onSheet(this.window.clientWidth, this.window.clientHeight);
    const [across, down] = this.layout.step;
    for (let column = Math.floor(left / across) - 1; column <= right / across + 1; column++) {
      for (let row = Math.floor(top / down) - 1; row <= bottom / down + 1; row++) {
        const name = hexName(column, row);
        if (!this.has(name)) continue;
        const [x, y] = this.layout.point(column, row);
        const text = document.createElementNS(SVG, "text");
        text.setAttribute("x", x);
        text.setAttribute("y", y - 26);
        text.textContent = name;
        yield text;
      }
    }
  }

  #send(type, hex) {
    if (!hex || !this.has(hex)) return;
    this.element.dispatchEvent(new CustomEvent(type, { bubbles: true, detail: { hex } }));
  }

  #listen() {
    const on = (type, handle, options) => this.window.addEventListener(type, handle, options);
    on("pointerdown", (event) => this.#press(event));
    on("pointermove", (event) => this.#drag(event));
    on("pointerup", (event) => this.#release(event));
    on("pointercancel", (event) => this.#release(event));
    on("keydown", (event) => this.#key(event));
    on("pointerleave", () => this.mark("hover", []));
    on("blur", () => this.mark("cursor", []));
    on("wheel", (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 4 : 1);
      this.zoom(Math.exp(-pixels / 450), ...this.#inWindow(event));
    }, { passive: false });
    for (const button of this.element.querySelectorAll("[data-zoom]")) {
      const factor = Number(button.dataset.zoom);
      button.addEventListener("click", () => (factor ? this.zoom(factor) : this.fit()));
    }
  }

  #press(event) {
    if (event.button) return;
    this.window.setPointerCapture(event.pointerId);
    this.#travel = this.#pointers.size ? Infinity : 0;
    this.#brushed = null;
    this.#pointers.set(event.pointerId, this.#inWindow(event));
  }

  #drag(event) {
    const from = this.#pointers.get(event.pointerId);
    const to = this.#inWindow(event);
    if (!from) return this.mark("hover", [this.#hexAt(...to)].filter(Boolean));
    const [other] = [...this.#pointers].filter(([id]) => id !== event.pointerId).map(([, at]) => at);
    this.#pointers.set(event.pointerId, to);
    this.#travel += Math.hypot(to[0] - from[0], to[1] - from[1]);
    if (this.brush && !other) {
      if (this.#travel > SLOP && this.#travel < Infinity) {
        this.#paint(from);
        this.#paint(to);
      }
      return;
    }
    this.#view.x += (to[0] - from[0]) / this.#pointers.size;
    this.#view.y += (to[1] - from[1]) / this.#pointers.size;
    if (!other) return this.#move();
    const apart = ([x, y]) => Math.hypot(x - other[0], y - other[1]) || 1;
    this.zoom(apart(to) / apart(from), (to[0] + other[0]) / 2, (to[1] + other[1]) / 2);
  }

  #paint(at) {
    const hex = this.#hexAt(...at);
    if (hex === this.#brushed) return;
    this.#brushed = hex;
    this.#send("map:brush", hex);
  }

  #release(event) {
    const at = this.#pointers.get(event.pointerId);
    if (!this.#pointers.delete(event.pointerId)) return;
    if (event.type === "pointerup" && this.#travel <= SLOP) {
      this.#cursor = this.#hexAt(...at);
      this.#send("map:tap", this.#cursor);
    }
    this.#move();
  }

  #key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in ARROWS) this.#step(...ARROWS[event.key]);
    else if (event.key === "Enter" || event.key === " ") this.#send("map:tap", this.#cursor);
    else if (event.key === "+" || event.key === "=") this.zoom(1.5);
    else if (event.key === "-") this.zoom(1 / 1.5);
    else if (event.key === "0") this.fit();
    else return;
    event.preventDefault();
  }

  #step(right, down) {
    const middle = this.#onSheet(this.window.clientWidth / 2, this.window.clientHeight / 2);
    const [column, row] = position(this.#cursor ?? this.layout.hexAt(...middle));
    const next = this.#cursor ? hexName(column + right, row + down) : hexName(column, row);
    // The cursor may cross a gap in the map, but not leave the sheet.
    const [x, y] = this.layout.centre(next);
    const { x: left, y: top, width, height } = this.box;
    if (x < left + 80 || x > left + width - 80 || y < top + 80 || y > top + height - 80) return;
    this.#cursor = next;
    this.mark("cursor", [next]);
    this.reveal(next);
    this.element.querySelector(".map-status").textContent = next;
  }
}
