import { totalCopies } from '../../game/count.ts';
import type { Component, Row } from '../../game/game.ts';
import { sum } from '../../units/numbers.ts';
import { type BookBlock, type BookText, bold, type GalleryItem, type Picture, plain } from '../book.ts';
import { type Context, SPRITE_COST } from '../compile/context.ts';
import { optionScalar, splitAtCommas } from '../compile/options.ts';
import { componentNamed, pictureOf, spriteOf } from '../compile/sprites.ts';
import { markupText } from '../compile/text.ts';
import { fittedWithin } from '../draw/canvas.ts';
import { fanOf, heapOf } from '../draw/fan.ts';
import type { DirectiveKind } from './directive.ts';

/** The room for one picture, as shares of the text's width. */
const ROOM = { width: 0.29, height: 0.2 };
/** A long list is set four across, in place of three. */
const CROWDED = { pictures: 12, width: 0.225 };
/** In points: a lone token is no larger. */
const LARGEST_TOKEN = 34;

const MOST_SHOWN: Record<Component['kind'], number> = {
  cards: 3,
  tiles: 3,
  tokens: 6,
  standees: 6,
  sheet: 2,
  board: 1,
  box: 1,
  dice: 6,
  supply: 0,
};

export const components: DirectiveKind = {
  options: ['each', 'width', 'caption'],
  label: 'optional',
  body: 'options',
  run({ label, options }, context) {
    const named = label && splitAtCommas(optionScalar(label)).flatMap((node) => componentNamed(node, context) ?? []);
    const oneByOne = new Set(options.list('each')?.map((node) => componentNamed(node, context)));
    const listed = named ?? context.game.components;
    const printed = listed.filter(({ kind }) => kind !== 'supply');
    const pictures = sum(printed.map((each) => (oneByOne.has(each) ? each.rows.length : 1)));
    if (!context.allowance.spend(pictures * SPRITE_COST, options.span, context.problems)) return [];
    const share = pictures > CROWDED.pictures ? CROWDED.width : ROOM.width;
    const width = options.length('width') ?? context.theme.body.width * share;
    const items: GalleryItem[] = [];
    const supplies: BookBlock[][] = [];
    for (const component of listed) {
      const rows = component.rows.filter((row) => row.copies > 0 && !row.broken);
      const note = component.note && markupText(component.note, context);
      if (component.kind === 'supply') supplies.push(...supplyLines(rows, note, component, context));
      else if (oneByOne.has(component)) {
        for (const row of rows) {
          const picture = pictureFor(component, [row], width, context);
          items.push({
            picture,
            label: withCount(row.copies, row.name, context),
            anchor: context.targets.show(row, 'gallery'),
          });
        }
      } else if (rows.length > 0) {
        const copies = component.die?.count ?? totalCopies(rows);
        const picture = pictureFor(component, rows, width, context);
        items.push({ picture, label: withCount(copies, component.name, context), detail: note });
      }
    }
    const gallery: BookBlock = { kind: 'gallery', items, caption: options.text('caption') };
    const toBring: BookBlock = {
      kind: 'box',
      tone: 'note',
      title: plain(context.game.words.say('also_needed')),
      blocks: [{ kind: 'list', items: supplies }],
    };
    return [...(items.length > 0 ? [gallery] : []), ...(supplies.length > 0 ? [toBring] : [])];
  },
};

function withCount(copies: number, name: string, { game: { words } }: Context): BookText {
  return [...bold(`${words.number(copies)}\u00a0×`), ...plain(` ${name}`)];
}

function supplyLines(
  rows: readonly Row[],
  note: BookText | undefined,
  { span }: Component,
  context: Context,
): BookBlock[][] {
  return rows.map((row, index) => {
    const after = note && index === rows.length - 1 ? [...plain('. '), ...note] : [];
    return [{ kind: 'paragraph', content: [...withCount(row.copies, row.name, context), ...after], span }];
  });
}

/** Cards are fanned, with a back behind them; small pieces lie in a heap; a board lies alone. */
function pictureFor(component: Component, rows: readonly Row[], width: number, context: Context): Picture | undefined {
  const { kind, back, span, name } = component;

  const isFanned = kind === 'cards' && component.size.width <= component.size.height;
  const widest = kind === 'tokens' || kind === 'dice' ? LARGEST_TOKEN : width;
  const shown = sampleOf(rows, MOST_SHOWN[kind]);
  const sprites = shown.map((row) => spriteOf(row, 'front', span, context));
  // The back is added to a short hand, and takes the first card's place in a full one.
  if (back && shown[0] && kind === 'cards')
    sprites.splice(0, shown.length > 2 ? 1 : 0, spriteOf(shown[0], 'back', span, context));
  const drawings = sprites.flatMap((sprite) => pictureOf(sprite, Math.min(sprite?.width ?? 0, widest))?.drawing ?? []);
  if (drawings.length === 0) return undefined;
  const drawing = isFanned && drawings.length > 1 ? fanOf(drawings) : heapOf(drawings);
  return { drawing: fittedWithin(drawing, width, (width * ROOM.height) / ROOM.width), description: name };
}

/** At most `count` items, taken evenly from first to last. */
export function sampleOf<Item>(items: readonly Item[], count: number): Item[] {
  if (items.length <= count) return [...items];
  const step = (items.length - 1) / Math.max(1, count - 1);
  return Array.from({ length: count }, (_, index) => items[Math.round(index * step)]).filter(
    (item) => item !== undefined,
  );
}
