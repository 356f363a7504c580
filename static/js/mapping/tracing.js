// A picture of the old map under the painter's grid. Where it lies is kept on this device.
import { element } from "./sheet.js";

const KEPT = "map-tracing";

export function traceOn(sheet) {
  const upload = document.getElementById("picture");
  const placing = document.getElementById("placing");
  const note = upload.querySelector("[role=status]");
  const numbers = [...placing.querySelectorAll("[type=number]")];
  const [across, down] = sheet.canvas.layout.step;
  const image = element("image", { preserveAspectRatio: "none" });

  function fitted() {
    const { x, y, width, height } = sheet.box(38);
    return { x: x / across, y: y / down, width: width / across, height: height / down, opacity: 60 };
  }

  function place(values) {
    const { x, y, width, height } = fitted();
    const reach = {
      x: [x - width / 2, x + width / 2],
      y: [y - height / 2, y + height / 2],
      width: [1, 2 * width],
      height: [1, 2 * height],
      opacity: [0, 100],
    };
    for (const number of numbers) {
      const slider = number.previousElementSibling;
      [slider.min, slider.max] = reach[number.name].map(Math.round);
      number.value = slider.value = Math.round(values[number.name] * 50) / 50;
    }
    draw();
  }

  function draw() {
    const values = Object.fromEntries(numbers.map((number) => [number.name, Number(number.value)]));
    const scales = { x: across, y: down, width: across, height: down, opacity: 0.01 };
    for (const [name, value] of Object.entries(values)) image.setAttribute(name, value * scales[name]);
    localStorage.setItem(KEPT, JSON.stringify(values));
  }

  function show(values) {
    image.setAttribute("href", `${upload.action}?${Date.now()}`);
    sheet.tracing.append(image);
    placing.hidden = false;
    place(values ?? fitted());
  }

  async function send(body, done) {
    note.textContent = "Sending…";
    const reply = await fetch(upload.action, { method: "POST", body }).catch(() => null);
    const refusal = reply?.status === 400 ? await reply.json().catch(() => null) : null;
    const sent = reply?.status === 204;
    note.textContent = sent ? done : refusal?.error ?? "That did not get through. Try again.";
    note.classList.toggle("bad", !sent);
    upload.reset();
    return sent;
  }

  upload.addEventListener("change", async () => {
    if (await send(new FormData(upload), "The picture is on the map. Only officers see it.")) show();
  });

  placing.addEventListener("input", ({ target }) => {
    for (const input of target.parentElement.querySelectorAll("input")) if (input !== target) input.value = target.value;
    draw();
  });

  placing.elements.fit.addEventListener("click", () => place(fitted()));

  placing.elements.discard.addEventListener("click", async () => {
    const body = new FormData(upload);
    body.set("remove", "yes");
    if (!(await send(body, "The picture is removed."))) return;
    image.remove();
    placing.hidden = true;
  });

  if ("kept" in upload.dataset) show(JSON.parse(localStorage.getItem(KEPT)));
}
