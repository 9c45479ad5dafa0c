import { didYouMean } from '../../diagnostics/suggest.ts';
import { counted } from '../../diagnostics/wording.ts';
import { keyOf, NAMING_FIELDS, namesIn, order } from '../compare.ts';
import { weightOf } from '../comparisons.ts';
import { fail } from '../fault.ts';
import { formatValue, shortened } from '../format.ts';
import { spreadTerm } from '../spread.ts';
import { type Node, quoted, spanOf } from '../syntax.ts';
import { asList, asWhole, checkPerItem, type Frame, flattened, mistyped, runPerItem, type Term } from '../term.ts';
import { flatItem, single } from '../types.ts';
import { isRecord, listOf, NUMBER, type RecordValue, TEXT, type Value } from '../value.ts';
import { allInputs, applied, type Builtin, type Call, expect, listInput, MANY, mapped } from './builtin.ts';

export const LIST_FUNCTIONS: Record<string, Builtin> = {
  unique: { usage: 'unique(staff.role)', inputs: [1, 1], check: (call) => checkOccurring(call, 1) },
  repeated: { usage: 'repeated(staff.name)', inputs: [1, 1], check: (call) => checkOccurring(call, 2) },
  sort: { usage: 'sort(staff, -power, name)', inputs: [1, MANY], check: checkSort },
  at: { usage: 'at(list, 1)', inputs: [2, 2], check: checkAt },
  item: { usage: 'item(staff, "Intern")', inputs: [2, 2], check: checkItem },
  range: { usage: 'range(1, 6)', inputs: [2, 3], check: checkRange },
  each: { usage: 'each(staff, copies * cost)', inputs: [2, 2], check: checkEach },
};

/** The values that occur at least `times` times, each once. */
function checkOccurring(call: Call, times: number): Term {
  const { list } = listInput(call);
  return applied(call, [list], list.type, ([value = null], { budget }) => {
    budget.spend(12 * weightOf(value), call.node);
    const counts = new Map<string, number>();
    return asList(value).filter((item) => {
      const key = keyOf(item);
      counts.set(key, (counts.get(key) ?? 0) + 1);
      return counts.get(key) === times;
    });
  });
}

/** Stable. A `-` before a key reverses it, whether it is a number or text. */
function checkSort(call: Call): Term {
  const { list, item } = listInput(call);
  const keys = call.rest.map((node) => {
    const isReversed = node.kind === 'unary' && node.operator === '-';
    const term = checkPerItem(isReversed ? node.of : node, item, call.context);
    if (single(term.type) !== term.type) mistyped(call.context, term, 'sort', 'one number or text for each row');
    return { term, sign: isReversed ? -1 : 1 };
  });
  const sorted = applied(call, [list], list.type, ([value = null], frame) => {
    const items = asList(value);
    const columns = keys.map(({ term, sign }) => ({ sign, values: runPerItem(term, items, frame) }));
    if (columns.length === 0) columns.push({ sign: 1, values: [...items] });
    for (const { values } of columns) frame.budget.spend(weightOf(values) * Math.log2(items.length + 1), call.node);
    const compare = (a: number, b: number): number => {
      for (const { sign, values } of columns) {
        const [first = null, second = null] = [values[a], values[b]];
        const difference = order(first, second);
        if (difference !== 0) return first === null || second === null ? difference : sign * difference;
      }
      return 0;
    };
    return [...items.keys()].sort(compare).map((index) => items[index] ?? null);
  });
  return { ...sorted, keys: keys.map(({ term }) => term) };
}

