// Reads QR codes from the camera. It uses jsQR, since Safari and Firefox have no BarcodeDetector.
// A page gets a camera only over HTTPS. Elsewhere the button stays hidden.
const PAUSE_MS = 200;
/** Frames are scaled down to this many pixels across, so that an old phone keeps up. */
const WIDEST = 640;

const frame = document.createElement("canvas");

function read(video) {
  if (!video.videoWidth) return "";
  frame.width = Math.min(WIDEST, video.videoWidth);
  frame.height = (frame.width * video.videoHeight) / video.videoWidth;
  const pen = frame.getContext("2d", { willReadFrequently: true });
  pen.drawImage(video, 0, 0, frame.width, frame.height);
  const { data, width, height } = pen.getImageData(0, 0, frame.width, frame.height);
  return window.jsQR(data, width, height, { inversionAttempts: "dontInvert" })?.data;
}

/** Calls `onRead(text)` for each code until it answers true, and `onFault(sentence)` on failure. */
export async function offerScanner(button, video, onRead, onFault) {
  if (!navigator.mediaDevices) return;
  // The decoder is large, so the rest of the page does not wait for it.
  button.hidden = await import("../vendor/jsqr/jsQR.js").then(() => false, () => true);
  let scanning = false;

  async function scan() {
    video.srcObject = await navigator.mediaDevices.getUserMedia({ video: { facingMode: "environment" } });
    video.hidden = false;
    await video.play();
    while (scanning) {
      const text = read(video);
      if (text && onRead(text)) return;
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
