/** What a mistyped key or choice was meant to be. */
import { nearest } from '../../diagnostics/suggest.ts';
import type { SourceNode } from '../../source/node.ts';
import { BOUND_TYPES } from '../fields/declare.ts';
import { BOX_KEYS, PLAIN_TYPES } from '../game.ts';
import { asScalar, entriesOf } from '../nodes.ts';

/** What other tools call our words. */
const SYNONYMS = new Map(
  Object.entries({
    string: ['text'],
    int: ['integer'],
    float: ['number'],
    bool: ['boolean'],
    array: ['list'],
    object: ['record'],
    min: ['minimum', 'minLength', 'minItems'],
    max: ['maximum', 'maxLength', 'maxItems'],
    title: ['name'],
    author: ['designer'],
    template: ['front'],
    data: ['items'],
    rows: ['items'],
    type: ['kind'],
    severity: ['level'],
    circle: ['round'],
    hexagon: ['hex'],
  }),
);

const COMPOUND_TYPES = ['enum', 'ref', 'list', 'record'];

export function meantBy(typed: string, choices: readonly string[]): string | undefined {
  return SYNONYMS.get(typed.toLowerCase())?.find((word) => choices.includes(word)) ?? nearest(typed, choices);
}

/** A key that is most like one that does not apply is no slip for any other. */
export function meantKey(typed: string, applying: readonly string[], all: readonly string[]): string | undefined {
  const meant = meantBy(typed, applying);
  const isSynonym = meant !== undefined && SYNONYMS.get(typed.toLowerCase())?.includes(meant);
  return isSynonym || meant === nearest(typed, [...applying, ...all]) ? meant : undefined;
}

/** Some keys are only for one kind of component, or one type of field. */
export function keysThatApply(keys: readonly string[], map: SourceNode): string[] {
  const entries = entriesOf(map).slice(0, 2 * keys.length);
  const stated = (wanted: string): string =>
    asScalar(entries.find(({ key }) => meantBy(key, keys) === wanted)?.value)?.text ?? '';
  const isBox = meantBy(stated('kind'), ['box']) !== undefined;
  const type =
    COMPOUND_TYPES.find((compound) => entries.some(({ key }) => key === compound)) ??
    meantBy(stated('type'), [...PLAIN_TYPES, ...COMPOUND_TYPES]);
  return keys.filter((key) =>
    BOX_KEYS.includes(key) ? isBox : type === undefined || (BOUND_TYPES.get(key)?.includes(type) ?? true),
  );
}
