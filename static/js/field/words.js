// Small helpers for what the kit says and draws. Text goes in as text, never as HTML.
export const count = (number, noun, plural = `${noun}s`) => `${number} ${number === 1 ? noun : plural}`;

export const clock = (moment, options = {}) =>
  new Date(moment).toLocaleString("en-GB", { hour: "2-digit", minute: "2-digit", ...options });

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

/** A screen reader repeats a status that is written again, even with the same words. */
export function say(target, text) {
  if (target.textContent !== text) target.textContent = text;
}
