import { LIMITS, reportLimit } from '../../diagnostics/limits.ts';
import type { Problems } from '../../diagnostics/problems.ts';
import { fieldName } from '../field-name.ts';
import type { Column, DataFile, SourceEntry, SourceMap, SourceNode } from '../node.ts';
import { isBlank } from '../plain.ts';
import { type ColumnRule, isPrivate, type Reading } from '../reading.ts';
import { reportUnmatched, ruleFor } from '../sheet/header-names.ts';
import { dataOfGrid } from '../sheet/table.ts';
import { inQuotes, shortened } from './quote.ts';
import { listOfRows } from './shapes.ts';

export function dataOfYaml(root: SourceNode, reading: Reading, problems: Problems): DataFile | undefined {
  const found = listOfRows(root, problems);
  if (!found) return undefined;
  const { items, grid, isReshaped } = found;
  if (grid) {
    const data = dataOfGrid(grid, problems, reading);
    return data && { ...data, isReshaped };
  }
  const beyond = items[LIMITS.rows.most];
  if (beyond) return reportLimit(problems, 'rows', beyond.span, 'this file', 'split the game into smaller ones');
  if (reading.header !== undefined) {
    problems.warning('header-missing', root.span, 'this file’s rows name their own fields, so it has no header', {
      hint: `remove \`${reading.headerOption ?? 'header'}\``,
    });
  }
  const names = new KeyNames(reading);
  const columns = new Map<string, Column>();
  const rows: SourceMap[] = [];
  for (const item of items) {
    if (item.kind === 'map') {
      const row = withFieldNames(item, names, problems);
      for (const { key, keySpan } of row.entries) {
        if (!columns.has(key) && !isPrivate(key)) columns.set(key, { key, span: keySpan, ...names.renamed.get(key) });
      }
      rows.push(row);
      if (columns.size > LIMITS.columns.most)
        return reportLimit(problems, 'columns', row.span, 'this file', 'use fewer different fields');
    } else if (!isBlank(item)) {
      const name = item.kind === 'scalar' ? shortened(inQuotes(item.text)) : 'Ogre';
      problems.error('data-shape', item.span, 'a row must be made of named fields', {
        hint: `write it as: - name: ${name}`,
      });
    }
  }
  reportUnmatched(names.used, [...columns.keys()], reading, problems);
  return { rows, columns: [...columns.values()], isReshaped };
}

/** Each key's field name, remembered since every row repeats the same few. */
class KeyNames {
  readonly used = new Set<ColumnRule | undefined>();
  readonly renamed = new Map<string, Pick<Column, 'typedKey' | 'isNamed'>>();
  readonly #names = new Map<string, string>();

  constructor(private readonly reading: Reading) {}

  of(key: string): string {
    const known = this.#names.get(key);
    if (known !== undefined) return known;
    const rule = ruleFor(key, this.reading);
    const name = rule?.to === null ? `_${key}` : fieldName(rule?.to ?? key);
    this.used.add(rule);
    if (rule || name !== key) this.renamed.set(name, { typedKey: key, isNamed: rule !== undefined });
    this.#names.set(key, name);
    return name;
  }
}

function withFieldNames(row: SourceMap, names: KeyNames, problems: Problems): SourceMap {
  if (row.entries.every(({ key }) => names.of(key) === key)) return row;
  const entries = new Map<string, SourceEntry>();
  for (const entry of row.entries) {
    const key = names.of(entry.key);
    const earlier = entries.get(key);
    if (!earlier) entries.set(key, { ...entry, key });
    else if (!isPrivate(key)) {
      problems.error('yaml-key-repeated', entry.keySpan, `\`${key}\` is given twice, whatever its case and spacing`, {
        notes: [`it is first given on line ${earlier.keySpan.line}`],
        hint: 'keep only one of the two',
      });
    }
  }
  return { ...row, entries: [...entries.values()] };
}
