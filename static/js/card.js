// Saves the player's own card for use with no signal, in place of any card that they have revoked.
import { ready } from "./field/kit.js";
import { keep } from "./field/shelf.js";

ready.then((staying) => staying && keep(location.pathname)).catch(() => {});
