import type { Problems } from '../diagnostics/problems.ts';
import { add } from './adding.ts';
import { colorBy, recolor } from './colors.ts';
import { conditioned, conditionOf, shown, written } from './content.ts';
import { Draft, escaped, Refusal, refuse, withAttribute } from './draft.ts';
import { place, restyle, rotate, setFree, setInLine } from './placing.ts';
import type { LayoutEdit } from './sketch.ts';
import { drawingTagOf, duplicate, orderLockOf, put, remove, stack, unstack } from './structure.ts';
import type { Study } from './study.ts';

interface Edited {
  /** The face as it is afterwards. */
  readonly study: Study;
  /** The new text of each file that differs. */
  readonly texts: ReadonlyMap<string, string>;
  /** The things that the last edit made or moved, where it has changed their ids. */
  readonly things?: readonly string[];
}

/** Makes all the edits, in order, or reports why it makes none. No file is touched. */
export function editStudy(study: Study, edits: readonly LayoutEdit[], problems: Problems): Edited | undefined {
  const draft = new Draft(study);
  try {
    const things = edits.map((edit) => make(draft, edit)).findLast(Boolean);
    return { study: draft.study, texts: draft.texts, things };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const faults = error.faults?.list.filter(({ severity }) => severity === 'error') ?? [];
    for (const fault of faults) problems.add(fault);
    if (faults.length > 0) return undefined;
    return problems.error('edit-refused', error.place, `this cannot be changed here: ${error.message}`, {
      hint: 'change the template’s code instead',
    });
  }
}

function make(draft: Draft, edit: LayoutEdit): string[] | undefined {
  const { sitter } = draft.study;
  switch (edit.action) {
    case 'add':
      return add(draft, edit);
    case 'put':
      return put(draft, edit.thing, edit.into, edit.before);
    case 'stack':
      return stack(draft, edit.things, edit.direction);
    case 'unstack':
      return unstack(draft, edit.thing);
    case 'duplicate':
      return duplicate(draft, edit.things);
    case 'remove':
      remove(draft, edit.things);
      return [];
    case 'place':
      place(draft, edit.thing, edit.box);
      break;
    case 'rotate':
      rotate(draft, edit.thing, edit.angle);
      break;
    case 'free':
      (edit.isFree ? setFree : setInLine)(draft, edit.thing);
      break;
    case 'style':
      restyle(draft, edit.thing, edit.set);
      break;
    case 'color-by':
      colorBy(draft, edit.thing, edit.property, edit.field);
      break;
    case 'recolor':
      recolor(draft, edit.variable, edit.value, edit.color);
      break;
    case 'mark':
      draft.change(withAttribute(draft.node(edit.thing), edit.mark, edit.value && escaped(edit.value)));
      break;
    case 'write':
      draft.change(written(sitter, draft.node(edit.thing), edit.words));
      break;
    case 'show':
      draft.change(shown(draft.node(edit.thing), edit.shows, edit.count));
      break;
    case 'condition': {
      const node = drawingTagOf(draft.study, draft.node(edit.thing));
      refuse(orderLockOf(draft.study, draft.node(edit.thing)) ?? conditionOf(node).lock);
      draft.change(conditioned(sitter, node, edit.condition));
    }
  }
  return undefined;
}
