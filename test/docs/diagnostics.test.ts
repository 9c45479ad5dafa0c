import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { CODE_GROUPS } from '../../src/diagnostics/codes/index.ts';

const INTRODUCTION = `# Diagnostics

Every problem has a code, a place and, where there is one, a remedy.

\`\`\`
error[field-unknown]: unknown field \`powr\`
  ┌─ staff.yaml:3:3
 3│   powr: 1
  │   ^^^^
  = hint: did you mean \`power\`?
\`\`\`

An error stops a build. A warning does not, though it fails \`check --strict\`. A note never fails anything.
In a spreadsheet, the line and column are the cell's row and column. Ten or more of one fault are shown as one.

Under \`--json\`, standard output is one object with a \`diagnostics\` list. Each entry has these keys:

| Key | Holds |
|---|---|
| \`code\`, \`severity\`, \`message\` | Always there. \`severity\` is \`error\`, \`warning\` or \`note\`. Codes are stable; messages may be reworded. |
| \`file\`, \`line\`, \`column\` | Counted from 1. Absent for a fault of the command line or the machine. A bundled file starts with \`cutsheet:\`. |
| \`length\`, \`sheet\` | How many characters are at fault, and which sheet of a workbook. |
| \`hint\`, \`notes\` | How to mend it, and a list of figures that explain it. |
| \`excerpt\` | The source line: its \`text\`, the \`start\` and \`length\` of the fault in it, and a spreadsheet's \`cell\`. |
| \`repeats\` | The \`message\` and place of each further occurrence of the same fault. |
`;

it('lists every code in docs/diagnostics.md', async () => {
  const sections = Object.entries(CODE_GROUPS).map(([title, codes]) => {
    const rows = Object.entries(codes).map(
      ([code, meaning]) => `| \`${code}\` | ${meaning.replaceAll('|', '\\|')} |\n`,
    );
    return `\n## ${title}\n\n| Code | Means |\n|---|---|\n${rows.sort().join('')}`;
  });
  await expect(INTRODUCTION + sections.join('')).toMatchFileSnapshot('../../docs/diagnostics.md');
});

it('declares each code once, and reports each somewhere', () => {
  const codes = Object.values(CODE_GROUPS).flatMap(Object.keys);
  expect(codes.filter((code, index) => codes.indexOf(code) !== index)).toEqual([]);
  const source = readdirSync('src', { recursive: true })
    .filter((name) => /\.tsx?$/.test(name) && !/^diagnostics.codes/.test(name))
    .map((name) => readFileSync(join('src', name), 'utf8'))
    .join('');
  expect(codes.filter((code) => !source.includes(`'${code}'`))).toEqual([]);
});
