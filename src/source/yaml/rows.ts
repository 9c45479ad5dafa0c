import { LIMITS, reportLimit } from '../../diagnostics/limits.ts';
import type { Problems } from '../../diagnostics/problems.ts';
import { fieldName } from '../field-name.ts';
import type { DataFile, SourceEntry, SourceMap, SourceNode } from '../node.ts';
import { isBlank } from '../plain.ts';
import { inQuotes, shortened } from './quote.ts';

/** The entry that holds the rows, in a file such as `{"cards": [...]}`. */
export function wrapperOf(root: SourceNode): SourceEntry | undefined {
  const entries = root.kind === 'map' ? root.entries.filter(({ key }) => key !== '$schema') : [];
  return entries.length === 1 && entries[0]?.value.kind === 'list' ? entries[0] : undefined;
}

export function dataOfYaml(root: SourceNode, problems: Problems): DataFile | undefined {
  const list = wrapperOf(root)?.value ?? root;
  if (isBlank(list)) return { rows: [], columns: [] };
  if (list.kind !== 'list') {
    const isGame = list.kind === 'map' && list.entries.some(({ key }) => key === 'components');
    return problems.error('data-shape', list.span, 'a data file must be a list of rows', {
      hint: isGame
        ? 'this looks like a whole game: name the file game.yaml'
        : 'start each row with a dash: `- name: Ogre`',
    });
  }
  const beyond = list.items[LIMITS.rows.most];
  if (beyond) return reportLimit(problems, 'rows', beyond.span, 'this file', 'split the game into smaller ones');
  const names = new Map<string, string>();
  const columns = new Map<string, DataFile['columns'][number]>();
  const rows: SourceMap[] = [];
  for (const item of list.items) {
    if (item.kind === 'map') {
      const row = withFieldNames(item, names, problems);
      for (const { key, keySpan } of row.entries) if (!columns.has(key)) columns.set(key, { key, span: keySpan });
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
  return { rows, columns: [...columns.values()] };
}

/** `names` remembers each key's field name, since every row repeats the same few. */
function withFieldNames(row: SourceMap, names: Map<string, string>, problems: Problems): SourceMap {
  for (const { key } of row.entries) if (!names.has(key)) names.set(key, fieldName(key));
  if (row.entries.every(({ key }) => names.get(key) === key)) return row;
  const entries = new Map<string, SourceEntry>();
  for (const entry of row.entries) {
    const key = names.get(entry.key) ?? entry.key;
    const earlier = entries.get(key);
    if (!earlier) entries.set(key, { ...entry, key });
    else {
      problems.error('yaml-key-repeated', entry.keySpan, `\`${key}\` is given twice, whatever its case and spacing`, {
        notes: [`it is first given on line ${earlier.keySpan.line}`],
        hint: 'keep only one of the two',
      });
    }
  }
  return { ...row, entries: [...entries.values()] };
}
