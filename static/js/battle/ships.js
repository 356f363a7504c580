// Each ship's hits and its sinking clock. The phone keeps the moment at which the ship goes down,
// so a reload or a locked screen loses no time.
const SOUND = { hits: 0, sinksAt: null };

function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(key)) ?? SOUND;
  } catch {
    return SOUND;
  }
}

function keep(key, damage) {
  try {
    localStorage.setItem(key, JSON.stringify(damage));
  } catch {
    // If storage is unavailable, the count lasts until the page is left.
  }
}

function watch(hull) {
  const key = `hull ${hull.dataset.hull}`;
  const limit = Number(hull.dataset.hits);
  const [status, timer] = hull.querySelectorAll("output, [role=timer]");
  let damage = recall(key);

  const moves = {
    hit({ hits, sinksAt }) {
      const clock = hits + 1 >= limit ? Date.now() + hull.dataset.minutes * 60_000 : null;
      return { hits: Math.min(limit, hits + 1), sinksAt: sinksAt ?? clock };
    },
    // Only the last Mending stops the clock.
    mend: ({ hits, sinksAt }) => (hits > 1 ? { hits: hits - 1, sinksAt } : SOUND),
    reset: (now) => (window.confirm("Clear this ship’s hits and its clock?") ? SOUND : now),
  };

  function show() {
    const left = damage.sinksAt && Math.ceil((damage.sinksAt - Date.now()) / 1000);
    const sunk = left !== null && left <= 0;
    const text = sunk ? "Sunk" : `${damage.hits} of ${limit} hits${left ? ", sinking in" : ""}`;
    if (status.value !== text) status.value = text;
    const seconds = String(left % 60).padStart(2, "0");
    timer.textContent = left > 0 ? `${Math.floor(left / 60)}:${seconds}` : "";
    status.parentElement.className = `note ${sunk ? "bad" : left ? "warn" : ""}`;
    hull.querySelector("[value=hit]").disabled = sunk;
    hull.querySelector("[value=mend]").disabled = sunk || !damage.hits;
  }

  hull.addEventListener("click", ({ target }) => {
    if (!moves[target.value]) return;
    damage = moves[target.value](damage);
    keep(key, damage);
    show();
  });
  hull.hidden = false;
  show();
  setInterval(show, 250);
}

document.querySelectorAll("[data-hull]").forEach(watch);
