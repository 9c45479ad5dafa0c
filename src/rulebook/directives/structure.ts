import { runFormula } from '../../formula/formula.ts';
import { BOOLEAN } from '../../formula/value.ts';
import { allBlocks, type BookBlock, type BookText, plain, wordsOf } from '../book.ts';
import { type Context, inColumns } from '../compile/context.ts';
import { contextsOf, formulaItemsOf, observeSkipped } from '../compile/items.ts';
import { FLOATS, invalid } from '../compile/options.ts';
import { markupText } from '../compile/text.ts';
import type { DirectiveCall, DirectiveKind } from './directive.ts';

/** Below any heading of the same name in the main text. */
const SUMMARY_RANK = 7;

export const contents: DirectiveKind = {
  options: ['depth'],
  run: ({ options }) => [{ kind: 'contents', depth: options.number('depth', 1, 6) ?? 2 }],
};

export const page: DirectiveKind = {
  options: [],
  run: (call, context) => (isInMainText(call, context) ? [{ kind: 'page-break' }] : []),
};

export const example: DirectiveKind = {
  options: [],
  label: 'optional',
  body: 'required markdown',
  run({ label, blocks = [] }, context) {
    const own = label ? markupText(label, context) : [];
    const { words } = context.game;
    const lead = words.say('example');
    const [typed = ''] = /^\p{L}*/u.exec(wordsOf(own)) ?? [];
    const isNamed = typed.toLowerCase() === lead.toLowerCase();
    const title = isNamed ? own : [...plain(label ? words.say('labelled', { label: lead, text: '' }) : lead), ...own];
    return [{ kind: 'box', tone: 'example', title, blocks: context.compile(blocks, { ...context, isNested: true }) }];
  },
};

export const note: DirectiveKind = {
  options: [],
  label: 'optional',
  body: 'required markdown',
  run({ label, blocks = [] }, context) {
    const title = label && markupText(label, context);
    return [{ kind: 'box', tone: 'note', title, blocks: context.compile(blocks, { ...context, isNested: true }) }];
  },
};

export const side: DirectiveKind = {
  options: ['float', 'width'],
  label: 'optional',
  body: 'required markdown',
  run({ label, options, blocks = [] }, context) {
    const title = label && markupText(label, context);
    const [float, width] = [options.choice('float', FLOATS), options.length('width')];
    return [
      { kind: 'side-note', title, float, width, blocks: context.compile(blocks, { ...context, isNested: true }) },
    ];
  },
};

export const columns: DirectiveKind = {
  options: ['count'],
  label: 'optional',
  body: 'required markdown',
  run({ label, options, blocks = [] }, context) {
    const typed = label ?? options.word('count');
    const count = ['1', '2', '3'].indexOf(typed?.value.trim() ?? '2') + 1;
    if (typed && count === 0)
      invalid(typed.span, `there cannot be \`${typed.value}\` columns`, 'write 1, 2 or 3', context);
    return [{ kind: 'columns', count: count || 2, blocks: context.compile(blocks, inColumns(context, count || 2)) }];
  },
};

export const column: DirectiveKind = { options: [], run: () => [{ kind: 'column-break' }] };

export const block: DirectiveKind = {
  options: [],
  body: 'required markdown',
  run: ({ blocks = [] }, context) => [{ kind: 'group', blocks: context.compile(blocks, context) }],
};

export const vertical: DirectiveKind = {
  options: ['height'],
  body: 'required markdown',
  run({ options, blocks: typed = [] }, context) {
    const blocks = context.compile(typed, { ...context, isNested: true });
    const stray = [...allBlocks(blocks)].find(({ kind }) => !['paragraph', 'heading', 'list', 'rule'].includes(kind));
    if (!stray) return [{ kind: 'vertical', height: options.length('height'), blocks }];
    const message = 'vertical text can hold only paragraphs, headings and lists';
    return (
      context.problems.error('directive-invalid', stray.span, message, { hint: 'move this below the closing `:::`' }) ??
      []
    );
  },
};

export const summary: DirectiveKind = {
  options: [],
  label: 'optional',
  body: 'required markdown',
  run(call, context) {
    const title = call.label ? markupText(call.label, context) : plain(context.game.words.say('summary'));
    const blocks = context.compile(call.blocks ?? [], { ...context, isNested: true });

    const anchor = context.targets.heading(wordsOf(title), SUMMARY_RANK, call.options.span);
    return isInMainText(call, context) ? [{ kind: 'summary', title, blocks, anchor }] : [];
  },
};

export const each: DirectiveKind = {
  options: [],
  label: { example: 'cards where cost > 2' },
  body: 'required markdown',
  run({ label, blocks = [] }, context) {
    const items = label && formulaItemsOf(label, context);
    if (items?.values.length === 0) observeSkipped(blocks, context, items.type);
    return items ? joinedTurns(contextsOf(items, context).map((inner) => context.compile(blocks, inner))) : [];
  },
};

export const onlyIf: DirectiveKind = {
  options: [],
  label: { example: 'players.max > 2' },
  body: 'required markdown',
  run({ label, blocks = [] }, context) {
    const holds = label && runFormula(label, context.scope, context.problems, BOOLEAN);
    if (holds !== true) observeSkipped(blocks, context);
    return holds === true ? context.compile(blocks, context) : [];
  },
};

/** A list that ends one turn and starts the next is one list, and so is such a table. */
function joinedTurns(turns: readonly (readonly BookBlock[])[]): BookBlock[] {
  const joined: BookBlock[] = [];
  for (const [first, ...rest] of turns) {
    const last = joined.at(-1);
    if (last?.kind === 'list' && first?.kind === 'list' && last.start === first.start) {
      joined[joined.length - 1] = { ...last, items: last.items.concat(first.items), ticks: joinedTicks(last, first) };
    } else if (last?.kind === 'table' && first?.kind === 'table' && isSameHeader(last.header, first.header)) {
      joined[joined.length - 1] = { ...last, rows: last.rows.concat(first.rows) };
    } else if (first) joined.push(first);
    for (const each of rest) joined.push(each);
  }
  return joined;
}

function joinedTicks(...lists: Extract<BookBlock, { kind: 'list' }>[]): (boolean | undefined)[] | undefined {
  if (!lists.some(({ ticks }) => ticks)) return undefined;
  return lists.flatMap(({ items, ticks }) => items.map((_, index) => ticks?.[index]));
}

function isSameHeader(a: readonly BookText[], b: readonly BookText[]): boolean {
  return a.map(wordsOf).join('\n') === b.map(wordsOf).join('\n');
}

function isInMainText({ options }: DirectiveCall, { isNested, problems }: Context): boolean {
  if (isNested) {
    problems.error('directive-invalid', options.span, 'a new page cannot start inside a list, box, entry or summary', {
      hint: 'move this directive out into the main text',
    });
  }
  return !isNested;
}
