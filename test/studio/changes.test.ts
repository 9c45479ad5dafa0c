import { expect, it } from 'vitest';
import type { Change, RowInfo } from '../../src/studio/api.ts';
import { afterSave, conflictsOf, keepingMine, stillUnsaved } from '../../src/studio/page/state/edits.ts';
import type { Values } from '../../src/studio/values.ts';

const savedAs = (key: string, typed: Values) => new Map([[key, { key, typed } as RowInfo]]);
const edit: Change = {
  action: 'set',
  collection: 'staff',
  key: 'staff/boss',
  base: { name: 'Boss', cost: '4' },
  values: { name: 'Boss', cost: '5' },
};

it('keeps what is typed while a save is on its way, as an edit of the saved row', () => {
  const sent: Change = { ...edit, action: 'add', key: '+1', base: {} };
  const typedSince = { ...sent, values: { name: 'Boss', cost: '55' } };
  const [keys, saved] = [new Map([['+1', 'staff/boss']]), savedAs('staff/boss', sent.values)];
  expect(afterSave([sent], [sent], keys, saved)).toEqual([]);
  expect(afterSave([typedSince], [sent], keys, saved)).toEqual([
    { ...edit, base: sent.values, values: typedSince.values },
  ]);
});

it('offers an edited row that has left its file as a new one', () => {
  const saved = savedAs('staff/chief', { name: 'Chief', cost: '4' });
  expect(stillUnsaved([edit], saved)).toEqual([edit]);
  const kept = keepingMine([edit], conflictsOf([edit], saved)[0]);
  expect(kept).toMatchObject([{ action: 'add', values: edit.values }]);
  expect(conflictsOf(kept, saved)).toEqual([]);
});

it('asks before deleting a row that has changed, and not where both sides agree', () => {
  const saved = savedAs('staff/boss', edit.values);
  expect(conflictsOf([{ ...edit, action: 'remove' }], saved)).toHaveLength(1);
  expect(stillUnsaved([edit], saved)).toEqual([]);
});
