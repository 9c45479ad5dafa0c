import { readdirSync, readFileSync } from 'node:fs';
import { expect } from 'vitest';

const EXPECTATION = /^#~ (error|warning|note) ([\w-]+) (?:«(.+?)»|(\d+))(?: (.*))?$/;

/**
 * The cases of the files in a folder. `=== title` starts a case, and `--- name` one of its files. A line such as
 * `#~ error field-unknown «powr» did you mean` expects that diagnostic on the line above, at those words (or at a
 * column's number), with the rest, split at ` | `, somewhere in its message, notes and hint.
 */
export function casesIn(folder: URL) {
  return readdirSync(folder).flatMap((file) =>
    readFileSync(new URL(file, folder), 'utf8')
      .split(/^=== /m)
      .slice(1)
      .map((text) => readCase(file.replace('.txt', ''), text)),
  );
}

function readCase(topic: string, text: string) {
  const [title, ...parts] = text.split(/^--- /m);
  const files = {};
  const expected = [];
  for (const part of parts) {
    const [file, ...typed] = part.split('\n');
    const lines = [];
    for (const line of typed) {
      const [, severity, code, words, number, says = ''] = EXPECTATION.exec(line) ?? [];
      if (!code) lines.push(line);
      else {
        const column = number ?? lines.at(-1).indexOf(words) + 1;
        expected.push({ place: `${file}:${lines.length}:${column} ${severity} ${code}`, says: says.split(' | ') });
      }
    }
    files[file] = lines.join('\n');
  }
  return { title: `${topic}: ${title.trim()}`, files, expected };
}

/** Exactly the expected diagnostics, so a cascade fails as surely as a missed fault. Every error says how to mend it. */
export function expectDiagnostics(diagnostics, expected) {
  const found = diagnostics.map(({ file, line, column, severity, code, message, notes = [], hint }) => ({
    place: `${file.split('/').at(-1)}:${line}:${column} ${severity} ${code}`,
    words: [message, ...notes, hint].join('\n'),
    isMendable: severity === 'note' || Boolean(hint),
  }));
  const told = found.map(({ place, words }) => `${place} ${words}`).join('\n');
  expect(found.map(({ place }) => place).sort(), told).toEqual(expected.map(({ place }) => place).sort());
  for (const { place, says } of expected) {
    const words = found.flatMap((one) => (one.place === place ? one.words : [])).join('\n');
    for (const fragment of says) expect(words).toContain(fragment);
  }
  expect(found.filter(({ isMendable }) => !isMendable)).toEqual([]);
}
