const UNITS = [
  ['y', 365 * 86_400_000],
  ['w', 7 * 86_400_000],
  ['d', 86_400_000],
  ['h', 3_600_000],
  ['m', 60_000],
  ['s', 1000],
  ['ms', 1],
] as const;

const DURATION_PATTERN = new RegExp(`^(?:0|(?=\\d)${UNITS.map(([unit]) => `(?:(\\d{1,9})${unit})?`).join('')})$`);

/** Reads a Prometheus duration, such as `1h30m`, as milliseconds. */
export function parseDuration(text: string): number {
  const match = DURATION_PATTERN.exec(text);
  if (match) return UNITS.reduce((sum, [, size], index) => sum + Number(match[index + 1] ?? 0) * size, 0);
  const shown = text.slice(0, 40);
  if (/^\d+$/.test(text)) throw new Error(`${shown} has no unit; write ${shown}s for seconds or ${shown}m for minutes`);
  throw new Error(`"${shown}" is not a duration; write whole numbers with units, largest first, as in 90s or 1h30m`);
}

/** Reads a duration as Go does, such as `1.5h`. Undefined if it is none. */
export function parseGoDuration(text: string): number | undefined {
  if (!/^(?:\d{1,9}(?:\.\d{1,9})?(?:h|ms|m|s)){1,4}$/.test(text)) return undefined;
  const parts = [...text.matchAll(/([\d.]+)([a-z]+)/g)];
  return parts.reduce((sum, [, count, unit]) => sum + Number(count) * parseDuration(`1${unit}`), 0);
}

/** Writes milliseconds as a Prometheus duration. */
export function formatDuration(milliseconds: number): string {
  let rest = Math.round(milliseconds);
  let text = '';
  for (const [unit, size] of UNITS.slice(2)) {
    if (rest >= size) text += `${Math.floor(rest / size)}${unit}`;
    rest %= size;
  }
  return text || '0s';
}

/** An age for people: its two largest units, as in `3d4h` or `5m10s`. */
export function formatAge(milliseconds: number): string {
  const exact = formatDuration(Math.max(0, Math.floor(milliseconds / 1000)) * 1000);
  return /^\d+d(?:\d+h)?|^\d+h(?:\d+m)?/.exec(exact)?.[0] ?? exact;
}

/** RFC 3339 in whole seconds, as Kubernetes writes it. */
export function formatTime(time: number): string {
  return new Date(time).toISOString().replace(/\.\d+Z$/, 'Z');
}
