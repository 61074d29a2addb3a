// Figures and names as a GM would say them.

export function figure(value) {
  const size = Math.abs(value);
  if (size > 0 && size < 0.005) return "<0.01";
  // `toFixed` rounds 4.05 as Python does, so that the page agrees with the sheet.
  return Number(value.toFixed(size >= 100 ? 0 : size >= 1 ? 1 : 2)).toLocaleString("en");
}

/** Each outcome of detection, in the words of the printed sheet. */
export const NOTICING = {
  full_awareness: "party sees first",
  detected: "noticed",
  unaware: "unnoticed",
  ambushed: "they see first",
};

export function effectWords({ text, count: times }) {
  return `${label(text)}: ${times}`;
}

export function count(amount, one, many = `${one}s`) {
  return `${figure(amount)} ${figure(amount) === "1" ? one : many}`;
}

export function percent(share) {
  if (share > 0 && share < 0.005) return "<1%";
  return share < 1 && share >= 0.995 ? ">99%" : `${Math.round(share * 100)}%`;
}

export function duration(hours) {
  const minutes = Math.round(hours * 60);
  if (minutes < 60) return `${minutes} min`;
  if (hours < 48) return `${Math.floor(minutes / 60)} h${minutes % 60 ? ` ${minutes % 60} min` : ""}`;
  const whole = Math.round(hours);
  return `${Math.floor(whole / 24)} days${whole % 24 ? ` ${whole % 24} h` : ""}`;
}

export function label(name) {
  const words = String(name).replaceAll("_", " ");
  return words.charAt(0).toUpperCase() + words.slice(1);
}

export function listed(items) {
  return new Intl.ListFormat("en-GB").format(items);
}

/** The form in which two spellings of one name are equal. It must agree with the library's `fold`. */
export function fold(name) {
  const letters = name.toLowerCase().replaceAll("ß", "ss").replaceAll("’", "'").normalize("NFKD");
  return letters
    .replace(/[\u0300-\u036f]/g, "")
    .replace(/[\s_-]+/g, " ")
    .trim();
}

export const ENCODINGS = [
  [undefined, "UTF-8"],
  ["cp1252", "Windows (Excel's plain CSV)"],
  ["utf-16", "UTF-16"],
];

export const STANCES = ["hostile", "neutral", "friendly"];

export const OBJECTIVES = {
  hours: { name: "Takes", best: "Fastest", axis: "Hours from leaving to arriving" },
  fuel: { name: "Fuel", best: "Least fuel", axis: "Fuel burned" },
  risk: { name: "Surprises", best: "Safest", axis: "Surprises to expect" },
  exposure: { name: "Hostile land", best: "Least hostile land", axis: "Rolls in hostile land" },
};

export const dayHeading = (day, date) => (date ? `Day ${day}, ${date}` : `Day ${day}`);
