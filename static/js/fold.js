// A name as it is searched, with no accents or case. It matches `fold` in club/text.py.
const PLAIN = { ø: "o", ł: "l", đ: "d", ð: "d", ħ: "h", ı: "i", þ: "th", æ: "ae", œ: "oe", ß: "ss", ς: "σ", "-": " " };

export function fold(text) {
  const bare = text.replace(/['’‘ʼ`´′＇｀]/g, "");
  const letters = bare.normalize("NFKD").toLowerCase().replace(/(?=\p{M})\p{Diacritic}/gu, "");
  return [...letters].map((letter) => PLAIN[letter] ?? letter).join("").trim().replace(/\s+/g, " ");
}
