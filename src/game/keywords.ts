// Keywords are the rows of a table with fixed fields, so whatever lists, edits or renames rows works on them too.

import type { Span } from '../diagnostics/diagnostic.ts';
import { Problems } from '../diagnostics/problems.ts';
import { formatValue } from '../formula/format.ts';
import { rowScope, withNames } from '../formula/formula.ts';
import { NUMBER } from '../formula/value.ts';
import { parseInline } from '../markup/inline.ts';
import { plainText } from '../markup/plain.ts';
import type { Inline, Reference } from '../markup/tree.ts';
import { scalarOf } from '../source/plain.ts';
import { collectionsOf, sourceNameOf } from './collections.ts';
import type { Field, Game, Row } from './game.ts';
import { expandLive, livesIn, parseScalar } from './live-values.ts';
import { isBlank, quoted } from './nodes.ts';
import { matchingRows } from './references.ts';
import { GameRow } from './rows/row.ts';
import { printed } from './translation/printed.ts';

export const KEYWORDS = 'keywords';

const LOOKS = ['bold', 'italic', 'bold-italic', 'capitals', 'plain'];
const ANY_NUMBER = 'X';
const NO_BREAK = '\u00a0';
/** `Burn`, then perhaps `2` or `X`, then perhaps `?` or `!`. */
const USE = /^(.+?)(?: ([+−-]?\d{1,9}(?:\.\d{1,9})?|\p{Lu}))? ?([?!])?$/u;
const NAMES_N = /(?<![\p{L}\p{N}_."'])n(?![\p{L}\p{N}_"'])/iu;

/** `span` is where the defaults are said to be typed. */
export function keywordFields(span: Span): Map<string, Field> {
  const field = (description: string) => ({ description, optional: true });
  return new Map<string, Field>([
    ['reminder', { ...field('What it does, printed in brackets after it. `= n` is its number.'), type: 'text' }],
    ['icon', { ...field('Printed before it.'), type: 'icon' }],
    ['color', { ...field('Of its name and icon.'), type: 'color' }],
    ['look', { ...field('How its name is set. Omitted: bold.'), type: 'enum', choices: LOOKS }],
    [
      'n',
      {
        ...field('What stands for its number where none is given, as in a glossary.'),
        type: 'text',
        default: scalarOf(ANY_NUMBER, span),
        standsForNumber: true,
      },
    ],
    ['text', { ...field('Its full rule, for the rulebook.'), type: 'text' }],
  ]);
}

/** What stands between the brackets of `[[Burn 2?]]`. */
export interface KeywordUse {
  readonly row: Row;
  /** The part that names the keyword, as typed. */
  readonly typed: string;
  readonly number?: string;
  /** `?` asks for the reminder, and `!` leaves it out. */
  readonly mark?: string;
}

/** The least keyword that a use needs: `Burn`, with a number, for `Burn 2?`. */
export function keywordAskedBy(target: string): { name: string; n?: string } {
  const [, name = target, number] = USE.exec(target) ?? [];
  return number === undefined ? { name } : { name, n: ANY_NUMBER };
}

/** A row that is called by the whole of the target comes first, be it `Burn 2` or `Burn!`. */
export function keywordIn(game: Game, target: string): KeywordUse | undefined {
  const { keywords } = game;
  if (!keywords) return undefined;
  const [, typed = '', number, mark] = USE.exec(target) ?? [];
  const [whole, rival] = matchingRows(collectionsOf(game), target);
  if (whole && (mark === undefined || sourceNameOf(whole) === target))
    return !rival && whole.collection === KEYWORDS ? { row: whole, typed: target } : undefined;
  const [row, other] = matchingRows([keywords], typed);
  return row && !other ? { row, typed, number, mark } : undefined;
}

function reminderOf(row: Row, problems: Problems): Inline[] {
  const text = row.broken ? undefined : row.get('reminder');
  if (typeof text !== 'string') return [];
  const typed = row.texts.find(({ source }) => source.text === text);
  return typed ? parseScalar(typed.source, problems) : parseInline(text.trim(), row.span, problems);
}

function takesNumber(row: Row): boolean {
  if (row instanceof GameRow && !isBlank(row.nodes.get('n'))) return true;
  return livesIn(reminderOf(row, new Problems())).some(({ formula }) => NAMES_N.test(formula.value));
}

/**
 * A keyword as ordinary markup, with no live value or keyword left in it. `explained` holds the keywords whose reminder
 * this text has printed; without it, only `?` prints one.
 */
export function printKeyword(
  use: KeywordUse,
  reference: Reference,
  game: Game,
  explained: Set<Row> | undefined,
  problems: Problems,
): Inline[] {
  const { row, number, mark } = use;
  const isBare = reference.label !== undefined || (number === undefined && takesNumber(row));
  const isExplained = mark === '?' || (mark !== '!' && !isBare && explained?.has(row) === false);
  const name = nameOf(use, reference, problems);
  const reminder = isExplained ? reminderWith(use, reference.span, game, problems) : [];
  if (reminder.length === 0) return [name];
  explained?.add(row);
  const children: Inline[] = [{ kind: 'italic', children: [words('('), ...reminder, words(')')] }];
  return [name, words(' '), styled('.reminder', reference.span, children)];
}

function nameOf({ row, number }: KeywordUse, { label, span }: Reference, problems: Problems): Inline {
  if (number !== undefined && !row.broken && !takesNumber(row)) {
    problems.error('keyword-number', span, `the keyword ${quoted(row.name)} takes no number`, {
      hint: 'remove the number, or use it in the keyword’s `reminder` as `= n`, or give the keyword `n: X`',
    });
  }
  const text = label ?? (number === undefined ? row.name : row.name + NO_BREAK + number);
  const target = `${KEYWORDS}/${row.id}`;
  return inLookOf(row, text, span, (shown) => ({ kind: 'reference', target, label: shown, span, isSettled: true }));
}

/** How a glossary heads a keyword's entry: `Burn X`. */
export function keywordTerm(row: Row): Inline {
  const number = takesNumber(row) ? NO_BREAK + formatValue(row.get('n') ?? null) : '';
  return inLookOf(row, row.name + number, row.span, words);
}

function inLookOf(row: Row, text: string, span: Span, inlineOf: (shown: string) => Inline): Inline {
  const [look, icon, color] = ['look', 'icon', 'color'].map((key) => (row.broken ? null : row.get(key)));
  let name = inlineOf(look === 'capitals' ? text.toUpperCase() : text);
  if (look === 'italic' || look === 'bold-italic') name = { kind: 'italic', children: [name] };
  if (look !== 'italic' && look !== 'plain') name = { kind: 'bold', children: [name] };
  const before: Inline[] = typeof icon === 'string' ? [{ kind: 'icon', name: icon, span }, words(NO_BREAK)] : [];
  return styled(typeof color === 'string' ? `.keyword color="${color}"` : '.keyword', span, [...before, name]);
}

function reminderWith({ row, number }: KeywordUse, span: Span, game: Game, problems: Problems): Inline[] {
  const own = rowScope(row, game.scope);
  const value = number === undefined || /\p{L}/u.test(number) ? number : Number(number.replace('−', '-'));
  const scope = value === undefined ? own : withNames(new Map([['n', { type: NUMBER, value }]]), own);
  // Its own faults are reported at its row, so any that is left comes from this number.
  const found = new Problems();
  const settle = (inline: Inline): Inline[] => {
    if (inline.kind === 'live') return (expandLive(inline, game, scope, found) ?? []).flatMap(settle);
    if ('children' in inline) return [{ ...inline, children: inline.children.flatMap(settle) }];
    const inner = inline.kind === 'reference' && keywordIn(game, inline.target);
    return inner ? [nameOf(inner, inline, found)] : [inline];
  };
  const [typed, path] = [row.broken ? null : (row.get('reminder') ?? null), ['reminder']];
  const shown = printed(game, typed, { span, row, path }, problems);
  const reminder =
    shown.span === span ? reminderOf(row, found) : parseInline(shown.value.trim(), () => shown.span, found);
  const inlines = reminder.flatMap(settle);
  for (const fault of found.list)
    problems.add({ ...fault, ...span, notes: [`in the reminder of ${quoted(row.name)}`] });
  const last = inlines.at(-1);
  return last?.kind === 'text' ? inlines.with(-1, { ...last, text: last.text.trimEnd() }) : inlines;
}

function words(text: string): Inline {
  return { kind: 'text', text };
}

function styled(style: string, span: Span, children: readonly Inline[]): Inline {
  return { kind: 'styled', style: { value: `{${style}}`, span }, children, isImplied: true };
}

/** Points out `**Burn 2**`, which would keep its look and its name when the keyword's change. */
export function noteBoldKeyword(
  children: readonly Inline[],
  game: Game,
  placeOf: (words: string) => Span | undefined,
  problems: Problems,
): void {
  if (!game.keywords || children.some(({ kind }) => kind !== 'text' && kind !== 'italic')) return;
  const typed = plainText(children).replace(/[.:,;]$/, '');
  for (const part of typed.split(/, ?/)) {
    const [, name = '', number] = USE.exec(part.trim()) ?? [];
    const [row] = [part, name].flatMap((each) => matchingRows(game.keywords ? [game.keywords] : [], each));
    const span = row && placeOf(part);
    if (!row || !span) continue;
    const use = number !== undefined && takesNumber(row) ? `${row.name} ${number}` : row.name;
    problems.note('keyword-plain', span, `the keyword ${quoted(row.name)} is typed as plain bold text`, {
      hint: `write \`[[${use}]]\`, so that it gets the keyword’s look and follows a rename`,
    });
  }
}