/** The place may be a list of places, or a roll: `at([4, 3, 4, 2, 4, 1], d6)`. */
function checkAt(call: Call): Term {
  const { list, item } = listInput(call);
  const [, given = list] = allInputs(call);
  const place = single(given.type).kind === 'number' ? given : expect(given, NUMBER, call);
  if (place.type.kind === 'dice' && (item.kind === 'list' || item.kind === 'record')) {
    return mistyped(
      call.context,
      list,
      'at',
      'plain values to roll among',
      'name a field, as in `at(events.cost, d6)`',
    );
  }
  const work = (value: Value, _: Value, frame: Frame): Value => {
    const items = asList(list.run(frame));
    const position = asWhole(value, place.node);
    const found = position === 0 ? undefined : items.at(position > 0 ? position - 1 : position);
    if (found !== undefined) return found;
    const message = `${quoted(list.node)} has ${counted(items.length, 'item')}, so there is none at ${position}`;
    return fail('formula-value', spanOf(place.node), message, 'the first item is at 1, and the last at -1');
  };
  return { ...spreadTerm(call.node, [place], item, work, call.context), parts: [list, place] };
}

type RowIndex = readonly Map<string, RecordValue[]>[];
const indexes = new WeakMap<readonly Value[], RowIndex>();

function checkItem(call: Call): Term {
  const { list, item } = listInput(call);
  const [, given = list] = allInputs(call);
  if (item.kind !== 'record' && item.kind !== 'unknown') {
    return mistyped(call.context, list, 'item', 'rows', 'for an item by its place, write `at(list, 1)`');
  }
  const name = given.type.kind === 'number' ? given : expect(given, TEXT, call);
  return applied(call, [list, name], item, ([rows = null, text = null], frame) => {
    const wanted = formatValue(text);
    const index = indexOf(asList(rows), frame, call.node);
    const [row, other] = index.find((names) => names.has(wanted))?.get(wanted) ?? [];
    if (row && !other) return row;
    if (row && other) {
      const hint = `use an id, such as \`${namesIn(row, 'id')}\` or \`${namesIn(other, 'id')}\``;
      fail(
        'formula-row-ambiguous',
        spanOf(name.node),
        `several rows of ${quoted(list.node)} are called \`${shortened(wanted)}\``,
        hint,
      );
    }
    frame.budget.spend(10 * asList(rows).length, call.node);
    const [ids = [], names = [], aliases = []] = index.map((byName) => [...byName.keys()]);
    const message = `no row of ${quoted(list.node)} is called \`${shortened(wanted)}\``;
    return fail('formula-row-unknown', spanOf(name.node), message, didYouMean(wanted, [...names, ...aliases, ...ids]));
  });
}

function indexOf(rows: readonly Value[], frame: Frame, at: Node): RowIndex {
  const known = indexes.get(rows);
  if (known) return known;
  frame.budget.spend(10 * rows.length, at);
  const index = NAMING_FIELDS.map((field) => {
    const byName = new Map<string, RecordValue[]>();
    for (const row of new Set(rows.filter(isRecord))) {
      for (const name of new Set(namesIn(row, field))) byName.set(name, [...(byName.get(name) ?? []).slice(0, 1), row]);
    }
    return byName;
  });
  indexes.set(rows, index);
  return index;
}

/** Both ends are included. */
function checkRange(call: Call): Term {
  const parts = allInputs(call).map((part) => expect(part, NUMBER, call));
  return applied(call, parts, listOf(NUMBER), (values, { budget }) => {
    const whole = (index: number): number => asWhole(values[index] ?? null, parts[index]?.node ?? call.node);
    const [from, to, step] = [whole(0), whole(1), parts.length > 2 ? whole(2) : 1];
    if (step === 0)
      fail('formula-value', spanOf(call.node), 'a range cannot go in steps of 0', 'leave the step out to go in ones');
    const length = Math.max(0, Math.floor((to - from) / step) + 1);
    budget.list(length, call.node);
    const numbers: number[] = [];
    for (let index = 0; index < length; index++) numbers.push(from + index * step);
    return numbers;
  });
}

function checkEach(call: Call): Term {
  const each = mapped(call, call.rest[0] ?? call.first.node);
  const item = flatItem(each.type);
  if (item.kind === 'dice')
    return mistyped(call.context, each, 'each', 'plain values', 'wrap the roll in `mean(...)` or `chance(...)`');
  return applied(call, [each], listOf(item), (values, { budget }) => flattened(values, budget, call.node));
}
