// Draws a Canvas in blocks of hexes, so that a stroke costs the same on a map of any size.
import { hexName, position } from "../map/geometry.js";
import { LABEL, REGION, TERRAIN, TERRAINS } from "./canvas.js";

const BLOCK = 16;
const MARGIN = 90;

export function element(name, attributes = {}, text = "") {
  const made = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, value);
  made.textContent = text;
  return made;
}

export class Sheet {
  #blocks = new Map();
  #bounds;

  constructor(svg, canvas) {
    this.svg = svg;
    this.canvas = canvas;
    this.paper = element("rect", { class: "paper" });
    this.ground = element("g");
    this.tracing = element("g");
    this.rules = element("rect", { fill: "url(#ruled)" });
    this.borders = element("g", { class: "region" });
    this.words = element("g", { class: "words" });
    this.regionNames = this.words.appendChild(element("g", { class: "large" }));
    // The viewer takes any place in this shape for a hex, which lets gaps be painted in.
    this.field = element("path", { id: "hexes", fill: "transparent" });
    this.features = svg.querySelector("#features");
    svg.append(this.paper, this.ground, this.tracing, this.rules, this.borders, this.features, this.words, this.field);
    this.draw(canvas.cells.keys());
  }

  /** The rectangle through the centres of the outermost hexes, made wider all round. */
  box(wider) {
    const { bounds: { left, top, right, bottom }, layout: { step: [across, down], byColumn } } = this.canvas;
    const width = (right - left) * across + (byColumn ? 0 : across / 2) + 2 * wider;
    const height = (bottom - top) * down + (byColumn ? down / 2 : 0) + 2 * wider;
    return { x: left * across - wider, y: top * down - wider, width, height };
  }

  /** True if the sheet has changed its size. */
  draw(hexes) {
    const stale = new Set();
    for (const hex of hexes) stale.add(position(hex).map((line) => Math.floor(line / BLOCK)).join());
    for (const key of stale) this.#drawBlock(key);
    this.#nameRegions();
    if (this.#bounds === this.canvas.bounds) return false;
    this.#bounds = this.canvas.bounds;
    const { x, y, width, height } = this.box(10);
    this.field.setAttribute("d", `M${x} ${y}h${width}v${height}h${-width}z`);
    this.svg.setAttribute("viewBox", Object.values(this.box(MARGIN)).join(" "));
    for (const [rect, wider] of [[this.paper, MARGIN], [this.rules, 40]]) {
      for (const [key, value] of Object.entries(this.box(wider))) rect.setAttribute(key, value);
    }
    return true;
  }

  #drawBlock(key) {
    const { cells, layout } = this.canvas;
    const [left, top] = key.split(",").map((block) => block * BLOCK);
    const hexes = Array.from({ length: BLOCK ** 2 }, (_, n) => hexName(left + (n % BLOCK), top + Math.floor(n / BLOCK)))
      .filter((hex) => cells.has(hex));
    const having = (part) => hexes.filter((hex) => cells.get(hex)[part]);
    const ground = TERRAINS.flatMap((terrain) => {
      const d = layout.outlines(hexes.filter((hex) => cells.get(hex)[TERRAIN] === terrain));
      return d ? [element("path", { d, class: `paint-${terrain}` }), element("path", { d, fill: `url(#tile-${terrain})` })] : [];
    });
    const border = element("path", { d: layout.outlines(having(REGION)) });
    const words = having(LABEL).map((hex) => this.#text(hex, cells.get(hex)[LABEL], 28));
    for (const drawn of this.#blocks.get(key)?.drawn ?? []) drawn.remove();
    this.#blocks.set(key, { drawn: [...ground, border, ...words], inRegions: having(REGION) });
    this.ground.append(...ground);
    this.borders.append(border);
    this.words.append(...words);
  }

  #nameRegions() {
    const regions = new Map();
    for (const { inRegions } of this.#blocks.values()) {
      for (const hex of inRegions) {
        const name = this.canvas.cells.get(hex)[REGION];
        (regions.get(name) ?? regions.set(name, []).get(name)).push(hex);
      }
    }
    this.regionNames.replaceChildren();
    for (const [name, hexes] of regions) this.regionNames.append(this.#text(hexes[hexes.length >> 1], name, 8));
  }

  #text(hex, words, lower) {
    const [x, y] = this.canvas.layout.centre(hex);
    return element("text", { x, y: y + lower }, words);
  }
}
