import type { Problems } from '../diagnostics/problems.ts';
import { didYouMean } from '../diagnostics/suggest.ts';
import type { SourceNode } from '../source/node.ts';
import type { Collection, Component, ComponentKind } from './game.ts';
import { isFaulty, quoted, scalarAt } from './nodes.ts';
import { fieldFor } from './rows/keys.ts';

const UNSTACKED: readonly ComponentKind[] = ['box', 'supply', 'dice'];

/** `piles:` names a column, or is 1. */
export function readPiles(
  { key, columns, fields, incomplete }: Collection,
  kind: ComponentKind,
  node: SourceNode,
  problems: Problems,
): Component['piles'] {
  const typed = scalarAt(node, 'piles');
  if (!typed || isFaulty(typed)) return undefined;
  if (UNSTACKED.includes(kind)) {
    return problems.error('key-misplaced', typed.span, `\`piles\` is not for \`kind: ${kind}\``, { hint: 'remove it' });
  }
  if (typed.value === 1) return {};
  const name = fieldFor(typed.text, columns);
  if (name === undefined) {
    if (incomplete) return undefined;
    return problems.error(
      'field-unknown',
      typed.span,
      `\`${key}\` has no field ${quoted(typed.text)} to make piles by`,
      {
        hint: didYouMean(typed.text, ['name', ...fields.keys()]),
      },
    );
  }
  const type = columns.get(name)?.type;
  if (type !== 'list' && type !== 'record') return { column: name };
  return problems.error('field-type', typed.span, `${quoted(name)} is a ${type}, but a piece lies in only one pile`, {
    hint: 'name a field that has one value, or add one whose `formula` gives the pile',
  });
}
