// Reads QR codes from the camera, where the browser can. Elsewhere the button stays hidden, and
// the phone's own camera follows a card's link.
const PAUSE_MS = 200;

/** Calls `onRead(text)` for each code until it answers true, and `onFault(sentence)` on failure. */
export function offerScanner(button, video, onRead, onFault) {
  if (!("BarcodeDetector" in window) || !navigator.mediaDevices) return;
  button.hidden = false;
  let scanning = false;

  async function scan() {
    const detector = new BarcodeDetector({ formats: ["qr_code"] });
    video.srcObject = await navigator.mediaDevices.getUserMedia({ video: { facingMode: "environment" } });
    video.hidden = false;
    await video.play();
    while (scanning) {
      const [code] = await detector.detect(video);
      if (code && onRead(code.rawValue)) return;
      await new Promise((resume) => setTimeout(resume, PAUSE_MS));
    }
  }

  button.addEventListener("click", async () => {
    scanning = button.getAttribute("aria-pressed") === "false";
    if (!scanning) return;
    button.setAttribute("aria-pressed", "true");
    await scan().catch(() => onFault("The camera is not available. Allow it, or search by name."));
    for (const track of video.srcObject?.getTracks() ?? []) track.stop();
    video.hidden = true;
    button.setAttribute("aria-pressed", "false");
  });
}
