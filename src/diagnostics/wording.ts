/** `1 card`, `2 cards`, `1,200 cards`. */
export function counted(count: number, singular: string, plural = `${singular}s`): string {
  return `${grouped(count)} ${count === 1 ? singular : plural}`;
}

/** A whole number with thousands separators, the same in every locale. */
export function grouped(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ',');
}

/** Only a certainty is shown as 100% or 0%. */
export function percent(share: number): string {
  return `${(100 * (share === 0 || share === 1 ? share : Math.min(0.999, Math.max(0.001, share)))).toFixed(1)}%`;
}

/** `a`, `a and b`, `a, b and c`. */
export function joined(items: readonly string[], conjunction = 'and'): string {
  return items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} ${conjunction} ${items.at(-1)}`;
}

/** One line that is safe to show in a terminal: a game's text cannot move the cursor or restyle what follows. */
export function printable(text: string): string {
  return text.replace(/[\t\r\n]/g, ' ').replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, '\ufffd');
}
