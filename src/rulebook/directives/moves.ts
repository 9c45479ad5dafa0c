import { didYouMean } from '../../diagnostics/suggest.ts';
import type { Row } from '../../game/game.ts';
import { movesDiagram, movesLegend } from '../../grid/diagram.ts';
import { type Move, readMoves } from '../../grid/moves.ts';
import { type BookText, type GalleryItem, LINE_BREAK, partedBy, plain } from '../book.ts';
import type { Context } from '../compile/context.ts';
import { rowsOf } from '../compile/items.ts';
import type { Options } from '../compile/options.ts';
import { emblemOf } from '../compile/sprites.ts';
import { resized } from '../draw/canvas.ts';
import type { DirectiveKind } from './directive.ts';

/** As a share of the text's width. */
const USUAL_WIDTH = 0.3;

export const moves: DirectiveKind = {
  options: ['field', 'width', 'caption', 'reach', 'key'],
  label: { example: 'pieces' },
  body: 'options',
  run({ label, options }, context) {
    const color = context.theme.colors.accent;
    const width = options.length('width') ?? context.theme.body.width * USUAL_WIDTH;
    const reach = options.number('reach', 1, 12);
    const all: Move[] = [];
    const items = ((label && rowsOf(label, context)) ?? []).flatMap((row): GalleryItem[] => {
      const own = movesOf(row, options, context);
      if (!own) return [];
      all.push(...own);
      const drawing = resized(movesDiagram(own, { icon: emblemOf(row, context)?.drawing, color, reach }), width);
      const picture = { drawing, description: context.game.words.say('how_it_moves', { name: row.name }) };
      return [
        row === context.row
          ? { picture, label: [] }
          : { picture, label: plain(row.name), anchor: context.targets.show(row, 'gallery') },
      ];
    });
    const words = options.text('caption') ?? [];
    const key = (options.flag('key') ?? !context.row) ? keyTo(all, color, context) : [];
    const lines = [words, key].filter((line) => line.length > 0);
    const caption = lines.length > 0 ? partedBy(LINE_BREAK, lines) : undefined;
    return items.length > 0 ? [{ kind: 'gallery', items, caption }] : [];
  },
};

function movesOf(row: Row, options: Options, { problems, scope }: Context): Move[] | undefined {
  const { value: field, span } = options.word('field') ?? { value: 'moves', span: options.span };
  if (!row.type.fields.has(field)) {
    return problems.error('field-unknown', span, `\`${row.collection}\` has no field \`${field}\``, {
      hint: didYouMean(field, row.type.fields.keys(), 'name the field that holds the moves, as in `{field=movement}`'),
    });
  }
  scope.shared.observer?.book({ kind: 'field', value: field, span, owner: row.type });
  const value = row.get(field);
  return value === undefined ? undefined : readMoves(value, (path) => row.spanOf([field, ...path]), problems);
}

/** Each mark stays on one line with its meaning. */
function keyTo(all: readonly Move[], color: string, { game }: Context): BookText {
  return movesLegend(all, { color }, game.words).flatMap(
    ({ drawing, meaning }): BookText => [
      { kind: 'icon', name: '', drawing },
      ...plain(`\u00a0${meaning.replaceAll(' ', '\u00a0')}\u00a0\u00a0 `),
    ],
  );
}
