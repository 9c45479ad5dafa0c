// What the Balance view offers to ask of a hand, and how it draws the answer.
import { sum } from '../../../units/numbers.ts';
import type { Odds } from '../../api.ts';
import type { ViewRow } from '../state/edits.ts';
import { type Measure, samplesOf } from './tally.ts';

export interface HandQuestion {
  readonly label: string;
  /** Given the formula of the hand. */
  formula(hand: string): string;
}

export interface OddsBar {
  readonly label: string;
  readonly total: number;
  readonly figure: string;
}

const MOST_BARS = 20;
const MOST_NAMED = 300;
/** A result that is all but certain, or all but impossible, tells little. */
const SLIGHT = 0.005;

/** Text with both kinds of quote cannot stand in a formula. */
function inQuotes(text: string): string | undefined {
  const quote = ['"', "'"].find((mark) => !text.includes(mark));
  return quote && quote + text + quote;
}

/** The total of each number, how many cards have each choice, and how many of each card. */
export function questionsOf(
  measures: readonly Measure[],
  rows: readonly Pick<ViewRow, 'shown' | 'name'>[],
): HandQuestion[] {
  const counting = (label: string, condition: string): HandQuestion => ({
    label,
    formula: (hand) => `count(${hand} where ${condition})`,
  });
  const ofMeasures = measures.flatMap((measure): HandQuestion[] => {
    const { label, field, isNumeric } = measure;
    const path = measure.path.join('.');
    if (path === 'copies') return [];
    if (isNumeric) return [{ label: `Total ${label.toLowerCase()}`, formula: (hand) => `sum(${hand}.${path})` }];
    if (field.type === 'boolean') return [counting(`Cards with ${label.toLowerCase()}`, `any([${path}])`)];
    return [...new Set(rows.flatMap((row) => samplesOf(row, measure)))].flatMap((value) => {
      const text = inQuotes(value);
      const among = field.type === 'enum' && /^-?[\d.]+$/.test(value) ? `each([${path}], text(it))` : `[${path}]`;
      return text ? counting(`Cards with ${label.toLowerCase()} ${value}`, `${text} in ${among}`) : [];
    });
  });
  const names = [...new Set(rows.slice(0, MOST_NAMED).map(({ name }) => name))];
  const ofCards = names.flatMap((name) => {
    const text = inQuotes(name);
    return text ? counting(`Copies of ${name}`, `name = ${text}`) : [];
  });
  return [...ofMeasures, ...ofCards];
}

/** Never 0% or 100%, unless it is so. */
export function oddsLabel(chance: number): string {
  if (chance > 0 && chance < 0.001) return '<0.1%';
  if (chance > 0.999 && chance < 1 - 1e-12) return '>99.9%';
  return `${Number((100 * chance).toFixed(1))}%`;
}

/** For numbers, the chance of each result or more. For anything else, of the likeliest results. */
export function oddsBars({ results = [], mean }: Odds): OddsBar[] {
  const bar = (label: string, total: number): OddsBar => ({ label, total, figure: oddsLabel(total) });
  if (results.every(({ result }) => typeof result === 'boolean')) {
    const yes = sum(results.map(({ result, chance }) => (result ? chance : 0)));
    return results.length === 0 ? [] : [bar('Yes', yes), bar('No', 1 - yes)];
  }
  if (mean === undefined) {
    const likeliest = results.toSorted((a, b) => b.chance - a.chance).slice(0, MOST_BARS);
    return likeliest.map(({ result, chance }) => bar(String(result), chance));
  }
  let orMore = 0;
  const all = results
    .toReversed()
    .map(({ result, chance }) => {
      orMore += chance;
      return bar(`${Number(Number(result).toPrecision(6))}+`, orMore);
    })
    .reverse();
  const telling = all.length <= MOST_BARS ? all : all.filter(({ total }) => total > SLIGHT && total < 1 - SLIGHT);
  const shown = telling.length > 0 ? telling : all;
  return shown.filter((_, index) => index % Math.ceil(shown.length / MOST_BARS) === 0);
}
