// Changes a deck's file line by line, so that its remarks, its order and its way of writing stay.
import { LIMITS } from '../../diagnostics/limits.ts';
import { Problems } from '../../diagnostics/problems.ts';
import type { DeckLine, DeckSource } from '../../game/deck/source.ts';
import { child } from '../../game/nodes.ts';
import { formatOf } from '../../source/data-format.ts';
import { BLANK, type Draft, draftScalar, withValue } from '../../source/edit/draft.ts';
import { insertion, lineBreakNear, type Splice, spliced } from '../../source/edit/splice.ts';
import { Rewriter } from '../../source/edit/yaml-rewrite.ts';
import { YamlText } from '../../source/edit/yaml-text.ts';
import { guarded } from '../../source/sheet/cell.ts';
import { csvRecords } from '../../source/sheet/csv-records.ts';
import { delimiterOf } from '../../source/sheet/delimiter.ts';
import { parseDocument } from '../../source/yaml.ts';

export interface WantedLine {
  readonly name: string;
  readonly copies: number | string;
  /** The line of the file that it was. */
  readonly line?: DeckLine;
  /** That line still says just this. */
  readonly isKept?: boolean;
}

export interface WantedDeck {
  readonly name: string;
  readonly lines: readonly WantedLine[];
  readonly custom: readonly Draft[];
}

/** A list or a sheet has no place for a name or a home-made card, so read the result back to see that it will do. */
export function rewrittenDeck(text: string, source: DeckSource, wanted: WantedDeck): string | undefined {
  const { file } = source.span;
  if (/\.txt$/i.test(file)) {
    const records = [...text.matchAll(/(.*)(?:\r\n?|\n|$)/g)].map(({ index, 0: whole, 1: line = '' }) => ({
      start: index,
      end: index + line.length,
      next: index + whole.length,
    }));
    const remarkOn = (line: string): string => /\s+#.*/.exec(line)?.[0] ?? '';
    return withLines(text, records, source, wanted, ({ name, copies }, old) => `${copies} ${name}${remarkOn(old)}`);
  }
  return formatOf(file) === 'csv' ? rewrittenSheet(text, source, wanted) : rewrittenYaml(text, source, wanted);
}

function withLines(
  text: string,
  records: readonly { start: number; end: number; next: number }[],
  source: DeckSource,
  { lines }: WantedDeck,
  write: (line: WantedLine, old: string) => string,
): string {
  const splices = source.lines.flatMap((old): Splice[] => {
    const [record, line] = [records[old.span.line - 1], lines.find((each) => each.line === old)];
    if (!record || line?.isKept) return [];
    const { start, end, next } = record;
    return [line ? { start, end, text: write(line, text.slice(start, end)) } : { start, end: next, text: '' }];
  });
  const lineBreak = lineBreakNear(text, 0);
  const added = lines.flatMap((line) => (line.line ? [] : write(line, '') + lineBreak)).join('');
  const kept = spliced(text, splices);
  return spliced(kept, [
    insertion(kept.length, added === '' || /(?:^|[\r\n])$/.test(kept) ? added : lineBreak + added),
  ]);
}

function rewrittenSheet(text: string, source: DeckSource, wanted: WantedDeck): string {
  const delimiter = delimiterOf(text, source.span.file);
  const recordsOf = (typed: string) => [...csvRecords(typed, delimiter, LIMITS.columns.most)];
  const model = source.lines.find(({ copiesSpan }) => copiesSpan);
  const [nameAt, copiesAt] = [(model?.span.column ?? 1) - 1, (model?.copiesSpan?.column ?? 2) - 1];
  const records = recordsOf(text);
  // A `sep=` line has a number, and is no record.
  const numbered = records[0]?.line === 2 ? [{ start: 0, end: 0, next: 0 }, ...records] : records;
  return withLines(text, numbered, source, wanted, ({ name, copies }, old) => {
    const cells = recordsOf(old)[0]?.fields.map(({ start, end }) => old.slice(start, end)) ?? [];
    cells[nameAt] = /^[\p{L}\p{N}][^",;\t|\r\n]*$/u.test(name) ? name : `"${guarded(name).replaceAll('"', '""')}"`;
    cells[copiesAt] = String(copies);
    return cells.join(delimiter);
  });
}

function rewrittenYaml(text: string, source: DeckSource, wanted: WantedDeck): string | undefined {
  const document = parseDocument(text, { ...source.span, line: 1, column: 1 }, new Problems());
  if (!document) return undefined;
  const { root, syntax, lines } = document;
  const old = root.kind === 'list' ? root : child(root, 'cards');
  const entryOf = ({ name, copies }: WantedLine) => ({ key: name, value: draftScalar(copies) });
  const asKeys = old?.kind !== 'list' && new Set(wanted.lines.map(({ name }) => name)).size === wanted.lines.length;
  const typed = new Map(old?.kind === 'map' ? old.entries.map(({ key, value }) => [key, value]) : []);
  const items = old?.kind === 'list' && old.items.length === source.lines.length ? old.items : [];
  const indexOf = ({ line }: WantedLine): number => (line ? source.lines.indexOf(line) : source.lines.length);
  const ordered = wanted.lines.toSorted((a, b) => indexOf(a) - indexOf(b));
  const cards: Draft = asKeys
    ? {
        kind: 'map',
        entries: ordered.map((line) => ({
          key: line.name,
          value: (line.isKept && typed.get(line.name)) || entryOf(line).value,
        })),
      }
    : {
        kind: 'list',
        items: ordered.map(
          (line) => (line.isKept && items[indexOf(line)]) || { kind: 'map', entries: [entryOf(line)] },
        ),
      };
  const parts: [string, Draft][] = [
    ['cards', cards],
    ['custom', wanted.custom.length > 0 ? { kind: 'list', items: wanted.custom } : BLANK],
  ];
  if (wanted.name !== source.name) parts.push(['name', draftScalar(wanted.name)]);
  const whole =
    root.kind === 'list'
      ? cards
      : parts.reduce<Draft>((draft, [key, value]) => withValue(draft, [key], value) ?? draft, root);
  const rewriter = new Rewriter(lines, text, new YamlText(false));
  return spliced(text, rewriter.rewrite({ syntax, node: root, after: 0, inFlow: false }, whole));
}
