// Edits on templates that were written by hand, with partials, shared stylesheets, loops and conditions.
import { readdirSync } from 'node:fs';
import fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { loadAssets } from '../../src/assets/load.ts';
import { Problems } from '../../src/diagnostics/problems.ts';
import { init } from '../../src/pipeline/init.ts';
import { openGame } from '../../src/pipeline/open.ts';
import { editStudy } from '../../src/sketch/edit.ts';
import type { LayoutEdit, Thing } from '../../src/sketch/sketch.ts';
import { type Sitter, Study } from '../../src/sketch/study.ts';
import { thingsOf } from '../../src/sketch/things.ts';
import { hunksOf, linesOf } from '../../src/studio/log/text.ts';
import { folderWith } from '../support/folder.ts';

const sitters: Sitter[] = [];

beforeAll(async () => {
  for (const from of [undefined, ...readdirSync('content').filter((name) => !name.includes('.'))]) {
    const folder = `${folderWith({})}/game`;
    await init(folder, { from });
    const { game } = await openGame(folder, {}, new Problems());
    const assets = await loadAssets(game, new Problems());
    for (const component of game.components.filter(
      ({ kind }) => kind === 'cards' || kind === 'tokens' || process.env.FUZZ_RUNS,
    )) {
      for (const side of ['front', 'back'] as const)
        if (component[side]?.value.endsWith('.hbs'))
          sitters.push({ game, assets, component, row: component.rows[0], side });
    }
  }
});

function isNear(a: number, b: number): boolean {
  return Math.abs(a - b) < 0.05;
}

const amount = fc.integer({ min: -40, max: 40 }).map((tenths) => tenths / 10);
const ACTIONS = [
  'move',
  'resize',
  'rotate',
  'color',
  'font',
  'border',
  'free',
  'write',
  'condition',
  'duplicate',
  'remove',
  'add',
] as const;

test('an edit does what it says, to its own thing alone, in a few lines, whatever the line ends', () => {
  const holds = fc.property(
    fc.nat(),
    fc.nat(),
    fc.constantFrom(...ACTIONS),
    amount,
    amount,
    fc.boolean(),
    (at, pick, action, dx, dy, isCrlf) => {
      const sitter = sitters[at % sitters.length];
      const plain = Study.of(sitter, new Map(), new Problems());
      const own = plain.outlines.filter(({ file }) => plain.isEditable(file));
      const study = isCrlf
        ? Study.of(sitter, new Map(own.map(({ file, text }) => [file, text.replaceAll('\n', '\r\n')])), new Problems())
        : plain;
      const before = thingsOf(study);
      const lock = { write: 'content', condition: 'condition', duplicate: 'order', remove: 'order' }[action] ?? 'box';
      const fits = ({ frame, locks, words, outlines }: Thing) =>
        frame &&
        !locks.all &&
        !locks[lock] &&
        (action !== 'write' || words !== undefined) &&
        (lock !== 'box' || outlines.length === 1);
      const choices = before.filter(fits);
      fc.pre(choices.length > 0);
      const old = choices[pick % choices.length];
      const { id: thing, frame } = old;
      const edit: LayoutEdit = {
        move: { action: 'place', thing, box: { x: frame.x + dx, y: frame.y + dy } },
        resize: {
          action: 'place',
          thing,
          box: { width: frame.width + Math.abs(dx), height: frame.height + Math.abs(dy) },
        },
        rotate: { action: 'rotate', thing, angle: dx * 10 },
        color: { action: 'style', thing, set: { 'background-color': '#123456' } },
        font: {
          action: 'style',
          thing,
          set: { 'font-family': '"Courier Prime"', 'font-size': '7.25pt', 'font-weight': '700' },
        },
        border: { action: 'style', thing, set: { border: '0.25mm solid #654321' } },
        free: { action: 'free', thing, isFree: true },
        write: { action: 'write', thing, words: `<${old.words} & {{ more` },
        condition: { action: 'condition', thing, condition: { test: 'ne', field: 'name', value: 'No "one"' } },
        duplicate: { action: 'duplicate', things: [thing] },
        remove: { action: 'remove', things: [thing] },
        add: { action: 'add', kind: 'text', shows: { field: 'name' } },
      }[action] as LayoutEdit;
      const problems = new Problems();
      const edited = editStudy(study, [edit], problems);
      const where = `${action} ${old.name} at ${old.place.file}:${old.place.line} of ${sitter.game.name}`;
      // These are refused, since they would leave a partial's argument unused, or make a copy that could not be moved.
      if (/partial’s things|partial does not use/.test(problems.list[0]?.message)) return;
      expect(problems.list, where).toEqual([]);
      const after = thingsOf(edited.study);
      const now = after.find(({ id }) => id === (edited.things?.[0] ?? thing));
      const others = (property: string) => (things: Thing[]) =>
        things.filter(({ id }) => id !== thing).map(({ style }) => style[property]);
      const checks = {
        move: () => isNear(now.frame.x, frame.x + dx) && isNear(now.frame.y, frame.y + dy),
        resize: () =>
          isNear(now.frame.width, frame.width + Math.abs(dx)) && isNear(now.frame.height, frame.height + Math.abs(dy)),
        rotate: () => isNear(now.frame.angle, dx * 10),
        color: () =>
          now.style['background-color'] === '#123456' &&
          `${[before, after].map(others('background-color'))[0]}` === `${others('background-color')(after)}`,
        font: () =>
          ['Courier Prime', '7.25pt', '700'].join() ===
          ['family', 'size', 'weight'].map((part) => now.style[`font-${part}`]).join(),
        border: () =>
          now.style['border-color'] === '#654321' &&
          `${others('border-width')(before)}` === `${others('border-width')(after)}`,
        free: () => now.isFree && ['x', 'y', 'width', 'height'].every((key) => isNear(now.frame[key], frame[key])),
        write: () => now.words === `<${old.words} & {{ more`,
        condition: () => now.condition.value === 'No "one"' && now.frame !== undefined,
        duplicate: () => now.id !== thing && now.kind === old.kind && now.style.color === old.style.color,
        remove: () => after.length < before.length,
        add: () => now.words === '{name}' && now.isFree,
      };
      const hunks = [...edited.texts].flatMap(([file, text]) =>
        hunksOf(linesOf(study.outline(file).text), linesOf(text)),
      );
      expect(checks[action](), `${where}\n${hunks.map(({ text }) => text).join('')}`).toBe(true);
      for (const [file, text] of edited.texts) {
        expect(file, where).toMatch(/\.hbs$/);
        expect(isCrlf ? /[^\r]\n/.test(text) : text.includes('\r'), where).toBe(false);
      }
      // Freeing or moving a box carries the free things inside it, each of which has a line of its own.
      const touched = hunks.reduce((sum, { start, end }) => sum + end - start, 0);
      if (lock !== 'order' && lock !== 'condition')
        expect(touched, where).toBeLessThanOrEqual(
          3 + before.filter(({ isFree }) => isFree).length * Number(/move|free|rotate/.test(action)),
        );
    },
  );
  fc.assert(holds, { endOnFailure: true, numRuns: Number(process.env.FUZZ_RUNS ?? 20) });
});
