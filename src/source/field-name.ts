/** The field that a header stands for, whatever its case and spacing: `Card Cost` is `card_cost`. `@count` is kept. */
export function fieldName(header: string): string {
  const lower = header.trim().normalize('NFC').toLowerCase();
  if (lower === '@count') return lower;
  if (lower === '#') return 'number';
  const words = lower.split(/[^\p{L}\p{M}\p{N}_]+/u).filter((word) => word !== '');
  return words.length === 0 ? lower : words.join('_');
}
