import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { SUPPORTED_CSS } from '../../src/face/css/properties.ts';

const PAGE = 'docs/templates.md';
const HEADING = '## Supported CSS\n';
const INTRODUCTION = `
Any other property or value is an error. Every property also takes \`inherit\`, \`initial\` and \`unset\`.
In a name, \`*\` stands for each of the words in brackets.
`;
const KINDS = {
  percent: 'percentage',
  fraction: '`fr`',
  color: 'colour',
  image: 'gradient, `url()`',
  string: 'quoted text',
};

function rowOf({ names, variants, grammar: { kinds, words, functions } }) {
  const code = (list, after = '') => list.map((each) => `\`${each}${after}\``).join(' ');
  const spelt = functions.map((name) => name.replace(/(?<=translate|scale|skew)[xy]$/, (axis) => axis.toUpperCase()));
  const values = [...kinds.map((kind) => KINDS[kind] ?? kind), code(words), code(spelt, '()')].filter(Boolean);
  return `| ${code(names)}${variants.length > 0 ? ` (${variants.join(', ')})` : ''} | ${values.join(', ')} |\n`;
}

// After changing the table, write the page afresh: npx vitest run test/docs -u
it('the templates page lists the CSS that the code takes', async () => {
  const tables = Object.entries(SUPPORTED_CSS).map(
    ([title, families]) => `\n| ${title} | Values |\n|---|---|\n${families.map(rowOf).join('')}`,
  );
  const [before] = readFileSync(PAGE, 'utf8').split(HEADING);
  await expect(before + HEADING + INTRODUCTION + tables.join('')).toMatchFileSnapshot(`../../${PAGE}`);
});
