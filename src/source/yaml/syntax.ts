import type { SourceScalar } from '../node.ts';

/** YAML as it is written, before aliases and merge keys are followed. Edits splice the text by these offsets. */
export type Syntax = ScalarSyntax | AliasSyntax | ListSyntax | MapSyntax;

/** From a node's first character, after any anchor, to its last, before any comment or line break. */
export interface Extent {
  readonly start: number;
  readonly end: number;
}

interface Anchorable extends Extent {
  readonly anchor?: string;
}

export interface ScalarSyntax extends Anchorable {
  readonly kind: 'scalar';
  readonly text: string;
  readonly value: SourceScalar['value'];
}

export interface AliasSyntax extends Anchorable {
  readonly kind: 'alias';
  readonly name: string;
}

interface CollectionSyntax extends Anchorable {
  /** Written between brackets. */
  readonly isFlow: boolean;
  /** One of YAML's standard tags, such as `omap`. */
  readonly tag?: string;
}

export interface ListSyntax extends CollectionSyntax {
  readonly kind: 'list';
  readonly items: readonly Syntax[];
}

export interface PairSyntax {
  readonly key: Syntax;
  /** Absent where there is no colon, as in `{coin}`. */
  readonly value?: Syntax;
}

export interface MapSyntax extends CollectionSyntax {
  readonly kind: 'map';
  readonly pairs: readonly PairSyntax[];
}

const NUMBER = /^(?:[-+]?(?:\.\d+|\d+(?:\.\d*)?)(?:[eE][-+]?\d+)?|0x[\da-fA-F]+|0o[0-7]+)$/;
const WORDS = new Map<string, boolean | null>([
  ...['', '~', 'null'].map((word) => [word, null] as const),
  ...['true', 'True', 'TRUE'].map((word) => [word, true] as const),
  ...['false', 'False', 'FALSE'].map((word) => [word, false] as const),
]);

/** What unquoted text means. Unlike in YAML's core schema, `Null` is a name, and infinities are text. */
export function plainScalar(text: string, start: number, end: number): ScalarSyntax {
  const word = text.length <= 5 ? WORDS.get(text) : undefined;
  if (word !== undefined) return { kind: 'scalar', text: word === null ? '' : text, value: word, start, end };
  const number = NUMBER.test(text) ? Number(text) : Number.NaN;
  return { kind: 'scalar', text, value: Number.isFinite(number) ? number : text, start, end };
}

export function textScalar(text: string, start: number, end: number): ScalarSyntax {
  return { kind: 'scalar', text, value: text, start, end };
}
