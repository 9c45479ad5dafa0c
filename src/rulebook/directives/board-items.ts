import type { Located } from '../../diagnostics/diagnostic.ts';
import type { Box } from '../../drawing/drawing.ts';
import type { Row } from '../../game/game.ts';
import type { SourceNode } from '../../source/node.ts';
import { wordsOf } from '../book.ts';
import { type Context, SPRITE_COST } from '../compile/context.ts';
import { contextsOf, formulaItemsOf } from '../compile/items.ts';
import { invalid, labelOf, Options } from '../compile/options.ts';
import { type Ground, placeOf, placeWords } from '../compile/places.ts';
import { requiredSprite, rowsNamed } from '../compile/sprites.ts';
import { ARROW_STYLES, type Arrow, EDGES, type Highlight, type SpritePlacement } from '../draw/scene.ts';

const PIECE_OPTIONS = ['piece', 'at', 'side', 'rotate', 'scale', 'stack', 'faded', 'badge', 'label'];
const ARROW_OPTIONS = ['from', 'to', 'via', 'label', 'color', 'style'];

/** A bare grid's cells are sized to its pieces, so the pieces are read before their places can be. */
interface UnplacedPiece extends Omit<SpritePlacement, 'at'> {
  readonly places: readonly Located[];
  readonly isOnBoard: boolean;
}

/** An entry's options once, or once for each item of its `each`. */
function turnsOf(node: SourceNode, known: readonly string[], subject: string, context: Context): Options[] {
  if (node.kind !== 'map') {
    const example = known.slice(0, 2).map((key) => `${key}: …`);
    return invalid(node.span, `${subject} needs options`, `write it as \`{ ${example.join(', ')} }\``, context) ?? [];
  }
  const optionsIn = (inner: Context): Options =>
    new Options(node.entries, [...known, 'each'], subject, node.span, inner);
  const each = optionsIn(context).scalar('each');
  const items = each && formulaItemsOf(each, context);
  const contexts = each ? (items ? contextsOf(items, context) : []) : [context];
  return context.allowance.spend(contexts.length * SPRITE_COST, node.span, context.problems)
    ? contexts.map(optionsIn)
    : [];
}

export function unplacedPieces(board: Options): UnplacedPiece[] {
  const turns = (board.list('pieces') ?? []).flatMap((node) => turnsOf(node, PIECE_OPTIONS, 'a piece', board.context));
  return turns.flatMap((options) => {
    const { context } = options;
    const at = options.required('at', 'b2');
    const places = at ? placeWords(at, context) : [];
    const badge = labelOf(options.node('badge'), context);
    const looks = {
      rotate: options.number('rotate', -360, 360) ?? 0,
      scale: options.number('scale', 0.05, 20) ?? 1,
      stack: options.number('stack', 1, 1000) ?? 1,
      isFaded: options.flag('faded') ?? false,
      badge: badge && wordsOf(badge),
      label: labelOf(options.node('label'), context),
    };
    const side = options.choice('side', ['front', 'back']) ?? 'front';
    const isOnBoard = places.some(({ value }) => !EDGES.some((edge) => edge === value));
    const rows = rowsIn(options);
    if (!context.allowance.spend(rows.length * places.length * SPRITE_COST, options.span, context.problems)) return [];
    return rows.flatMap((row) => {
      const sprite = requiredSprite(row, side, options.span, context);
      return sprite ? [{ ...looks, sprite, places, isOnBoard }] : [];
    });
  });
}

function rowsIn(options: Options): Row[] {
  const { context } = options;
  // An empty path means that `each` gave the row itself, not an item of one of its lists.
  if (!options.node('piece') && options.node('each') && context.row && context.path?.length === 0) return [context.row];
  const name = options.required('piece', 'Intern');
  return name ? rowsNamed(name, context) : [];
}

export function placed({ places, ...piece }: UnplacedPiece, ground: Ground, context: Context): SpritePlacement[] {
  return places.flatMap((place) => {
    const at = EDGES.find((edge) => edge === place.value) ?? placeOf(place, ground, context);
    return at ? [{ ...piece, at }] : [];
  });
}

function boxesOf(node: SourceNode | undefined, ground: Ground, context: Context): Box[] {
  return node ? placeWords(node, context).flatMap((word) => placeOf(word, ground, context) ?? []) : [];
}

export function highlightsOf(board: Options, ground: Ground): Highlight[] {
  return (board.list('highlight') ?? []).flatMap((node): Highlight[] => {
    if (node.kind !== 'map') return boxesOf(node, ground, board.context).map((box) => ({ box }));
    return turnsOf(node, ['at', 'color'], 'a highlight', board.context).flatMap((options) => {
      const color = options.color('color');
      return boxesOf(options.required('at', 'b2'), ground, options.context).map((box) => ({ box, color }));
    });
  });
}

export function arrowsOf(board: Options, ground: Ground): Arrow[] {
  const turns = (board.list('arrows') ?? []).flatMap((node) => turnsOf(node, ARROW_OPTIONS, 'an arrow', board.context));
  return turns.flatMap((options) => {
    const boxes = (node: SourceNode | undefined): Box[] => boxesOf(node, ground, options.context);
    const [from] = boxes(options.required('from', 'a1'));
    const via = boxes(options.node('via'));
    const ends = boxes(options.required('to', 'b2'));
    const label = labelOf(options.node('label'), options.context);
    const looks = {
      label: label && wordsOf(label),
      color: options.color('color'),
      style: options.choice('style', ARROW_STYLES) ?? 'solid',
    };
    return from ? ends.map((to) => ({ ...looks, stops: [from, ...via, to] })) : [];
  });
}
