// What may come next in a formula or a rulebook.
import type { CollectionInfo, Snapshot } from '../../api.ts';
import type { TypedGame } from '../../setup-api.ts';
import type { Completions } from '../code/code-pane.tsx';

type Option = Completions['options'][number];

export interface Vocabulary {
  readonly snapshot: Pick<Snapshot, 'collections' | 'icons'>;
  readonly outline?: Pick<TypedGame, 'names' | 'functions'>;
  /** The collection whose row the formula is worked out for. */
  readonly row?: string;
  readonly inputs?: readonly string[];
}

const WORD = /[\p{L}\p{M}\p{N}_]*$/u;
const KEYWORDS = ['where', 'and', 'or', 'not', 'in', 'true', 'false'];
const DIRECTIVES: readonly (readonly [name: string, does: string, body?: true])[] = [
  ['contents', 'the headings, with page numbers'],
  ['components', 'what is in the box'],
  ['cards', 'each card beside its text'],
  ['table', 'rows as a table'],
  ['figure', 'a real card, large'],
  ['board', 'pieces on a board'],
  ['credits', 'who made it'],
  ['rulings', 'the decisions of this edition'],
  ['glossary', 'rows as terms'],
  ['index', 'the index'],
  ['page', 'a page break'],
  ['example', 'a box for an example', true],
  ['note', 'a box for a note', true],
  ['summary', 'a one-page summary', true],
  ['columns', 'text in columns', true],
];

function fieldsOf(collection: CollectionInfo | undefined): Option[] {
  return collection?.fields.map(({ key, type }) => ({ label: key, detail: `${type} of ${collection.key}` })) ?? [];
}

export function completeFormula(
  before: string,
  { snapshot, outline, row, inputs = [] }: Vocabulary,
): Completions | undefined {
  const find = (key: string | undefined): CollectionInfo | undefined =>
    snapshot.collections.find((other) => other.key === key);
  // Inside `sum(staff, …)` or after `staff where`, the fields of staff are in reach.
  const named = (before.match(/[\p{L}\p{M}\p{N}_]+/gu) ?? []).flatMap((word) => find(word) ?? []).reverse();
  const near = [...new Set([...named, ...[find(row) ?? []].flat()])];
  const fieldNamed = (key: string | undefined): CollectionInfo['fields'][number] | undefined =>
    near.flatMap(({ fields }) => fields).find((field) => field.key === key);

  if (before.split('"').length % 2 === 0) {
    const [, left, typed = ''] = /([\p{L}\p{N}_]+)\s*(?:!?=|,)\s*"([^"]*)$/u.exec(before) ?? [];
    const field = fieldNamed(left);
    const rows = (find(left) ?? find(field?.to))?.rows.map(({ name }) => name);
    const cells = near
      .flatMap(({ rows }) => rows.map(({ shown }) => shown[left ?? '']))
      .filter((cell) => typeof cell === 'string');
    return {
      typed: typed.length,
      options: [...new Set(rows ?? field?.choices ?? cells)].filter(Boolean).map((label) => ({ label })),
    };
  }
  const word = WORD.exec(before)?.[0] ?? '';
  const start = before.slice(0, before.length - word.length);
  if (start.endsWith('.')) {
    const owner = WORD.exec(start.slice(0, -1))?.[0] ?? '';
    if (/^\d+$/.test(owner)) return undefined;
    if (owner === 'players' || owner === 'minutes')
      return { typed: word.length, options: [{ label: 'min' }, { label: 'max' }] };
    const inner = fieldNamed(owner)?.fields?.map(({ key }) => ({ label: key }));
    const collection = find(owner) ?? find(fieldNamed(owner)?.to) ?? (owner === 'this' ? find(row) : near[0]);
    return { typed: word.length, options: inner ?? fieldsOf(collection) };
  }
  if (!/^\p{L}/u.test(word)) return undefined;
  const options: Option[] = [
    ...inputs.map((label) => ({ label, detail: 'input' })),
    ...near.flatMap(fieldsOf),
    ...Object.entries(outline?.names ?? {}).map(([label, detail]) => ({ label, detail })),
    ...Object.entries(outline?.functions ?? {}).map(([label, detail]) => ({ label, detail, apply: `${label}(` })),
    ...KEYWORDS.map((label) => ({ label })),
  ];
  return { typed: word.length, options };
}

export function completeRules(before: string, text: string, vocabulary: Vocabulary): Completions | undefined {
  const { collections, icons } = vocabulary.snapshot;
  const [line, after] = [before.slice(before.lastIndexOf('\n') + 1), text.slice(before.length)];
  const closed = (label: string, end: string): string => (after.startsWith(end) ? label : label + end);
  const rows = (): Option[] => {
    const all = collections.flatMap(({ key, name, rows }) => rows.map((row) => ({ row, key, name })));
    const counts = new Map<string, number>();
    for (const { row } of all) counts.set(row.name, (counts.get(row.name) ?? 0) + 1);
    // A name that two rows have would be refused, so it is written by its path.
    return all.map(({ row, key, name }) => ({
      label: row.name,
      detail: name,
      apply: counts.get(row.name) === 1 ? row.name : `${key}/${row.id}`,
    }));
  };
  const [, live] = /`=([^`]*)$/.exec(line) ?? [];
  if (live !== undefined && line.split('`').length % 2 === 0) return completeFormula(live, vocabulary);
  const [, reference] = /\[\[([^\][|]*)$/.exec(line) ?? [];
  if (reference !== undefined) {
    const headings = [...text.matchAll(/^#+ +([^\r\n{]*[^\s{#])/gm)].map(
      ([, label = '']): Option => ({ label, detail: 'heading' }),
    );
    const options = [...headings, ...rows()].map((option) => ({
      ...option,
      apply: closed(option.apply ?? option.label, ']]'),
    }));
    return { typed: reference.length, options };
  }
  const [, directive, label] = /^\s*::+(\w+)\[([^\]]*)$/.exec(line) ?? [];
  if (label !== undefined) {
    if (directive === 'figure') return { typed: label.length, options: rows() };
    if (label === '') return { typed: 0, options: collections.map(({ key, name }) => ({ label: key, detail: name })) };
    return /^(?:example|note|summary|side)$/.test(directive ?? '') ? undefined : completeFormula(label, vocabulary);
  }
  const [colons] = /^::+\w*$/.exec(line) ?? [];
  // Three colons alone close a body.
  if (colons !== undefined && !/^:{3,}$/.test(colons)) {
    const lineBreak = text.includes('\r\n') ? '\r\n' : '\n';
    const options = DIRECTIVES.map(([name, detail, hasBody]) => {
      const label = `${hasBody ? ':::' : '::'}${name}`;
      return { label, detail, apply: hasBody ? [label, 'Your words here.', ':::'].join(lineBreak) : label };
    });
    return { typed: colons.length, options };
  }
  const [, icon] = /(?<![\])])\{([\p{L}\p{N}_-]*)$/u.exec(line) ?? [];
  return icon === undefined
    ? undefined
    : { typed: icon.length, options: icons.map((name) => ({ label: name, apply: closed(name, '}') })) };
}
