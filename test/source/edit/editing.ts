import { Problems } from '../../../src/diagnostics/problems.ts';
import { draftOfPlain } from '../../../src/pipeline/edit/values.ts';
import { pathOf } from '../../../src/source/edit/draft.ts';
import { editBytes } from '../../../src/source/edit/edit-bytes.ts';

function changesOf(values: object) {
  return Object.entries(values).map(([header, value]) => ({ path: pathOf(header), value: draftOfPlain(value) }));
}

export const set = (index: number, values: object, list = []) => ({
  action: 'set',
  row: [...list, index],
  changes: changesOf(values),
});
export const duplicate = (index: number, values: object) => ({ ...set(index, values), action: 'duplicate' });
export const add = (values: object, list = []) => ({ action: 'add', list, changes: changesOf(values) });
export const remove = (index: number, list = []) => ({ action: 'remove', row: [...list, index] });

export function edited(name: string, content: string | Uint8Array, ...edits) {
  const problems = new Problems();
  const bytes = editBytes(name, Buffer.from(content), edits, problems);
  return { bytes, text: bytes && Buffer.from(bytes).toString(), codes: problems.list.map(({ code }) => code) };
}
