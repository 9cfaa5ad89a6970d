// Times as they are shown and typed.

/** 75.5 as "1:15.50", with so many `decimals`. */
export function clock(seconds, decimals = 0) {
  const rounded = decimals ? Number(seconds.toFixed(decimals)) : Math.floor(seconds);
  const [hours, minutes] = [Math.floor(rounded / 3600), Math.floor(rounded / 60) % 60];
  const rest = (rounded % 60).toFixed(decimals).padStart(decimals ? decimals + 3 : 2, "0");
  return hours ? `${hours}:${String(minutes).padStart(2, "0")}:${rest}` : `${minutes}:${rest}`;
}

/** The seconds of "1:15.5", "75,5" or "00:01:15,500". NaN for anything else. */
export function secondsOf(text) {
  if (!/^(\d+:){0,2}\d+([.,]\d*)?$/.test(text.trim())) return Number.NaN;
  const parts = text.replace(",", ".").split(":");
  return parts.reduce((sum, part) => 60 * sum + Number(part), 0);
}
