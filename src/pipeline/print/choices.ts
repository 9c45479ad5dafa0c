/** An apostrophe inside a word, as in `cards/Miner's Pick`, opens no quotation. */
const QUOTED_OR_SIGN = /"[^"]*"|“[^”]*”|(?<![\p{L}\p{N}])'[^']*'|[,()[\]]/gu;

/** Parts what is typed after `--only` at its commas, but not at those inside a formula's brackets or quotes. */
export function splitChoices(typed: string): string[] {
  const parts: string[] = [];
  let [depth, start] = [0, 0];
  for (const { 0: sign, index } of typed.matchAll(QUOTED_OR_SIGN)) {
    if (sign === '(' || sign === '[') depth += 1;
    else if (sign === ')' || sign === ']') depth = Math.max(0, depth - 1);
    else if (sign === ',' && depth === 0) {
      parts.push(typed.slice(start, index));
      start = index + 1;
    }
  }
  return [...parts, typed.slice(start)].map((part) => part.trim());
}
