import { styleText } from 'node:util';
import type { Diagnostic, Excerpt } from './diagnostic.ts';
import { counted, printable } from './wording.ts';

type Style = 'red' | 'yellow' | 'cyan' | 'bold' | 'dim';

const SEVERITY_STYLES = { error: 'red', warning: 'yellow', note: 'cyan' } as const;
const MOST_LINES_LISTED = 8;
const LONGEST_SENTENCE = 600;
const DOUBLE_WIDTH = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{Emoji_Presentation}\uff01-\uff60]/gu;

/** A diagnostic as people read it: the message, the source line with the fault underlined, and the remedy. */
export function formatDiagnostic(diagnostic: Diagnostic, options: { readonly color?: boolean } = {}): string {
  const { code, severity, message, file, line, column, excerpt, notes = [], hint } = diagnostic;
  const paint = (style: Style, text: string): string =>
    options.color ? styleText(style, text, { validateStream: false }) : text;
  const accent = SEVERITY_STYLES[severity];
  const number = String(line ?? '').padStart(2);
  const gutter = ' '.repeat(number.length);
  const sentence = (text: string): string => shortened(text).split('\n').map(printable).join(`\n${gutter}  `);

  const lines = [paint('bold', `${paint(accent, `${severity}[${code}]`)}: ${sentence(message)}`)];
  if (file !== undefined) {
    const cell = excerpt?.cell ? ` (cell ${excerpt.cell})` : '';
    lines.push(`${gutter}${paint('dim', '┌─')} ${printable(file)}:${line}:${column}${cell}`);
  }
  if (excerpt) {
    lines.push(`${paint('dim', `${number}│`)} ${printable(excerpt.text)}`);
    lines.push(`${gutter}${paint('dim', '│')} ${paint(accent, underline(excerpt))}`);
  }
  for (const note of [...notes, ...repeatsNote(diagnostic)])
    lines.push(`${gutter}${paint('dim', '=')} ${sentence(note)}`);
  if (hint) lines.push(`${gutter}${paint('dim', '=')} ${paint('bold', 'hint')}: ${sentence(hint)}`);
  return lines.join('\n');
}

/** A message can quote a huge value; its two ends are what explain the fault. */
function shortened(text: string): string {
  const half = LONGEST_SENTENCE / 2;
  return text.length > LONGEST_SENTENCE ? `${text.slice(0, half)} … ${text.slice(-half)}` : text;
}

function underline({ text, start, length }: Excerpt): string {
  const columns = (part: string): number => [...part.replace(/\p{M}/gu, '').replace(DOUBLE_WIDTH, '  ')].length;
  return (
    ' '.repeat(columns(text.slice(0, start))) + '^'.repeat(Math.max(1, columns(text.slice(start, start + length))))
  );
}

function repeatsNote({ repeats = [], excerpt }: Diagnostic): string[] {
  if (repeats.length === 0) return [];
  const lines = [...new Set(repeats.flatMap(({ line }) => line ?? []))];
  const listed = lines.slice(0, MOST_LINES_LISTED).join(', ') + (lines.length > MOST_LINES_LISTED ? ' …' : '');
  const where =
    lines.length > 0 ? `, at ${excerpt?.cell ? 'row' : 'line'}${lines.length > 1 ? 's' : ''} ${listed}` : '';
  return [`the same fault occurs ${counted(repeats.length, 'more time')}${where} (\`--json\` lists each)`];
}
