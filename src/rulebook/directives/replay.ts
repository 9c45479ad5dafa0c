import { itemsOf, scalarAt } from '../../game/nodes.ts';
import type { BookBlock } from '../book.ts';
import { Options } from '../compile/options.ts';
import type { DirectiveKind } from './directive.ts';

/** Prints the `text` of each move. Checking the rules that run is what replays them. */
export const replay: DirectiveKind = {
  options: ['players', 'seed', 'round', 'phase', 'dice', 'given', 'moves'],
  body: 'options',
  run({ options }, context) {
    if (context.game.play.length === 0) {
      context.problems.error(
        'play-missing',
        options.span,
        'these moves cannot be replayed, as the game has no rules that run',
        {
          hint: 'add `play: play.yaml` to game.yaml, or write the example as text',
        },
      );
    }
    const items = itemsOf(options.required('moves', '[Work, Work]')).flatMap((move): BookBlock[][] => {
      const value = scalarAt(move, 'text');
      const entries = value ? [{ key: 'text', keySpan: value.span, value }] : [];
      const content = new Options(entries, ['text'], 'a move', move.span, context).text('text');
      return content ? [[{ kind: 'paragraph', content }]] : [];
    });
    return items.length > 0 ? [{ kind: 'list', start: 1, items }] : [];
  },
};
