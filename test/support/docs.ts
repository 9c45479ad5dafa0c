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

/** The arguments of each `cutsheet` command in a page's `sh` blocks, split as a shell would. */
export function commandsIn(page: string) {
  return examplesIn(page)
    .filter(({ language }) => language === 'sh')
    .flatMap(({ text }) => text.match(/(?<=^(?:npx )?cutsheet ).*/gm) ?? [])
    .map((line) => line.replace(/ +#.*/, '').match(/(?:"[^"]*"|'[^']*'|\S)+/g))
    .map((words) => words.map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, '$1$2')));
}
