// What `rename` is asked for: which thing, and whether it can have the new name.

import { NOWHERE } from '../../diagnostics/diagnostic.ts';
import { Problems } from '../../diagnostics/problems.ts';
import { didYouMean } from '../../diagnostics/suggest.ts';
import { joined } from '../../diagnostics/wording.ts';
import { single } from '../../formula/types.ts';
import { fieldCalled, type RecordType } from '../../formula/value.ts';
import { collectionsOf } from '../../game/collections.ts';
import { SPECIAL_FIELDS } from '../../game/fields/special.ts';
import type { Game, Row } from '../../game/game.ts';
import { KEYWORDS } from '../../game/keywords.ts';
import { checkName, defaultId } from '../../game/names.ts';
import { quoted } from '../../game/nodes.ts';
import { findRow, matchingRows } from '../../game/references.ts';
import { markAt } from '../../markup/marks.ts';
import { scalarOf } from '../../source/plain.ts';
import { formulaThing, iconThing, rowThing, type ThingKey } from './uses.ts';

export interface RenameSubject {
  readonly kind: 'row' | 'keyword' | 'field' | 'component' | 'table' | 'value' | 'icon' | 'formula';
  readonly thing: ThingKey;
  /** What stands before its name on the command line, such as `staff.` or `icons.`. */
  readonly prefix: string;
  readonly name: string;
  readonly row?: Row;
  /** The names that it must not share. */
  readonly neighbours: readonly string[];
}

const USAGE =
  'name a row as `COMPONENT/ID`, a field as `COMPONENT.FIELD`, or a component, table, value, icon or keyword';

/** Everything that `what` could mean in this game. */
export function subjectsCalled(game: Game, what: string): RenameSubject[] {
  if (what.includes('/')) {
    const [key, ...id] = what.split('/');
    const among = collectionsOf(game).filter((collection) => collection.key === key);
    return matchingRows(among, id.join('/')).map((row) => rowSubject(game, row));
  }
  const named = topLevel(game);
  const found = named.filter(({ prefix, name, thing }) => [name, prefix + name, thing].includes(what));
  const steps = what.split('.');
  const inner = [steps, steps.slice(1)].flatMap((path, skipped) => {
    const head = named.find(({ thing, prefix }) => thing === path[0] && (skipped === 0 || prefix === `${steps[0]}.`));
    return (head && path.length > 1 && fieldSubject(game, head, path.slice(1))) || [];
  });
  const keywords = matchingRows(game.keywords ? [game.keywords] : [], what);
  const exact = [
    ...found,
    ...inner,
    ...keywords.filter(({ name }) => name === what).map((row) => rowSubject(game, row)),
  ];
  const rows = keywords.length > 0 ? keywords : matchingRows(collectionsOf(game), what);
  return exact.length > 0 ? exact : rows.map((row) => rowSubject(game, row));
}

export function findSubject(game: Game, what: string, problems: Problems): RenameSubject | undefined {
  const subjects = subjectsCalled(game, what);
  const [subject, rival] = subjects;
  if (subject && !rival) return subject;
  if (subject) {
    const spellings = subjects.map((each) => quoted(each.row ? each.thing : each.prefix + each.name));
    return problems.error('rename-unknown', undefined, `${quoted(what)} fits more than one thing`, {
      hint: `write ${joined(spellings, 'or')}`,
    });
  }
  const [head = '', ...rest] = what.split(/[/.]/);
  const collection = rest.length > 0 ? collectionsOf(game).find(({ key }) => key === head) : undefined;
  const missed = new Problems();
  if (collection && what.includes('/')) findRow([collection], { value: rest.join('/'), span: NOWHERE }, missed);
  const fields = collectionsOf(game).flatMap(({ key, fields }) => [...fields.keys()].map((name) => `${key}.${name}`));
  const holders = fields.filter((field) => field.endsWith(`.${what}`)).map(quoted);
  const known = [
    ...topLevel(game).flatMap(({ prefix, name }) => (what.includes('.') ? prefix + name : name)),
    ...fields,
  ];
  const meant = missed.list.find(({ hint }) => hint?.startsWith('did you mean'))?.hint;
  const general = collection && what.includes('/') ? '`cutsheet list` shows each row’s id' : USAGE;
  return problems.error('rename-unknown', undefined, `${game.name} has nothing called ${quoted(what)}`, {
    hint:
      holders.length > 0
        ? `write ${joined(holders, 'or')}`
        : (meant ?? (general === USAGE ? didYouMean(what, known, USAGE) : general)),
  });
}

