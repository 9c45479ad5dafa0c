import { describeSpan } from '../diagnostics/diagnostic.ts';
import type { Problems } from '../diagnostics/problems.ts';
import { joined } from '../diagnostics/wording.ts';
import { formatValue } from '../formula/format.ts';
import { runFormula } from '../formula/formula.ts';
import type { Scope } from '../formula/scope.ts';
import { isDice } from '../formula/value.ts';
import type { SourceScalar } from '../source/node.ts';
import type { Collection, Row } from './game.ts';
import { quoted } from './nodes.ts';

const PART = /^([+-]?\d{1,9})(?: ?(\+)| ?(?:-|–|—|\.\.|to) ?([+-]?\d{1,9}))?$/;
const MOST_LISTED = 12;
/** Bounds on the work that a hostile table can cause. */
const MOST_PARTS = 50;
const MOST_OVERLAPS = 50;

type Interval = readonly [low: number, high: number];

interface TableDice {
  readonly name: string;
  /** In order. */
  readonly results: readonly number[];
  /** A note that lists the results. */
  readonly reach: string;
}

/** Checks that each result of a table's dice has exactly one row, and that the dice can reach every row. */
export function checkRollTable(table: Collection, roll: SourceScalar, scope: Scope, problems: Problems): void {
  const results = resultsOf(roll, scope, problems);
  if (!results) return;
  const dice = { name: quoted(roll.text), results, reach: `${quoted(roll.text)} gives ${listed(results)}` };
  const owners = new Map<number, Row>();
  let isWhole = !table.incomplete;
  let overlaps = 0;
  for (const row of table.rows) {
    if (overlaps === MOST_OVERLAPS) return;
    const intervals = intervalsOf(row, problems);
    isWhole &&= intervals !== undefined;
    if (!intervals) continue;
    const span = row.spanOf(['roll']);
    const reached = resultsWithin(intervals, results);
    checkReach(row, intervals, reached.length > 0, dice, problems);
    const shared = reached.filter((result) => (owners.get(result) ?? row) !== row);
    const rival = owners.get(shared[0] ?? Number.NaN);
    if (rival) {
      overlaps += 1;
      problems.error('roll-overlap', span, `a roll of ${listed(shared)} already has a row`, {
        notes: [`${quoted(rival.name)} is at ${describeSpan(rival.span)}`],
        hint: 'give each result to one row only',
      });
    }
    for (const result of reached) if (!owners.has(result)) owners.set(result, row);
  }
  const missed = results.filter((result) => !owners.has(result));
  if (isWhole && missed.length > 0) {
    problems.error('roll-gap', roll.span, `\`${table.key}\` has no row for a roll of ${listed(missed)}`, {
      hint: 'add a row for it, or widen a neighbour’s range',
    });
  }
}

/** Each result once, however the intervals overlap. */
function resultsWithin(intervals: readonly Interval[], results: readonly number[]): number[] {
  let taken = 0;
  return intervals
    .toSorted(([a], [b]) => a - b)
    .flatMap(([low, high]) => {
      const from = Math.max(taken, firstFrom(results, low));
      taken = Math.max(taken, firstFrom(results, high + 1));
      return results.slice(from, taken);
    });
}

function checkReach(
  row: Row,
  intervals: readonly Interval[],
  isReached: boolean,
  dice: TableDice,
  problems: Problems,
): void {
  const { name, results, reach } = dice;
  const span = row.spanOf(['roll']);
  const beyond = intervals.flat().filter((end) => Number.isFinite(end) && results[firstFrom(results, end)] !== end);
  if (!isReached) {
    const message = `${name} never gives ${formatValue(row.get('roll') ?? null)}, so ${quoted(row.name)} cannot come up`;
    const hint = 'give the row a result that the dice can roll, or change the table’s dice';
    problems.error('roll-unreachable', span, message, { notes: [reach], hint });
  } else if (beyond.length > 0) {
    const message = `${name} never gives ${listed([...new Set(beyond)])}`;
    const hint = 'narrow the row’s range, or change the table’s dice';
    problems.warning('roll-unreachable', span, message, { notes: [reach], hint });
  }
}

function resultsOf(roll: SourceScalar, scope: Scope, problems: Problems): number[] | undefined {
  const dice = runFormula(roll, scope, problems);
  if (dice === undefined) return undefined;
  const results = isDice(dice) ? [...dice.ways.keys()] : [];
  if (results.length > 0 && results.every(Number.isInteger)) return results.map(Number).sort((a, b) => a - b);
  return problems.error(
    'roll-invalid',
    roll.span,
    `${quoted(roll.text)} is not a roll of dice that gives whole numbers`,
    {
      hint: 'write dice such as `d6`, `2d6` or `d8 + 1`',
    },
  );
}

function intervalsOf(row: Row, problems: Problems): Interval[] | undefined {
  const value = row.type.fields.has('roll') ? row.get('roll') : null;
  if (value === undefined) return undefined;
  const text = formatValue(value);
  const intervals = text.split(/[,;]/).map((part): Interval => {
    const [, low, open, high = low] = PART.exec(part.trim()) ?? [];
    return [Number(low), open ? Number.POSITIVE_INFINITY : Number(high)];
  });
  if (intervals.length <= MOST_PARTS && intervals.every(([low, high]) => low <= high)) return intervals;
  return problems.error(
    'roll-invalid',
    row.spanOf(['roll']),
    text === '' ? 'this row has no `roll`' : `${quoted(text)} is not a result of a roll`,
    {
      hint: 'write a number or a range, lowest first, such as `roll: 7`, `2-6`, `10+` or `"2, 12"`',
    },
  );
}

/** The index of the first of the sorted numbers that is at least `least`. */
function firstFrom(sorted: readonly number[], least: number): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((sorted[middle] ?? least) < least) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** `2 to 6, 8 or 9`. */
function listed(numbers: readonly number[]): string {
  const runs: number[][] = [];
  for (const number of numbers) {
    const run = runs.at(-1);
    if (run?.at(-1) === number - 1) run.push(number);
    else runs.push([number]);
  }
  const parts = runs.flatMap((run) => (run.length > 2 ? `${run[0]} to ${run.at(-1)}` : run.map(String)));
  return joined(parts.length > MOST_LISTED ? [...parts.slice(0, MOST_LISTED), 'others'] : parts, 'or');
}
