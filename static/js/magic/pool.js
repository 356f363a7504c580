// A caster's magic points, by the same rule as `pools` in magic/rules.py.
export const [START, END, REVERSE] = ["start_land_event", "end_land_event", "reverse"];

/** The pool in use after these lines. It is full as the day begins, as a Land Event starts, and as it ends (G3). */
export function reckon(lines, total) {
  const state = { spent: 0, inLandEvent: false, hadLandEvent: false };
  for (const { kind, points } of lines.filter((line) => !line.undone && line.kind !== REVERSE)) {
    if (kind === START || kind === END) Object.assign(state, { spent: 0, inLandEvent: kind === START });
    state.hadLandEvent ||= kind === START;
    state.spent -= points;
  }
  return { ...state, left: Math.max(0, total - state.spent) };
}
