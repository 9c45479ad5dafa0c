// `header`, `encoding` and `columns`: as keys under `items`, and as a lone file's options.
import type { Span } from '../../diagnostics/diagnostic.ts';
import type { Problems } from '../../diagnostics/problems.ts';
import { isEncoding } from '../../source/encoding.ts';
import type { SourceNode } from '../../source/node.ts';
import type { ColumnRule, Reading } from '../../source/reading.ts';
import { asScalar, child, describeNode, entriesOf, isBlank, isFaulty, quoted } from '../nodes.ts';

export interface ReadingOptions {
  /** A lone data file's header row, counted from 1, or `none`. Omitted: it is found. */
  readonly header?: number | string;
  /** For a lone data file that is not Unicode, such as `windows-1251`. */
  readonly encoding?: string;
}

const HINTS = {
  header: 'give the header’s row, counted from 1, or `none`',
  encoding: 'name one such as `windows-1252` (Western European), `windows-1250`, `windows-1251` or `shift_jis`',
  columns: 'write it like `{ Anzahl: copies, Remarks: null }`',
};

function headerIn(typed: string): Reading['header'] {
  return /^none$/i.test(typed) ? 'none' : /^[1-9]\d{0,6}$/.test(typed) ? Number(typed) : undefined;
}

function isValid(key: 'header' | 'encoding', typed: string): boolean {
  return key === 'header' ? headerIn(typed) !== undefined : isEncoding(typed);
}

/** What the keys beside a `file:` say. `undefined` if one is faulty. */
export function readingOf(item: SourceNode, problems: Problems): Reading | undefined {
  const faults: [keyof typeof HINTS, SourceNode, Span][] = [];
  const [header, encoding] = (['header', 'encoding'] as const).map((key) => {
    const node = child(item, key);
    if (node && !isValid(key, asScalar(node)?.text ?? '')) faults.push([key, node, node.span]);
    return asScalar(node)?.text;
  });
  const rules = child(item, 'columns');
  if (rules && rules.kind !== 'map') faults.push(['columns', rules, rules.span]);
  const columns = entriesOf(rules).map(({ key, keySpan, value }): ColumnRule => {
    const to = typeof asScalar(value)?.value === 'string' ? (asScalar(value)?.text.trim() ?? '') : '';
    if (to === '' && (!isBlank(value) || isFaulty(value))) faults.push(['columns', value, value.span]);
    return { from: key, to: to || null, span: keySpan };
  });
  for (const [key, node, span] of faults.filter(([, node]) => !isFaulty(node)))
    problems.error('value-invalid', span, `\`${key}\` cannot hold ${describeNode(node)}`, { hint: HINTS[key] });
  return faults.length === 0 ? { header: headerIn(header ?? ''), encoding, columns } : undefined;
}

/** What `--header` and `--encoding` say. `undefined` if one is faulty. */
export function readingOfOptions(options: ReadingOptions, isAllowed: boolean, problems: Problems): Reading | undefined {
  for (const key of ['header', 'encoding'] as const) {
    const typed = options[key] === undefined ? undefined : String(options[key]);
    if (typed !== undefined && !isValid(key, typed))
      return problems.error('option-invalid', undefined, `\`--${key}\` cannot be ${quoted(typed)}`, {
        hint: HINTS[key],
      });
    if (typed !== undefined && !isAllowed)
      return problems.error('option-invalid', undefined, `\`--${key}\` is only for a lone data file`, {
        hint: `say it in game.yaml: \`items: { file: cards.csv, ${key}: ${typed} }\``,
      });
  }
  return { header: headerIn(String(options.header)), encoding: options.encoding, headerOption: '--header' };
}
