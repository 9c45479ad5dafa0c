const LONGEST_COMPARED = 80;
const MOST_LISTED = 12;

/** The candidate most likely meant by `typed`, if any is close enough to be a slip. */
export function nearest(typed: string, candidates: Iterable<string>): string | undefined {
  const wanted = typed.toLowerCase().slice(0, LONGEST_COMPARED);
  let best: string | undefined;
  let bestDistance = Math.max(1, Math.floor((wanted.length + 1) / 3)) + 1;
  for (const candidate of candidates) {
    if (Math.abs(candidate.length - typed.length) >= bestDistance) continue;
    const distance = editDistance(wanted, candidate.toLowerCase().slice(0, LONGEST_COMPARED));
    if (distance < bestDistance) [best, bestDistance] = [candidate, distance];
  }
  return best;
}

/** A hint for an unknown name: the nearest candidate, else the choices, else `otherwise`. */
export function didYouMean(typed: string, candidates: Iterable<string>, otherwise?: string): string | undefined {
  const choices = [...new Set(candidates)];
  const meant = nearest(typed, choices);
  if (meant !== undefined) return `did you mean \`${meant}\`?`;
  if (otherwise !== undefined || choices.length === 0) return otherwise;
  const listed = choices.slice(0, MOST_LISTED).map((choice) => `\`${choice}\``);
  const more = choices.length - listed.length;
  return `use one of ${listed.join(', ')}${more > 0 ? ` (and ${more} more)` : ''}`;
}

/** Swapping two neighbours counts as one edit: it is the commonest typing slip. */
function editDistance(a: string, b: string): number {
  let twoAbove: number[] = [];
  let above = Array.from({ length: b.length + 1 }, (_, index) => index);
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      const swapped = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      row[j] = Math.min(
        (above[j] ?? 0) + 1,
        (row[j - 1] ?? 0) + 1,
        (above[j - 1] ?? 0) + (a[i - 1] === b[j - 1] ? 0 : 1),
        swapped ? (twoAbove[j - 2] ?? 0) + 1 : Number.POSITIVE_INFINITY,
      );
    }
    [twoAbove, above] = [above, row];
  }
  return above[b.length] ?? 0;
}
