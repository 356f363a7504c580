// The map being painted, and its history. A cell is [terrain, region, name], and is never changed
// in place; a place with no hex has no cell.
import { Layout, hexName, position } from "../map/geometry.js";

export const TERRAINS = ["hills", "wasteland", "forest", "mountains", "sea"];
export const [TERRAIN, REGION, LABEL] = [0, 1, 2];

const same = (one, other) => one === other || Boolean(one && other && one.every((part, index) => part === other[index]));

export class Canvas {
  cells = new Map();
  /** Called with the hexes that have just changed. */
  onChange = () => {};
  #saved;
  #past = [];
  #future = [];
  #step = null;

  constructor({ stagger, left, top, terrain, regions, labels }) {
    const byLetter = Object.fromEntries(TERRAINS.map((name) => [name[0], name]));
    this.layout = new Layout(stagger);
    this.bounds = { left, top, right: left + terrain[0].length - 1, bottom: top + terrain.length - 1 };
    for (const [row, line] of terrain.entries()) {
      for (const [column, letter] of [...line].entries()) {
        const hex = hexName(left + column, top + row);
        if (byLetter[letter]) this.cells.set(hex, [byLetter[letter], regions[hex] ?? "", labels[hex] ?? ""]);
      }
    }
    this.#saved = new Map(this.cells);
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  /** Each hex that differs from the saved map, as the server wants it. */
  edits() {
    const touched = new Set(this.#past.flatMap((step) => [...step.cells.keys()]));
    const changed = [...touched].filter((hex) => !same(this.cells.get(hex), this.#saved.get(hex)));
    return Object.fromEntries(changed.map((hex) => [hex, this.cells.get(hex) ?? [null]]));
  }

  /** The same hexes as they were when the page was opened, so that the server can tell what was changed. */
  originals() {
    return Object.fromEntries(Object.keys(this.edits()).map((hex) => [hex, this.#saved.get(hex) ?? [null]]));
  }

  holds([column, row], { left, top, right, bottom } = this.bounds) {
    return column >= left && column <= right && row >= top && row <= bottom;
  }

  around(hex) {
    const [column, row] = position(hex);
    const [x, y] = this.layout.point(column, row);
    const touching = [];
    for (const c of [column - 1, column, column + 1]) {
      for (const r of [row - 1, row, row + 1]) {
        const [px, py] = this.layout.point(c, r);
        const apart = Math.hypot(px - x, py - y);
        if (apart > 0 && apart < 80 && this.holds([c, r])) touching.push(hexName(c, r));
      }
    }
    return touching;
  }

  /** The hexes joined to one that share its terrain, and its region when that is what is painted. */
  patch(start, part) {
    const look = (hex) => this.cells.get(hex)?.slice(0, part + 1).join("\n");
    const wanted = look(start);
    const found = new Set([start]);
    for (const hex of found) {
      for (const near of this.around(hex)) if (look(near) === wanted) found.add(near);
    }
    return [...found];
  }

  /** Starts a new undo step. */
  endStroke() {
    this.#step = null;
  }

  paint(hexes, part, value) {
    const painted = (cell) => {
      if (part === TERRAIN) return value ? (cell ?? ["", "", ""]).with(TERRAIN, value) : undefined;
      return cell?.with(part, value);
    };
    const changes = hexes.map((hex) => [hex, painted(this.cells.get(hex))]);
    this.#record(new Map(changes.filter(([hex, cell]) => !same(cell, this.cells.get(hex)))), this.bounds);
  }

  /** Adds sea along one edge. False if the map would then have more than `most` hexes. */
  grow(edge, lines, most) {
    const [side, sign] = { north: ["top", -1], south: ["bottom", 1], west: ["left", -1], east: ["right", 1] }[edge];
    const bounds = { ...this.bounds, [side]: this.bounds[side] + sign * lines };
    const added = new Map();
    for (let column = bounds.left; column <= bounds.right; column++) {
      for (let row = bounds.top; row <= bounds.bottom; row++) {
        if (!this.holds([column, row])) added.set(hexName(column, row), ["sea", "", ""]);
      }
    }
    if (this.cells.size + added.size > most) return false;
    this.endStroke();
    this.#record(added, bounds);
    this.endStroke();
    return true;
  }

  /**
   * Paints a draft's edits as one undo step. It leaves out the hexes that somebody has saved
   * differently since the draft was begun, and returns them.
   */
  restore({ edits, originals, bounds }) {
    const cellOf = (sent) => (sent[TERRAIN] ? sent : undefined);
    const unsaved = Object.keys(edits).filter((hex) => !same(cellOf(edits[hex]), this.cells.get(hex)));
    const isUntouched = (hex) => same(cellOf(originals[hex]), this.cells.get(hex));
    const leftOut = unsaved.filter((hex) => !isUntouched(hex));
    const widest = (pick, side) => [side, pick(bounds[side], this.bounds[side])];
    const sides = [widest(Math.min, "left"), widest(Math.min, "top"), widest(Math.max, "right"), widest(Math.max, "bottom")];
    this.#record(new Map(unsaved.filter(isUntouched).map((hex) => [hex, cellOf(edits[hex])])), Object.fromEntries(sides));
    this.endStroke();
    return leftOut;
  }

  undo() {
    this.#travel(this.#past, this.#future);
  }

  redo() {
    this.#travel(this.#future, this.#past);
  }

  #record(cells, bounds) {
    if (!cells.size) return;
    if (!this.#step) {
      this.#step = { cells: new Map(), bounds: this.bounds };
      this.#past.push(this.#step);
    }
    this.#future = [];
    for (const hex of cells.keys()) {
      if (!this.#step.cells.has(hex)) this.#step.cells.set(hex, this.cells.get(hex));
    }
    this.#apply({ cells, bounds });
  }

  #travel(from, to) {
    this.endStroke();
    const step = from.pop();
    if (!step) return;
    to.push({ cells: new Map([...step.cells.keys()].map((hex) => [hex, this.cells.get(hex)])), bounds: this.bounds });
    this.#apply(step);
  }

  #apply({ cells, bounds }) {
    this.bounds = bounds;
    for (const [hex, cell] of cells) {
      if (cell) this.cells.set(hex, cell);
      else this.cells.delete(hex);
    }
    this.onChange([...cells.keys()]);
  }
}
