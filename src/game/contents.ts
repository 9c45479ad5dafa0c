import type { SourceEntry, SourceMap, SourceNode } from '../source/node.ts';
import { scalarOf } from '../source/plain.ts';
import type { Reading } from '../source/reading.ts';
import { sizeBox } from './box.ts';
import { PendingCollection } from './collection.ts';
import { kindOf, OUTLINE_FILE, readComponent } from './component.ts';
import type { Context } from './context.ts';
import { checkCount, withinCopiesLimit } from './count.ts';
import type { Declarations } from './declarations.ts';
import type { Component, Game, Table } from './game.ts';
import type { GameFile } from './game-file.ts';
import { KEYWORDS, keywordFields } from './keywords.ts';
import { defaultId, readable } from './names.ts';
import { child, entriesOf, isFaulty, isFormula, locatedAt, scalarAt } from './nodes.ts';
import type { Silhouette } from './outline.ts';
import { checkRollTable } from './roll.ts';
import { batchOf, type Items, itemReader, joinedSets, readItems, readLoneFile, UNREAD } from './rows/items.ts';
import type { GameRow } from './rows/row.ts';
import { usedNames } from './used-names.ts';

/** The components and tables of a game while it is read. */
export interface Contents {
  readonly components: readonly PendingCollection[];
  readonly tables: readonly PendingCollection[];
  /** By the key of each component whose `shape` is a sound file. */
  readonly silhouettes: ReadonlyMap<string, Silhouette | undefined>;
}

/** Declares each component and table, and reads the files that hold their rows. */
export async function openContents(
  file: GameFile,
  loneReading: Reading,
  declarations: Declarations,
  context: Context,
): Promise<Contents> {
  const claimed = (section: string): SourceEntry[] =>
    entriesOf(child(file.root, section)).filter((entry) => declarations.claim(entry));
  const sections = { components: claimed('components'), tables: claimed('tables') };
  const keywords = entriesOf(file.root).filter(
    (entry) => entry.key === KEYWORDS && child(file.root, KEYWORDS) && declarations.claim(entry),
  );
  const siblings = [...sections.components, ...sections.tables, ...keywords].map(({ key }) => key);
  const reader = itemReader(context.files, context.problems);
  const isUsed = usedNames(file, context.files);
  const contents = { components: [] as PendingCollection[], tables: [] as PendingCollection[] };
  for (const section of ['components', 'tables'] as const) {
    for (const entry of sections[section]) {
      const isComponent = section === 'components';
      const fields = entriesOf(child(entry.value, 'fields')).map(({ key }) => key);
      const sets: Items[] = [];
      const declared = declarationsOf(file, section, entry.key);
      for (const node of declared) {
        const given = child(node, 'items');
        if (given) sets.push(await readItems(given, [section, entry.key, 'items'], { fields, isUsed }, reader));
        else if (file.isLoneFile) sets.push(await readLoneFile(file.span.file, loneReading, reader));
        else if (sets.length === 0) sets.push(impliedItems(withImpliedRow(entry, declared), isComponent, context));
      }
      const items = joinedSets(sets);
      if (items.entries.length === 0 && !items.incomplete) reportNoRows(entry, file, context);
      const collection = new PendingCollection(
        { entry, isComponent, items, siblings, isUsed, budget: reader.rows },
        context,
      );
      declarations.setCollection(collection);
      contents[section].push(collection);
    }
  }
  for (const entry of keywords) {
    const fields = keywordFields(entry.keySpan);
    const sets: Items[] = [];
    for (const given of keywordsOf(file))
      sets.push(await readItems(given, [KEYWORDS], { fields: [...fields.keys()], isUsed }, reader));
    const items = joinedSets(sets);
    const value: SourceMap = { kind: 'map', entries: [], span: entry.keySpan };
    const source = {
      entry: { ...entry, value },
      isComponent: false,
      items,
      fields,
      siblings,
      isUsed,
      budget: reader.rows,
    };
    const collection = new PendingCollection(source, context);
    declarations.setCollection(collection);
    contents.tables.push(collection);
  }
  const silhouettes = new Map<string, Silhouette | undefined>();
  for (const { key, value } of sections.components) {
    const shape = scalarAt(value, 'shape');
    if (!shape || !OUTLINE_FILE.test(shape.text)) continue;
    silhouettes.set(key, (await import('./outline.ts')).readSilhouette(shape, context.files, context.problems));
  }
  return { ...contents, silhouettes };
}

/** A base's keywords, then those that each expansion adds. */
function keywordsOf({ base, own, root }: GameFile): SourceNode[] {
  const given = child(own ?? root, KEYWORDS);
  return [...(base ? keywordsOf(base) : []), ...(given ? [given] : [])];
}

