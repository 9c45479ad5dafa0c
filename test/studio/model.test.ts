// Edits, undo, saves, reloads, restarts, two tabs and changes on disk, at random, against a model that always knows
// which row is which. The studio cannot: most rows are called Gold, and none has an id.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { parse } from 'yaml';
import { pathOf } from '../../src/source/edit/draft.ts';
import { isConflict } from '../../src/studio/log/log.ts';
import { editOf, removalOf } from '../../src/studio/page/state/edits.ts';
import { textAt, withValueAt } from '../../src/studio/values.ts';
import { benchOn, tabOn } from './support.ts';

const CELLS = ['name', 'text', 'cost.gold', 'cost.fame', 'tags.1', 'tags.2'];
const FIELDS = '{ text: text, cost: { record: { gold: text, fame: text } }, tags: { list: text } }';
const ACTIONS =
  'type type type type offline add delete undo undo undo redo save save cut-save reload restart disk disk disk disk-add disk-delete disk-move typo'.split(
    ' ',
  );

type Cells = Record<string, string> | null;
interface ModelRow {
  key?: string;
  /** What only the file has: a comment, or a `_` column. */
  remark?: string;
  disk: Cells;
  view: Cells;
}

const cellsOf = (values): Cells => Object.fromEntries(CELLS.map((cell) => [cell, textAt(values, pathOf(cell))]));
const valuesOf = ({ name, text, ...cells }: Cells) => ({
  name,
  text,
  cost: { gold: cells['cost.gold'], fame: cells['cost.fame'] },
  tags: [cells['tags.1'], cells['tags.2']],
});
const same = (a: Cells, b: Cells) => JSON.stringify(a) === JSON.stringify(b);

