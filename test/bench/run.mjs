// `npm run bench [-- PART...]` prints the tables of docs/speed.md, and fails if a target does not hold.
import { mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join } from 'node:path';

const PARTS = [
  'peers',
  'picture',
  'art',
  'kits',
  'paper',
  'books',
  'languages',
  'checks',
  'odds',
  'play',
  'reading',
  'png',
  'press',
  'studio',
  'layout',
  'limits',
];

const chosen = process.argv.length > 2 ? process.argv.slice(2) : PARTS;
const unknown = chosen.find((part) => !PARTS.includes(part));
if (unknown) throw new Error(`no part is called ${unknown}; there are ${PARTS.join(', ')}`);

console.log(
  `Node ${process.versions.node} on ${process.platform}, ${availableParallelism()} cores of ${cpus()[0].model}.`,
);
const work = mkdtempSync(join(tmpdir(), 'cutsheet-bench-'));
try {
  for (const part of chosen) await (await import(`./${part}.mjs`)).measure(work);
} finally {
  rmSync(work, { recursive: true, force: true });
}
