import { posix } from 'node:path';
import { fieldName } from '../../source/field-name.ts';
import type { Files } from '../../source/files.ts';
import type { SourceMap, SourceNode, SourceScalar } from '../../source/node.ts';
import type { Field, FieldShape } from '../game.ts';
import { isBlank, itemsOf } from '../nodes.ts';

const YES_OR_NO = /^(?:yes|no)$/i;
const HEX_COLOR = /^#(?:[\da-f]{6}|[\da-f]{8})$/i;
const IMAGE_PATH = /\.(?:png|jpe?g|svg)$/i;
/** Spellings that a number would lose: `007`, `+1`, `0x1F`, `1e3`. */
const PLAIN_NUMBER = /^-?(?:0|[1-9]\d{0,14})?(?:[.,]\d+)?$/;

export interface InferenceSetting {
  readonly files: Files;
  readonly isLoneFile: boolean;
}

/** A field for each key of these maps, in order of first use. `known` are keys to list even if no map has them. */
export function inferFields(
  maps: Iterable<SourceMap>,
  known: Iterable<string>,
  setting: InferenceSetting,
): Map<string, Field> {
  const columns = new Map<string, SourceNode[]>([...known].map((key) => [key, []]));
  for (const { entries } of maps) {
    for (const { key, value } of entries) {
      const name = columns.has(key) ? key : fieldName(key);
      const column = columns.get(name);
      if (column) column.push(value);
      else columns.set(name, [value]);
    }
  }
  return new Map([...columns].map(([key, nodes]) => [key, inferField(nodes, setting)]));
}

function inferField(nodes: readonly SourceNode[], setting: InferenceSetting): Field {
  const given = nodes.filter((node) => !isBlank(node));
  return { ...shapeOf(given, setting), optional: true };
}

function shapeOf(nodes: readonly SourceNode[], setting: InferenceSetting): FieldShape {
  const maps = nodes.filter((node) => node.kind === 'map');
  if (nodes.some((node) => node.kind === 'list'))
    return { type: 'list', of: inferField(nodes.flatMap(itemsOf), setting) };
  // Where maps and plain values are mixed, the fewer are the ones reported.
  if (maps.length * 2 > nodes.length) return { type: 'record', fields: inferFields(maps, [], setting) };
  const scalars = nodes.filter((node) => node.kind === 'scalar');
  return { type: scalars.length === 0 ? 'text' : scalarType(scalars, setting) };
}

function scalarType(
  scalars: readonly SourceScalar[],
  { files, isLoneFile }: InferenceSetting,
): 'integer' | 'number' | 'boolean' | 'color' | 'image' | 'text' {
  if (scalars.every(isPlainNumber)) {
    // A lone file has no way to declare text, and `1.10` must not print as 1.1.
    if (isLoneFile && scalars.some(({ text }) => /\.\d*[1-9]0+$/.test(text))) return 'text';
    return scalars.every(({ value }) => Number.isInteger(value)) ? 'integer' : 'number';
  }
  if (scalars.every(({ value, text, isCell }) => typeof value === 'boolean' || (isCell && YES_OR_NO.test(text)))) {
    return isLoneFile && scalars.every(({ text }) => text === 'No') ? 'text' : 'boolean';
  }
  if (scalars.every(({ text }) => HEX_COLOR.test(text))) return 'color';
  const exists = ({ text, span }: SourceScalar): boolean =>
    files.has(posix.join(posix.dirname(span.file), text)) || files.has(posix.normalize(text));
  return scalars.every(({ text }) => IMAGE_PATH.test(text)) && scalars.some(exists) ? 'image' : 'text';
}

function isPlainNumber({ value, text, look }: SourceScalar): boolean {
  return typeof value === 'number' && Number.isFinite(value) && PLAIN_NUMBER.test(text) && !look?.isFormatted;
}