/** What each file says of a component or table: the base's first, and then each expansion's. */
function declarationsOf({ root, own = root, base }: GameFile, section: string, key: string): SourceNode[] {
  const entry = entriesOf(child(own, section)).find((each) => each.key === key);
  return [...(base ? declarationsOf(base, section, key) : []), ...(entry ? [entry.value] : [])];
}

/** An expansion's `count` gives the copies of an implied row, unless it is the count of rows that it brings. */
function withImpliedRow(entry: SourceEntry, declared: readonly SourceNode[]): SourceEntry {
  if (entry.value.kind !== 'map' || declared.length < 2) return entry;
  const counts = declared.filter((node) => !child(node, 'items')).flatMap(entriesOf);
  const isCount = ({ key }: SourceEntry): boolean => key === 'count';
  const entries = [...entry.value.entries.filter((each) => !isCount(each)), ...counts.filter(isCount).slice(-1)];
  return { ...entry, value: { ...entry.value, entries } };
}

function reportNoRows({ key, keySpan, value }: SourceEntry, file: GameFile, { problems }: Context): void {
  const hint = 'add a row for each different piece; in a spreadsheet, rows go below a line of headers';
  const span = child(value, 'items')?.span ?? keySpan;
  if (file.isLoneFile) problems.error('rows-none', span, `\`${file.span.file}\` has no rows`, { hint });
  else problems.warning('rows-none', span, `\`${key}\` has no rows`, { hint });
}

/** With no `items`, a component is one row, named after it. */
function impliedItems({ key, keySpan, value: node }: SourceEntry, isComponent: boolean, { problems }: Context): Items {
  if (isFaulty(node) || isFaulty(child(node, 'kind'))) return UNREAD;
  if (!isComponent || kindOf(node) === 'cards' || kindOf(node) === 'dice') {
    problems.error('key-missing', keySpan, `\`${key}\` needs \`items\``, {
      hint: `name the file that holds its rows, such as \`items: ${key}.csv\``,
    });
    return UNREAD;
  }
  const count = scalarAt(node, 'count');
  const copies =
    count && typeof count.value === 'string' && !isFormula(count) ? scalarOf(`= ${count.text}`, count.span) : count;
  const name = scalarOf(scalarAt(node, 'name')?.text ?? readable(key), keySpan);
  const values: [string, SourceNode | undefined][] = [
    ['id', scalarOf(defaultId(name.text) || key, keySpan)],
    ['name', name],
    ['copies', copies],
  ];
  const entries = values.flatMap(([field, value]) => (value ? [{ key: field, keySpan, value }] : []));
  const row: SourceMap = { kind: 'map', entries, span: keySpan };
  return { entries: [{ node: row, batch: batchOf([row]) }], columns: [], incomplete: false };
}

/** Reads every row, gives components their sizes, and checks counts and roll tables. */
export function settleContents(
  contents: Contents,
  { root, own = root }: GameFile,
  base: Game | undefined,
  context: Context,
): { components: Component[]; tables: Table[] } {
  const { scope, problems } = context;
  const tables = contents.tables.map((pending) => {
    const table = pending.settle();
    const roll = scalarAt(pending.node, 'roll');
    if (roll) checkRollTable(table, roll, scope, problems);
    return { ...table, roll: locatedAt(pending.node, 'roll') };
  });
  const read = contents.components.map((pending) => {
    const { component, isSound } = readComponent(
      pending.settle(),
      pending.node,
      contents.silhouettes.get(pending.key),
      context,
    );
    // What the base's box says is checked on the base alone.
    const count = scalarAt(child(child(own, 'components'), pending.key), 'count');
    const inBase = base?.components.find(({ key }) => key === pending.key);
    if (count && component.kind !== 'dice') checkCount(component, count, scope, problems, inBase);
    if (!isSound) markBroken(pending.rows);
    return { component, pending };
  });
  const printed = read.flatMap(({ component, pending }) => (component.kind === 'supply' ? [] : pending.rows));
  const isPrintable = withinCopiesLimit(
    read.map(({ component }) => component),
    problems,
  );
  if (!isPrintable) markBroken(printed);
  const unboxed = read.map(({ component }) => (isPrintable ? component : { ...component, rows: [] }));
  const components = read.map(({ component, pending }) =>
    component.kind === 'box' ? sizeBox(component, pending.node, unboxed, problems) : component,
  );
  return { components, tables };
}

function markBroken(rows: readonly GameRow[]): void {
  for (const row of rows) row.broken = true;
}
