import type { SourceEntry, SourceNode } from '../../source/node.ts';
import type { BookText } from '../book.ts';
import { type Context, SPRITE_COST } from '../compile/context.ts';
import { FLOATS, invalid, labelOf, Options, optionScalar, textOf } from '../compile/options.ts';
import { type Ground, placeOf } from '../compile/places.ts';
import { namesIn, requiredSprite, rowsNamed, type SpriteSide } from '../compile/sprites.ts';
import { inRow } from '../compile/text.ts';
import { type Callout, drawLineup, type Exhibit } from '../draw/lineup.ts';
import type { DirectiveKind } from './directive.ts';

const SIDES = ['front', 'back', 'both'] as const;
const PIECE_OPTIONS = ['piece', 'side', 'rotate', 'stack', 'label', 'callouts'];
const MOST_PIECES = 200;

export const figure: DirectiveKind = {
  options: ['caption', 'width', 'side', 'rotate', 'pieces', 'callouts', 'float', 'alt'],
  label: 'optional',
  body: 'options',
  run({ label, options }, context) {
    const named = label ? namesIn(optionScalar(label), context) : [];
    const nodes = [...named, ...(options.list('pieces') ?? [])];
    if (nodes.length === 0) {
      const hint = 'name one, as in `::figure[Intern]`, or list some under `pieces:`';
      context.problems.error('directive-invalid', options.span, '`::figure` needs a piece to show', { hint });
    }
    const legend: BookText[] = [];
    const exhibits = nodes.flatMap((node, index) => exhibitsOf(node, options, index === 0, legend, context));
    const [caption, width] = [options.text('caption'), options.length('width')];
    const [float, alt] = [options.choice('float', FLOATS), options.words('alt')];
    if (exhibits.length > MOST_PIECES) {
      invalid(options.span, `a figure shows at most ${MOST_PIECES} pieces`, 'use `::cards[...]{gallery}`', context);
      return [];
    }
    if (!context.allowance.spend(exhibits.length * SPRITE_COST, options.span, context.problems)) return [];
    if (!context.art || exhibits.length === 0) return [];
    const description = alt || context.game.words.list(exhibits.map(({ sprite }) => sprite.name));
    return [
      {
        kind: 'figure',
        picture: { drawing: drawLineup(exhibits, width, context.art), description },
        caption,
        legend,
        float,
      },
    ];
  },
};

function exhibitsOf(
  node: SourceNode,
  shared: Options,
  isFirst: boolean,
  legend: BookText[],
  context: Context,
): Exhibit[] {
  const own = new Options(node.kind === 'map' ? node.entries : [], PIECE_OPTIONS, 'a piece', node.span, context);
  const name = node.kind === 'map' ? own.required('piece', 'Intern') : node;
  const side = own.choice('side', SIDES) ?? shared.choice('side', SIDES) ?? 'front';
  const sides: SpriteSide[] = side === 'both' ? ['front', 'back'] : [side];
  const rotate = own.number('rotate', -360, 360) ?? shared.number('rotate', -360, 360) ?? 0;
  const stack = own.number('stack', 1, 1000) ?? 1;
  const example = 'cost: What it costs';
  let entries = [...(isFirst ? shared.entries('callouts', example) : []), ...own.entries('callouts', example)];
  return (name ? rowsNamed(name, context) : []).flatMap((row) =>
    sides.flatMap((each): Exhibit[] => {
      const sprite = requiredSprite(row, each, node.span, context);
      if (!sprite) return [];
      const inner = inRow(row, context);
      const callouts = calloutsOn(sprite, entries, legend, inner);
      // Only the first face gets the callouts.
      entries = [];
      return [{ sprite, rotate, stack, callouts, label: labelOf(own.node('label'), inner) }];
    }),
  );
}

/** The marks for these entries. Their words are added to `legend`, which numbers them. */
export function calloutsOn(
  ground: Ground,
  entries: readonly SourceEntry[],
  legend: BookText[],
  context: Context,
): Callout[] {
  return entries.flatMap(({ key, keySpan, value }) => {
    const number = legend.push(textOf(value, context) ?? []);
    const box = placeOf({ value: key, span: keySpan }, ground, context);
    return box ? [{ number, box }] : [];
  });
}
