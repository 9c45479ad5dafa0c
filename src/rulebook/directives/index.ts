import { didYouMean } from '../../diagnostics/suggest.ts';
import type { Directive } from '../../markup/tree.ts';
import type { BookBlock } from '../book.ts';
import { type Context, inColumns } from '../compile/context.ts';
import { placingOf } from '../compile/options.ts';
import { board } from './board.ts';
import { cards } from './cards.ts';
import { components } from './components.ts';
import { type DirectiveKind, directiveCallOf } from './directive.ts';
import { figure } from './figure.ts';
import { glossary, index } from './lookup.ts';
import { moves } from './moves.ts';
import { replay } from './replay.ts';
import { credits, rulings } from './rulings.ts';
import {
  block,
  column,
  columns,
  contents,
  each,
  example,
  note,
  onlyIf,
  page,
  side,
  summary,
  vertical,
} from './structure.ts';
import { table } from './table.ts';

const DIRECTIVES = new Map<string, DirectiveKind>(
  Object.entries({
    contents,
    components,
    cards,
    table,
    figure,
    board,
    moves,
    example,
    replay,
    note,
    side,
    summary,
    columns,
    column,
    block,
    vertical,
    each,
    if: onlyIf,
    glossary,
    index,
    rulings,
    credits,
    page,
  }),
);

export function runDirective(directive: Directive, context: Context): BookBlock[] {
  const { name, span } = directive;
  const kind = DIRECTIVES.get(name);
  if (!kind) {
    const names = [...DIRECTIVES.keys()];
    const hint = didYouMean(name, names, `use one of ${names.map((key) => `\`${key}\``).join(', ')}`);
    return context.problems.error('directive-unknown', span, `unknown directive \`::${name}\``, { hint }) ?? [];
  }
  const call = directiveCallOf(directive, kind, context);
  if (!call) return [];
  const placing = placingOf(directive, call.options);
  return kind
    .run(call, placing.spansColumns ? inColumns(context, 1) : context)
    .map((made) => ({ ...made, ...placing }));
}
