// Redraws the shield as its colour and emblem are chosen.
const shield = document.querySelector(".arms .shield");
const form = shield.closest("form");

function draw() {
  const emblem = shield.querySelector("use");
  const sheet = emblem.getAttribute("href").split("#")[0];
  shield.setAttribute("class", `shield tint-${form.elements.colour.value}`);
  emblem.setAttribute("href", `${sheet}#${form.elements.emblem.value}`);
}

form.addEventListener("change", draw);
draw();
