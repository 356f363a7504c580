// Shows how far a slow form or a long download has got, in the box that club/progress.html draws.
const POLL_MS = 500;
const FAILED = "That did not get through. Try again.";
const watched = new Map(); // Each box that is waiting, and the key of its work on the server.

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const boxOf = (form) => form.querySelector(".progress");

function show(box, words = box.dataset.working, share = undefined) {
  box.hidden = false;
  box.querySelector("span").textContent = words;
  const bar = box.querySelector("progress");
  bar.hidden = false;
  if (share === undefined) bar.removeAttribute("value");
  else bar.value = share;
}

function finish(box, words) {
  watched.delete(box);
  show(box, words);
  box.querySelector("progress").hidden = true;
}

/** Asks the server how far the work with this key has got, until the box is done with it. */
async function watch(box, once) {
  if (watched.has(box)) return;
  watched.set(box, once);
  show(box);
  box.scrollIntoView({ block: "nearest" });
  const address = `${box.dataset.address}?${new URLSearchParams({ once })}`;
  const waiting = () => box.isConnected && watched.get(box) === once;
  for (await pause(POLL_MS); waiting(); await pause(POLL_MS)) {
    const { done, total } = await fetch(address)
      .then((answer) => answer.json())
      .catch(() => ({}));
    if (total && waiting()) box.querySelector("progress").value = done / total;
  }
}

// Forms

const watchForm = (form) => watch(boxOf(form), form.elements.once?.value ?? "");

// On the window, so that it runs after anything that cancels the form.
addEventListener("submit", ({ target: form, defaultPrevented }) => {
  if (boxOf(form) && !defaultPrevented) watchForm(form);
});

document.addEventListener("htmx:beforeSend", ({ detail: { elt: form, xhr } }) => {
  const box = form.matches("form") && boxOf(form);
  if (!box) return;
  watchForm(form);
  xhr.upload.addEventListener("progress", ({ loaded, total }) => {
    if (loaded < total) show(box, `Sending… ${Math.round((100 * loaded) / total)}%`, loaded / total);
  });
  xhr.upload.addEventListener("load", () => show(box));
  xhr.addEventListener("loadend", () => {
    watched.delete(box);
    if (xhr.status >= 200 && xhr.status < 400) box.hidden = true;
    else finish(box, FAILED);
  });
});

// The Back button can bring a page back as it was left.
addEventListener("pageshow", () => {
  for (const box of watched.keys()) box.hidden = true;
  watched.clear();
});

// Downloads

const downloadBoxes = new WeakMap();

/** Each row of links has a box of its own below it, copied from the page's. */
function boxBelow(link) {
  const row = link.closest(".actions") ?? link;
  if (!downloadBoxes.has(row)) {
    const box = document.querySelector(".progress:not(form *)").cloneNode(true);
    row.after(box);
    downloadBoxes.set(row, box);
  }
  const box = downloadBoxes.get(row);
  box.querySelector("a")?.remove();
  return box;
}

/** The server makes only a few files at once, so this asks until it is our turn. */
async function fetchInTurn(address, key, box) {
  for (;;) {
    const answer = await fetch(address, { headers: { "Idempotency-Key": key } });
    if (answer.status !== 429) return answer;
    show(box, "Waiting for other files to be made…");
    await pause(1000 * Number(answer.headers.get("Retry-After") ?? 2));
    show(box);
  }
}

function nameIn(disposition) {
  const encoded = disposition.match(/filename\*=utf-8''([^;]+)/i)?.[1];
  return encoded ? decodeURIComponent(encoded) : disposition.match(/filename="([^"]+)"/)?.[1];
}

/** An installed app on an iPhone has no downloads. It saves and prints through the share sheet. */
function offer(box, file) {
  const save = document.createElement("a");
  Object.assign(save, { className: "button", download: file.name, href: URL.createObjectURL(file) });
  save.textContent = `Save ${file.name}`;
  finish(box, "The file is ready.");
  box.append(save);
  if (!navigator.standalone) return save.click();
  save.classList.add("primary");
  if (!navigator.canShare?.({ files: [file] })) return;
  save.addEventListener("click", (event) => {
    event.preventDefault();
    navigator.share({ files: [file] }).catch(() => {}); // It rejects if the sheet is closed.
  });
}

async function download(link) {
  const box = boxBelow(link);
  if (watched.has(box)) return;
  const key = crypto.getRandomValues(new Uint32Array(4)).join("-");
  watch(box, key);
  try {
    const answer = await fetchInTurn(link.href, key, box);
    const name = nameIn(answer.headers.get("Content-Disposition") ?? "");
    // Anything but a file is a page that says what is wrong, such as the sign-in page.
    if (!name) return location.assign(link.href);
    const content = await answer.blob();
    offer(box, new File([content], name, { type: content.type }));
  } catch {
    finish(box, FAILED);
  }
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-long]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  download(link);
});
