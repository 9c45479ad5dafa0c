import type { Placed, Tree } from './tree.ts';

interface Word {
  readonly id: number;
  readonly level: number;
  readonly spaceLevel: number;
  readonly box: Placed;
  left: number;
}

/** How far each word must move for its line to read correctly, by the last rule of Unicode's bidirectional algorithm. */
export function shiftsFor(tree: Tree, boxes: readonly (Placed | undefined)[]): Map<number, number> {
  const shifts = new Map<number, number>();
  for (const line of linesOf(tree, boxes)) {
    for (let level = Math.max(...line.map((word) => word.level)); level > 0; level--) {
      let run: Word[] = [];
      for (const word of [...line, undefined]) {
        if (!word || Math.min(word.level, word.spaceLevel) < level) {
          mirror(run);
          run = [];
        }
        if (word && word.level >= level) run.push(word);
      }
    }
    for (const { id, left, box } of line) shifts.set(id, left - box.x);
  }
  return shifts;
}

function mirror(words: readonly Word[]): void {
  const start = Math.min(...words.map(({ left }) => left));
  const end = Math.max(...words.map(({ left, box }) => left + box.width));
  for (const word of words) word.left = start + end - word.left - word.box.width;
}

function linesOf(tree: Tree, boxes: readonly (Placed | undefined)[]): Word[][] {
  const lines: Word[][] = [];
  const current = new Map<number | undefined, Word[]>();
  for (const node of tree.nodes) {
    const box = boxes[node.id];
    if (node.level === undefined || !box) continue;
    const paragraph = tree.lineage(node).find(({ isInline }) => !isInline)?.id;
    const word = { id: node.id, level: node.level, spaceLevel: node.spaceLevel ?? node.level, box, left: box.x };
    const line = current.get(paragraph);
    const last = line?.at(-1)?.box;
    const follows = last && box.x > last.x && box.y + box.height / 2 - (last.y + last.height / 2) < 0.7 * box.fontSize;
    if (follows) line?.push(word);
    else {
      const started = [word];
      lines.push(started);
      current.set(paragraph, started);
    }
  }
  return lines;
}
