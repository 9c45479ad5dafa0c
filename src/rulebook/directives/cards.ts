import type { Span } from '../../diagnostics/diagnostic.ts';
import { isList } from '../../formula/value.ts';
import type { Row } from '../../game/game.ts';
import { readable } from '../../game/names.ts';
import { printedLabel } from '../../game/translation/printed.ts';
import type { Directive } from '../../markup/tree.ts';
import {
  type BookBlock,
  type BookText,
  bold,
  type Entry,
  type GalleryItem,
  type Picture,
  partedBy,
  plain,
} from '../book.ts';
import type { Context } from '../compile/context.ts';
import { formulaItemsOf, observeSkipped, rowsOf } from '../compile/items.ts';
import { invalid, Options, textOf } from '../compile/options.ts';
import { pictureOf, spriteOf } from '../compile/sprites.ts';
import { inRow } from '../compile/text.ts';
import { type DirectiveCall, type DirectiveKind, directiveCallOf } from './directive.ts';
import { fieldsNamed, fieldText, isEmpty, isPlainRecord, readableFields } from './fields.ts';
import { alphabetical } from './lookup.ts';

/** Shares of the text's width. */
const ENTRY_FACE = 0.29;
const GALLERY_FACE = 0.22;
const LONGEST_FACT = 24;

export const cards: DirectiveKind = {
  options: ['gallery', 'alphabetical', 'width', 'side', 'title', 'fields', 'caption'],
  label: 'optional',
  body: 'markdown',
  run(call, context) {
    const { label, options, blocks } = call;
    const given = label ? (rowsOf(label, context) ?? []) : everyCard(options.span, context);
    const rows = options.flag('alphabetical')
      ? alphabetical(given, (row) => titleOf(row, options, context), context)
      : given;
    if (label && blocks && rows.length === 0 && context.scope.shared.observer)
      observeSkipped(blocks, context, formulaItemsOf(label, context)?.type);
    if (!options.flag('gallery')) return entriesOf(rows, call, context);
    if (blocks)
      invalid(options.span, 'a gallery has no text beside its faces', 'remove `gallery`, or the body', context);
    const items = rows.map((row): GalleryItem => {
      const label = [...titleOf(row, options, context), ...plain(row.copies > 1 ? ` ×\u00a0${row.copies}` : '')];
      const anchor = context.targets.show(row, 'gallery');
      return { picture: faceOf(row, GALLERY_FACE, options, context), label, anchor };
    });
    return items.length > 0 ? [{ kind: 'gallery', items, caption: options.text('caption') }] : [];
  },
};

function everyCard(at: Span, context: Context): Row[] {
  const decks = context.game.components.filter(({ kind }) => kind === 'cards');
  if (decks.length === 0) {
    const hint = 'name what it should show, as in `::cards[COMPONENT]`';
    context.problems.error('directive-invalid', at, '`::cards` finds no component of `kind: cards`', { hint });
  }
  return decks.flatMap(({ rows }) => rows.filter(({ broken, copies }) => !broken && copies > 0));
}

/** Entries for these rows, in the wording of a `::cards` directive, whatever rows that names itself. */
export function cardEntries(
  rows: readonly Row[],
  model: Directive | undefined,
  at: Span,
  context: Context,
): BookBlock[] {
  const call = model && directiveCallOf(model, cards, context);
  return entriesOf(rows, call ?? { options: new Options([], [], '', at, context) }, context);
}

function entriesOf(rows: readonly Row[], { options, blocks }: DirectiveCall, context: Context): BookBlock[] {
  const chosen = options.list('fields');
  const caption = options.text('caption');
  const entries = rows.map((row): BookBlock => {
    const inner = { ...inRow(row, context), isNested: true };
    const body = blocks
      ? context.compile(blocks, inner)
      : defaultWording(row, chosen ? fieldsNamed(chosen, row, context) : readableFields(row, context), inner);
    return {
      kind: 'entry',
      title: titleOf(row, options, context),
      anchor: context.targets.show(row, 'entry'),
      span: row.span,
      ...illustrated(faceOf(row, ENTRY_FACE, options, context), body),
    };
  });
  return caption ? [...entries, { kind: 'paragraph', content: caption, isSmall: true }] : entries;
}

/** An entry with no face puts its first bare picture, such as its diagram of moves, in the face's place. */
function illustrated(face: Picture | undefined, blocks: readonly BookBlock[]): Pick<Entry, 'picture' | 'blocks'> {
  const index = face ? -1 : blocks.findIndex(barePictureOf);
  const block = blocks[index];
  return block ? { picture: barePictureOf(block), blocks: blocks.toSpliced(index, 1) } : { picture: face, blocks };
}

function barePictureOf(block: BookBlock): Picture | undefined {
  if (block.kind === 'figure') return block.caption || block.legend?.length ? undefined : block.picture;
  if (block.kind !== 'gallery' || block.caption || block.items.length > 1) return undefined;
  return block.items.find(({ label }) => label.length === 0)?.picture;
}

function titleOf(row: Row, options: Options, context: Context): BookText {
  const node = options.node('title');
  return (node && textOf(node, inRow(row, context))) ?? plain(row.name);
}

function faceOf(row: Row, share: number, options: Options, context: Context): Picture | undefined {
  const side = options.choice('side', ['front', 'back', 'none']) ?? 'front';
  const sprite = side === 'none' ? undefined : spriteOf(row, side, options.node('side')?.span ?? options.span, context);
  if (!sprite) return undefined;
  const usual = context.theme.body.width * share * (sprite.width > sprite.height * 1.1 ? 1.4 : 1);
  return pictureOf(sprite, options.length('width') ?? Math.min(sprite.width, usual));
}

/** Short facts on one line, then each longer text, then each list of records. */
function defaultWording(row: Row, fields: readonly string[], context: Context): BookBlock[] {
  const facts: BookText[] = [];
  const rest: BookBlock[] = [];
  const span = row.span;
  for (const name of fields) {
    const value = row.get(name) ?? null;
    if (isEmpty(value)) continue;
    const text = fieldText(row, name, context);
    const label = bold(`${printedLabel(context.game, readable(name), context.problems)}:`);
    if (isList(value) && value.some(isPlainRecord)) {
      const items = linesOf(text).map((content): BookBlock[] => [{ kind: 'paragraph', content, span }]);
      rest.push({ kind: 'paragraph', content: label, span }, { kind: 'list', items, span });
    } else if (typeof value === 'string' && (value.length > LONGEST_FACT || /[.!?]$/.test(value))) {
      rest.push({ kind: 'paragraph', content: name === 'text' ? text : [...label, ...plain(' '), ...text], span });
    } else facts.push([...label, ...plain('\u00a0'), ...text]);
  }
  const content = partedBy(plain('\u00a0· '), facts);
  return content.length > 0 ? [{ kind: 'paragraph', content, span }, ...rest] : rest;
}

function linesOf(text: BookText): BookText[] {
  const lines: BookText[number][][] = [[]];
  for (const inline of text) {
    if (inline.kind === 'break') lines.push([]);
    else lines.at(-1)?.push(inline);
  }
  return lines;
}
