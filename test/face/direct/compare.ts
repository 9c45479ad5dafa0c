import { vi } from 'vitest';
import { Unsupported } from '../../../src/face/layout/direct/unsupported.ts';
import type { LayoutJob } from '../../../src/face/layout/job.ts';
import { layOut } from '../../../src/face/layout/lay-out.ts';
import { directEngine, type Pass, satoriEngine } from '../../../src/face/layout/passes.ts';
import { Tree } from '../../../src/face/layout/tree.ts';

/** In layout units: a hundredth of a point. */
const TOLERANCE = 0.1;
const UNCHANGED = { sizes: new Map(), shifts: new Map() };

/** Both engines' passes over each face that `make` lays out. The test must spy on lay-out.ts. */
export async function passesOf<T>(make: () => Promise<T>) {
  vi.mocked(layOut).mockClear();
  const made = await make();
  const pairs: { job: LayoutJob; direct?: Pass; satori?: Pass; declined?: string }[] = [];
  for (const [job, fontBytes] of vi.mocked(layOut).mock.calls) {
    try {
      const direct = await directEngine(job, fontBytes)(UNCHANGED);
      await direct.draw();
      pairs.push({ job, direct, satori: await satoriEngine(job, new Tree(job), fontBytes)(UNCHANGED) });
    } catch (error) {
      if (!(error instanceof Unsupported)) throw error;
      pairs.push({ job, declined: error.message });
    }
  }
  return { made, pairs };
}

const differ = (a, b, keys: string[]) => keys.some((key) => !(Math.abs(a[key] - b?.[key]) <= TOLERANCE));

/** Boxes that lie elsewhere, and lines on the face that start elsewhere or read otherwise. */
export function differences({ trim }: LayoutJob, direct: Pass, satori: Pass) {
  const boxes = direct.boxes.flatMap((box, id) =>
    differ(box, satori.boxes[id], ['x', 'y', 'width', 'height']) ? { id, box, satori: satori.boxes[id] } : [],
  );
  // satori draws no text that is off the face, and may part a line where kerning has moved it.
  const rowOf = (line, { lines }: Pass) =>
    lines.filter((other) => other.node === line.node && !differ(line, other, ['y']));
  const read = (row) => row.map(({ text }) => text.replaceAll(' ', '')).join('');
  const lines = direct.lines.flatMap((line) => {
    const [own, theirs] = [rowOf(line, direct), rowOf(line, satori)];
    const isSeen = own.every(
      ({ x, y, width, matrix }) => !matrix && x > 0 && y > 0 && x + width < trim.width && y < trim.height,
    );
    if (!isSeen) return [];
    const isAlike = read(own) === read(theirs) && !differ(own[0], theirs[0], ['x']);
    return isAlike
      ? []
      : { id: line.node.id, line: [line.text, line.x, line.y], satori: theirs.map(({ text, x, y }) => [text, x, y]) };
  });
  return [...boxes, ...lines];
}
