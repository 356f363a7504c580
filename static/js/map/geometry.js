// Where hexes lie on the sheet: the same sums as realm/map/drawing/geometry.py.
const ACROSS = 60;
const ALONG = 70;
const FLAT_TOPPED = [[40, 0], [20, 35], [-20, 35], [-40, 0], [-20, -35], [20, -35]];

export function hexName(column, row) {
  let letters = "";
  for (let n = column > 0 ? column : 1 - column; n; n = Math.floor((n - 1) / 26)) {
    letters = String.fromCharCode(65 + ((n - 1) % 26)) + letters;
  }
  return `${column > 0 ? "" : "W-"}${letters}${row}`;
}

/** [column, row] of a hex written as C5, c5, 0305 or 3,5; null for anything else. */
export function position(text) {
  const tidy = text.replace(/\s/g, "").toUpperCase();
  const figures = /^(-?\d{1,6})[,.;](-?\d{1,6})$/.exec(tidy) ?? /^(\d{1,2})(\d\d)$/.exec(tidy) ?? /^(\d{2,3})(\d{3})$/.exec(tidy);
  if (figures) return [Number(figures[1]), Number(figures[2])];
  const named = /^(W-)?([A-Z]{1,4})(-?\d{1,6})$/.exec(tidy);
  if (!named) return null;
  const column = [...named[2]].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0);
  return [named[1] ? 1 - column : column, Number(named[3])];
}

export class Layout {
  constructor(stagger) {
    this.byColumn = stagger.endsWith("columns");
    this.shifted = stagger.startsWith("odd") ? 1 : 0;
    this.step = this.byColumn ? [ACROSS, ALONG] : [ALONG, ACROSS];
    this.corners = this.byColumn ? FLAT_TOPPED : FLAT_TOPPED.map(([x, y]) => [y, x]);
  }

  point(column, row) {
    const shift = (Math.abs((this.byColumn ? column : row) % 2) === this.shifted) * ALONG / 2;
    return this.byColumn ? [column * ACROSS, row * ALONG + shift] : [column * ALONG + shift, row * ACROSS];
  }

  centre(name) {
    return this.point(...position(name));
  }

  /** The hex that holds a point of the sheet is the one whose centre is nearest. */
  hexAt(x, y) {
    const column = Math.round(x / this.step[0]);
    const row = Math.round(y / this.step[1]);
    let best = { distance: Infinity };
    for (const c of [column - 1, column, column + 1]) {
      for (const r of [row - 1, row, row + 1]) {
        const [cx, cy] = this.point(c, r);
        const distance = Math.hypot(cx - x, cy - y);
        if (distance < best.distance) best = { distance, name: hexName(c, r) };
      }
    }
    return best.name;
  }

  adjoin(one, other) {
    const [[ax, ay], [bx, by]] = [this.centre(one), this.centre(other)];
    return one !== other && Math.hypot(ax - bx, ay - by) < ALONG + 1;
  }

  /** Path data for the outline of each of these hexes. */
  outlines(names) {
    return names.map((name) => {
      const [x, y] = this.centre(name);
      return `M${this.corners.map(([dx, dy]) => `${x + dx} ${y + dy}`).join("L")}z`;
    }).join("");
  }

  /** Path data for a line through these hexes. */
  route(names) {
    return names.length ? `M${names.map((name) => this.centre(name).join(" ")).join("L")}` : "";
  }
}