function topLevel(game: Game): RenameSubject[] {
  const shared = [...game.record.type.fields.keys()].filter((name) => game.record.get(name) !== null);
  const all = (
    kind: RenameSubject['kind'],
    names: readonly string[],
    neighbours = shared,
    thingOf = (name: string) => name,
  ) => names.map((name): RenameSubject => ({ kind, name, neighbours, thing: thingOf(name), prefix: `${kind}s.` }));
  const [icons, formulas] = [[...game.icons.keys()], [...game.scope.shared.formulas.keys()]];
  return [
    ...all(
      'component',
      game.components.map(({ key }) => key),
    ),
    ...all(
      'table',
      game.tables.map(({ key }) => key),
    ),
    ...all('value', game.valueNames),
    ...all('icon', icons, icons, iconThing),
    ...all('formula', formulas, formulas, formulaThing),
  ];
}

function fieldSubject(game: Game, head: RenameSubject, steps: readonly string[]): RenameSubject | undefined {
  let [record, path]: [RecordType, string[]] = [game.record.type, [head.name]];
  for (const step of steps) {
    const type = record.fields.get(path.at(-1) ?? '');
    const inner = type && single(type);
    if (inner?.kind !== 'record' || (inner.collection !== undefined && inner.collection !== path.join('.')))
      return undefined;
    const name = fieldCalled(inner, step);
    if (name === undefined) return undefined;
    [record, path] = [inner, [...path, name]];
  }
  return {
    kind: head.kind === 'value' ? 'value' : 'field',
    thing: path.join('.'),
    prefix: `${head.kind === 'value' ? head.prefix : ''}${path.slice(0, -1).join('.')}.`,
    name: path.at(-1) ?? '',
    neighbours: [...record.fields.keys()],
  };
}

function rowSubject(game: Game, row: Row): RenameSubject {
  const rows = collectionsOf(game).find(({ key }) => key === row.collection)?.rows ?? [];
  return {
    kind: game.keywords?.key === row.collection ? 'keyword' : 'row',
    thing: rowThing(row),
    prefix: `${row.collection}/`,
    name: row.name,
    row,
    // Rows that are namesakes already are told apart by their ids.
    neighbours: rows.flatMap((other) =>
      other === row || other.name === row.name ? [] : [other.name, other.id, ...other.aliases],
    ),
  };
}

/** Whether the subject can be called `to`. Reports why not. */
export function checkNewName(game: Game, subject: RenameSubject, to: string, problems: Problems): boolean {
  const { kind, thing, name, row, neighbours } = subject;
  const refuse = (message: string, hint: string | undefined): false =>
    problems.error('rename-invalid', undefined, message, { hint }) ?? false;
  const [home = '', field, deeper] = thing.split('.');
  const isSpecial = kind === 'field' && deeper === undefined && SPECIAL_FIELDS.has(field ?? '');
  if (isSpecial || (game.keywords && !row && home === KEYWORDS))
    return refuse(
      `${quoted(thing)} is cutsheet’s own name, so it cannot be changed`,
      'rename something that the game declares',
    );
  if (row && !row.address) {
    const hint =
      'rename what it is made from, such as its picture or a row of its generator, or give its component another `name:`';
    return refuse(`the name of ${quoted(thing)} is not typed in any file`, hint);
  }
  const fault = faultOf(subject, to);
  if (fault !== undefined)
    return refuse(`${quoted(to)} cannot be the name of ${kind === 'icon' ? 'an' : 'a'} ${kind}`, fault);
  const key = row ? defaultId : kind === 'field' ? (text: string) => text.toLowerCase() : String;
  const taken = neighbours.find((other) => (row || other !== name) && key(other) === key(to));
  return (
    taken === undefined || refuse(`the name ${quoted(taken)} is already taken`, 'choose another, or rename that first')
  );
}

function faultOf({ kind, row }: RenameSubject, to: string): string | undefined {
  if (row)
    return to === '' || /[\p{Cc}[\]|`]/u.test(to)
      ? 'write it on one line, with no `[`, `]`, `|` or backtick'
      : undefined;
  if (kind === 'icon')
    return markAt(`{${to}}`, 0, () => NOWHERE)?.inline.kind === 'icon' && !/[:}]/.test(to)
      ? undefined
      : 'use letters, digits, `_` and `-`';
  if (to.startsWith('_') && kind === 'field') return 'start it with a letter: `_` marks a remark that is never read';
  const found = new Problems();
  checkName({ key: to, keySpan: NOWHERE, value: scalarOf(null, NOWHERE) }, found);
  const [fault] = found.list;
  return fault && (fault.notes?.[0] ?? fault.hint);
}
