import { sum } from '../../../units/numbers.ts';
import type { FieldInfo } from '../../api.ts';
import { isItems, type Value, valueAt } from '../../values.ts';
import type { ViewRow } from '../state/edits.ts';

/** A field that can be charted, at any depth. Its path passes through lists. */
export interface Measure {
  readonly label: string;
  readonly path: readonly string[];
  readonly field: FieldInfo;
  readonly isNumeric: boolean;
}

export interface Bar {
  readonly label: string;
  readonly total: number;
  /** By the value of the field that the chart is split by. */
  readonly parts: ReadonlyMap<string, number>;
  readonly names: readonly string[];
}

const MOST_BARS = 16;
const LONGEST_CATEGORY = 24;
const NAMES = ['name', 'id', 'aliases'];
const NONE = 'none';

export function measuresOf(
  fields: readonly FieldInfo[],
  rows: readonly Weighed[],
  outer?: Pick<Measure, 'label' | 'path'>,
): Measure[] {
  /** A sheet declares no choices, so a column of a few short words that repeat is taken for one. */
  function isCategory(field: FieldInfo, path: readonly string[]): boolean {
    const samples =
      field.type === 'text' && !NAMES.includes(path.join())
        ? rows.flatMap((row) => samplesOf(row, { path, field }))
        : [];
    const { size } = new Set(samples);
    return size < samples.length && size <= MOST_BARS && samples.every(({ length }) => length <= LONGEST_CATEGORY);
  }
  return fields.flatMap((declared) => {
    const label = outer ? `${outer.label}: ${declared.label.toLowerCase()}` : declared.label;
    const path = [...(outer?.path ?? []), declared.key];
    let field = declared;
    while (field.of) field = field.of;
    if (field.fields) return measuresOf(field.fields, rows, { label, path });
    const isNumeric = field.type === 'integer' || field.type === 'number';
    const isCharted = isNumeric || ['enum', 'ref', 'boolean'].includes(field.type) || isCategory(field, path);
    return isCharted ? [{ label, path, field, isNumeric }] : [];
  });
}

/** A row's values of a measure: one for each item of a list. */
export function samplesOf(row: Pick<ViewRow, 'shown'>, { path, field }: Pick<Measure, 'path' | 'field'>): string[] {
  const within = (value: Value, [step, ...rest]: readonly string[]): string[] => {
    if (isItems(value)) return value.flatMap((item) => within(item, step === undefined ? [] : [step, ...rest]));
    if (step !== undefined) return within(valueAt(value, [step]), rest);
    return typeof value === 'string' && value !== '' ? [value] : [];
  };
  const samples = within(row.shown, path);
  return field.type === 'boolean' ? samples.map((sample) => (sample === 'true' ? 'Yes' : 'No')) : samples;
}

type Weighed = Pick<ViewRow, 'shown' | 'name' | 'copies'>;

export function barsOf(rows: readonly Weighed[], measure: Measure, split: Measure | undefined): Bar[] {
  const samples = rows.flatMap((row) => samplesOf(row, measure));
  const bins = measure.isNumeric ? binsOf(samples.map(Number)) : undefined;
  const bars = new Map<string, { total: number; parts: Map<string, number>; names: string[] }>();
  const barOf = (label: string): NonNullable<ReturnType<typeof bars.get>> => {
    const bar = bars.get(label) ?? { total: 0, parts: new Map(), names: [] };
    bars.set(label, bar);
    return bar;
  };
  for (const label of [...(bins?.labels ?? measure.field.choices ?? []), ...(bins ? [] : samples)]) barOf(label);
  for (const row of rows) {
    const labels = samplesOf(row, measure).map((sample) => bins?.labelOf(Number(sample)) ?? sample);
    for (const label of labels.length > 0 ? labels : [NONE]) {
      const bar = barOf(label);
      // A row with several values shares its copies among them, so that a bar is still as long as its figure.
      const parts = !split ? [''] : split === measure ? [label] : partsOf(row, split);
      bar.total += row.copies;
      for (const part of parts) bar.parts.set(part, (bar.parts.get(part) ?? 0) + row.copies / parts.length);
      if (row.copies > 0) bar.names.push(row.name);
    }
  }
  return [...bars].map(([label, bar]) => ({ label, ...bar }));
}

export function partsOf(row: Weighed, split: Measure): string[] {
  const samples = samplesOf(row, split);
  return samples.length > 0 ? samples : [NONE];
}

/** Whole numbers get a bar each, gaps included. Where there would be too many, they share bars of a round width. */
function binsOf(numbers: readonly number[]): { labels: string[]; labelOf(value: number): string } {
  const distinct = [...new Set(numbers)].sort((a, b) => a - b);
  const [low = 0, high = -1] = [distinct[0], distinct.at(-1)];
  const isWhole = distinct.every(Number.isInteger);
  if (isWhole && high - low < MOST_BARS) {
    return { labels: Array.from({ length: high - low + 1 }, (_, index) => String(low + index)), labelOf: String };
  }
  if (distinct.length <= MOST_BARS) return { labels: distinct.map(String), labelOf: String };
  const least = (high - low) / (MOST_BARS / 2);
  const power = 10 ** Math.floor(Math.log10(least));
  const width = [1, 2, 5].map((step) => step * power).find((round) => round >= least) ?? 10 * power;
  const tidy = (value: number): number => Number(value.toPrecision(12));
  const indexOf = (value: number): number => Math.floor(tidy(value / width));
  const labelAt = (index: number): string => `${tidy(index * width)}–${tidy((index + 1) * width - (isWhole ? 1 : 0))}`;
  return {
    labels: Array.from({ length: indexOf(high) - indexOf(low) + 1 }, (_, offset) => labelAt(indexOf(low) + offset)),
    labelOf: (value) => labelAt(indexOf(value)),
  };
}

export function meanOf(rows: readonly Weighed[], measure: Measure): number | undefined {
  const samples = rows.flatMap((row) => samplesOf(row, measure).map((sample) => [Number(sample), row.copies] as const));
  const weight = sum(samples.map(([, copies]) => copies));
  return weight === 0 ? undefined : sum(samples.map(([value, copies]) => value * copies)) / weight;
}
