// A caster's magic points, by the same rule as `pools` in magic/rules.py.
export const [START, END, REVERSE] = ["start_land_event", "end_land_event", "reverse"];

/** The day's pools. One is full as the day begins, as a Land Event starts, and as it ends (G3). */
function pools(lines) {
  const found = [{ spent: 0, inLandEvent: false }];
  for (const { kind, points } of lines.filter((line) => !line.undone && line.kind !== REVERSE)) {
    if (kind === START || kind === END) found.push({ spent: 0, inLandEvent: kind === START });
    found.at(-1).spent -= points;
  }
  return found;
}

/** The pool in use after these lines. */
export function reckon(lines, total) {
  const day = pools(lines);
  const { spent, inLandEvent } = day.at(-1);
  const hadLandEvent = day.some((pool) => pool.inLandEvent);
  return { spent, inLandEvent, hadLandEvent, left: Math.max(0, total - spent) };
}

/** The points spent beyond each pool's total. Reversing a start or an end joins two pools. */
export const overspent = (lines, total) => pools(lines).reduce((sum, { spent }) => sum + Math.max(0, spent - total), 0);
