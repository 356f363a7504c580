// Counts attribute points as they are spent. The server sends the cost of each score.
const tally = document.querySelector("[data-pool]");

function update() {
  const costs = tally.dataset.costs.split(" ").map(Number);
  const scores = [...tally.closest("form").querySelectorAll("input[type=number]")];
  const left = scores.reduce((sum, score) => sum - (costs[score.value] ?? 0), +tally.dataset.pool);
  const points = Math.abs(left) === 1 ? "1 point" : `${Math.abs(left)} points`;
  tally.textContent = left < 0 ? `${points} too many` : `${points} to spend`;
  tally.classList.toggle("bad", left < 0);
}

if (tally) {
  document.addEventListener("input", update);
  update();
}
