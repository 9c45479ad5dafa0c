import { readFileSync } from 'node:fs';

/** The fenced blocks of a page such as `docs/formulas.md`. `title` is set on a block that is a whole file. */
export function examplesIn(page: string) {
  const text = readFileSync(new URL(`../../${page}`, import.meta.url), 'utf8');
  return [...text.matchAll(/^(`{3,})(\w*)(?: title="([^"]+)")?\n([\s\S]*?)^\1$/gm)].map((match) => ({
    language: match[2],
    title: match[3],
    text: match[4],
  }));
}