const FORMATS = {
  'cards.yaml': {
    write: (rows: ModelRow[]) =>
      rows
        .map(({ disk, remark }) => {
          const { name, text, cost, tags } = valuesOf(disk);
          const lines = `- name: ${name}\n  text: ${text}${remark ? ` # ${remark}` : ''}\n`;
          return `${lines}  cost: { gold: ${cost.gold}, fame: ${cost.fame} }\n  tags: [${tags.join(', ')}]\n`;
        })
        .join('\n'),
    read: (text: string) =>
      text
        .split(/^(?=- )/m)
        .filter((part) => part.trim())
        .map((part) => ({ cells: cellsOf(parse(part)[0]), remark: /# (.*)/.exec(part)?.[1] })),
    spoil: (text: string) => text.replace(/\n- name/, '\n  name'),
  },
  'cards.csv': {
    write: (rows: ModelRow[]) =>
      [[...CELLS, '_note'], ...rows.map(({ disk, remark }) => [...Object.values(disk), remark])]
        .map((cells) => `${cells}\r\n`)
        .join(''),
    read: (text: string) =>
      text
        .trim()
        .split('\r\n')
        .slice(1)
        .map((line) => ({
          cells: Object.fromEntries(CELLS.map((cell, index) => [cell, line.split(',')[index]])),
          remark: line.split(',')[CELLS.length] || undefined,
        })),
    spoil: (text: string) => text.replace('\r\n', '\r\n"'),
  },
};

async function play(file: keyof typeof FORMATS, moves: [action: string, ...dice: number[]][]) {
  const format = FORMATS[file];
  let count = 0;
  const word = () => `written${++count}`;
  const fresh = (): Cells => ({ ...Object.fromEntries(CELLS.map((cell) => [cell, word()])), name: 'Gold' });
  const rows: ModelRow[] = [];
  function born(): ModelRow {
    const cells = fresh();
    rows.push({ disk: cells, view: cells, remark: word() });
    return rows.at(-1);
  }
  let filed = [born(), born(), born(), born()];
  const game = `name: T\ncomponents:\n  cards: { items: ${file}, fields: ${FIELDS} }\n`;
  const bench = await benchOn({ 'game.yaml': game, [file]: format.write(filed) });
  const storage = new Map();
  let line = 'up';
  async function send(request) {
    if (line === 'down') throw new Error('stopped');
    const isCut = line === 'cut';
    const reply = await bench.send(request);
    if (isCut) throw new Error('closed');
    return reply;
  }
  const tabs = [await tabOn(send, storage), await tabOn(send, storage)];
  const steps = { undo: [], redo: [] };
  function note(row: ModelRow, from: Cells, to: Cells) {
    if (same(from, to)) return;
    steps.undo.push({ row, from, to });
    steps.redo = [];
  }

  /** Lays one side's change over the other's. Where they clash, the studio must ask, and offer exactly both. */
  async function meet(row: ModelRow, base: Cells, mine: Cells, theirs: Cells, die: number, isTyped = false) {
    const pick = (a, b, c, clash) => (same(a, b) ? c : same(a, c) || same(b, c) ? b : clash);
    const outcome = (winner: Cells): Cells =>
      base && mine && theirs
        ? Object.fromEntries(CELLS.map((cell) => [cell, pick(base[cell], mine[cell], theirs[cell], winner[cell])]))
        : !base && mine && theirs
          ? winner
          : pick(base, mine, theirs, winner);
    const [ours, others] = [outcome(mine), outcome(theirs)];
    if (isTyped) note(row, theirs, ours);
    row.view = ours;
    if (same(ours, others)) return;
    await bench.link.sync();
    const change = bench.link.changes.find(({ key }) => key === row.key);
    const offered = [change?.values, change?.isGone ? null : change?.rival];
    expect(offered.map((values) => values && cellsOf(values))).toEqual([ours, others]);
    expect((await bench.save()).outcome).toBe('conflict');
    await bench.settle(die % 2 ? 'mine' : 'theirs', row.key);
    row.view = die % 2 ? ours : others;
    note(row, die % 2 ? others : ours, row.view);
  }

  async function onDisk(action: string, [a, b, c]: number[], write: (text: string) => Promise<void>) {
    const row = filed[a % filed.length];
    const base = row.disk;
    if (action === 'disk-add') filed.splice(b % (filed.length + 1), 0, born());
    else if (action === 'disk-move') filed = filed.filter((other) => other !== row).toSpliced(b % filed.length, 0, row);
    else if (action === 'disk-delete' && filed.length > 2)
      [filed, row.disk, row.remark] = [filed.filter((other) => other !== row), null, undefined];
    else row.disk = { ...base, [CELLS[b % CELLS.length]]: word() };
    await write(format.write(filed));
    await meet(row, base, row.view, row.disk, c);
  }

  function expectSaved() {
    const read = format.read(bench.read(file));
    const living = rows.filter(({ view }) => view);
    const stayed = filed.filter(({ view }) => view);
    filed = read.map(({ cells }) => living.find(({ view }) => same(view, cells)));
    expect(new Set(filed)).toEqual(new Set(living));
    expect(filed).toHaveLength(living.length);
    expect(filed.filter((row) => stayed.includes(row))).toEqual(stayed);
    for (const [index, row] of filed.entries()) {
      if (row.remark) expect(read[index].remark).toBe(row.remark);
      row.remark = read[index].remark;
    }
    for (const row of rows) row.disk = row.view;
  }

  for (const [action, ...dice] of [...moves, ['save', 0, 0, 0] as (typeof moves)[number]]) {
    const [a, b, c] = dice;
    await bench.link.sync();
    for (const row of rows) row.key ??= bench.rows('cards').find(({ values }) => same(cellsOf(values), row.view)).key;
    // The second tab hears of nothing until it next speaks, so it often edits what is out of date.
    await tabs[0].link.sync();
    const tab = tabs[c % 2];
    const seen = tab.rows('cards').filter(({ key }) => rows.find((row) => row.key === key).view);
    const shown = seen[a % seen.length];
    const row = rows.find(({ key }) => key === shown?.key);
    const isPlenty = rows.filter(({ view, disk }) => view && disk).length > 2;
    if ((action === 'type' || action === 'offline') && row) {
      const to = withValueAt(shown.values, pathOf(CELLS[b % CELLS.length]), word());
      line = action === 'type' ? 'up' : b % 2 ? 'down' : 'cut';
      await tab.link.edit(editOf(shown, to));
      line = 'up';
      if (action === 'offline') tabs[c % 2] = await tabOn(send, storage);
      await meet(row, cellsOf(shown.values), cellsOf(to), row.view, a, true);
    } else if (action === 'delete' && row && isPlenty) {
      await tab.link.edit(removalOf(shown, tab.collection('cards')));
      await meet(row, cellsOf(shown.values), null, row.view, a, true);
    } else if (action === 'add') {
      const added = { key: `+${word()}`, disk: null, view: fresh() };
      rows.push(added);
      await tab.link.edit({ kind: 'row', key: added.key, home: 'cards', from: null, to: valuesOf(added.view) });
      note(added, null, added.view);
    } else if (action === 'undo' || action === 'redo') {
      const step = steps[action].at(-1);
      const [from, to] = action === 'undo' ? [step?.to, step?.from] : [step?.from, step?.to];
      if (to === null && !isPlenty) continue;
      await tab.link.run({ name: action });
      if (step) steps[action === 'undo' ? 'redo' : 'undo'].push(steps[action].pop());
      if (step && !(from && to && !step.row.view)) await meet(step.row, from, to, step.row.view, a);
    } else if (action.endsWith('save')) {
      line = action === 'save' ? 'up' : 'cut';
      await tab.save().catch(() => {});
      line = 'up';
      if (action === 'cut-save') tabs[c % 2] = await tabOn(send, storage);
      expectSaved();
    } else if (action === 'reload') tabs[c % 2] = await tabOn(send, storage);
    else if (action === 'restart') {
      await onDisk(b % 2 ? 'disk' : 'disk-delete', dice, (text) =>
        bench.restart(() => writeFileSync(join(bench.folder, file), text)),
      );
    } else if (action === 'typo') {
      const text = bench.read(file);
      await bench.write({ [file]: format.spoil(text) });
      expect(bench.link.changes.filter(isConflict)).toEqual([]);
      await bench.write({ [file]: text });
    } else if (action.startsWith('disk')) await onDisk(action, dice, (text) => bench.write({ [file]: text }));

    await bench.link.sync();
    const onScreen = bench
      .rows('cards')
      .map(({ key, values }) => [rows.some((each) => each.key === key) ? key : 'new', cellsOf(values)]);
    const expected = rows.flatMap(({ key = 'new', view }) => (view ? [[key, view]] : []));
    expect(Object.fromEntries(onScreen)).toEqual(Object.fromEntries(expected));
    const unsaved = rows.filter(({ disk, view }) => !same(disk, view)).map(({ key }) => key);
    expect(bench.link.changes.map(({ key }) => key).sort()).toEqual(unsaved.sort());
    expect(bench.link.changes.filter(isConflict)).toEqual([]);
  }
  bench.workspace().close();
}

it.each(['cards.yaml', 'cards.csv'] as const)(
  'loses nothing, and lands nothing on another row, in %s',
  async (file) => {
    // Half of the moves aim at one row or one cell, or the sides would seldom clash.
    const aim = fc.oneof(fc.constant(1), fc.nat(59));
    const move = fc.tuple(fc.constantFrom(...ACTIONS), aim, aim, fc.nat(59));
    const property = fc.asyncProperty(fc.array(move, { maxLength: 80, size: 'max' }), (moves) => play(file, moves));
    await fc.assert(property, {
      numRuns: Math.ceil(fc.readConfigureGlobal().numRuns / 20),
      interruptAfterTimeLimit: 150_000,
    });
  },
);
