import { type Cells, cellFitting, HEX_TOPS, hexCell, spanOfCells } from '../../drawing/cells.ts';
import type { Box } from '../../drawing/drawing.ts';
import { cellsOf } from '../../game/board-grid.ts';
import type { SourceNode } from '../../source/node.ts';
import { toPoints } from '../../units/length.ts';
import type { BookText } from '../book.ts';
import type { Context } from '../compile/context.ts';
import { FLOATS, invalid, labelOf, type Options, optionScalar } from '../compile/options.ts';
import { cellNamed, type Ground, placeOf } from '../compile/places.ts';
import { requiredSprite, rowsNamed } from '../compile/sprites.ts';
import { drawBoard } from '../draw/board.ts';
import { enclosing } from '../draw/canvas.ts';
import type { Scene } from '../draw/scene.ts';
import type { Sprite } from '../draw/sprite.ts';
import { arrowsOf, highlightsOf, placed, unplacedPieces } from './board-items.ts';
import type { DirectiveKind } from './directive.ts';
import { calloutsOn } from './figure.ts';

const GRID = /^(\d{1,2}) ?[x×] ?(\d{1,2})$/;
const MOST_COLUMNS = 26;
/** In points. */
const EMPTY_CELL = 40;
const CELL_MARGIN = 1.06;

export const board: DirectiveKind = {
  options: [
    'grid',
    'hex',
    'cell',
    'size',
    'checkered',
    'coordinates',
    'area',
    'side',
    'pieces',
    'highlight',
    'arrows',
    'labels',
    'callouts',
    'width',
    'caption',
    'float',
    'alt',
  ],
  label: 'optional',
  body: 'options',
  run({ label, options }, context) {
    const caption = options.text('caption');
    const unplaced = unplacedPieces(options);
    const onBoard = unplaced.filter((piece) => piece.isOnBoard).map((piece) => piece.sprite);
    const surface = label ? printedBoard(optionScalar(label), options, context) : bareBoard(options, onBoard);
    if (!surface) return [];
    const { ground, face } = surface;
    const legend: BookText[] = [];
    const scene: Scene = {
      ...ground,
      face,
      area: areaOf(options, ground),
      isCheckered: options.flag('checkered') ?? false,
      hasCoordinates: options.flag('coordinates') ?? false,
      pieces: unplaced.flatMap((piece) => placed(piece, ground, context)),
      highlights: highlightsOf(options, ground),
      arrows: arrowsOf(options, ground),
      labels: options.entries('labels', 'b2: Start').flatMap(({ key, keySpan, value }) => {
        const [box, text] = [placeOf({ value: key, span: keySpan }, ground, context), labelOf(value, context)];
        return box && text ? [{ box, text }] : [];
      }),
      callouts: calloutsOn(ground, options.entries('callouts', 'b2: Start here'), legend, context),
    };
    const width = options.length('width');
    const [float, alt] = [options.choice('float', FLOATS), options.words('alt')];
    if (!context.art) return [];
    const picture = {
      drawing: drawBoard(scene, width, context.art),
      description: alt || (face?.name ?? context.game.words.say('board_diagram')),
    };
    return [{ kind: 'figure', picture, caption, legend, float }];
  },
};

interface Surface {
  readonly ground: Ground;
  readonly face?: Sprite;
}

function printedBoard(name: SourceNode, options: Options, context: Context): Surface | undefined {
  const [row] = rowsNamed(name, context);
  const face = row && requiredSprite(row, options.choice('side', ['front', 'back']) ?? 'front', name.span, context);
  if (!row || !face) return undefined;
  const { width, height, parts } = face;
  const grid = context.game.components.find(({ key }) => key === row.collection)?.grid;
  const own = grid && cellsOf(grid, toPoints);
  const counts = countsOf(options);
  const given = counts && { ...counts, first: { x: 0, y: 0, ...cellFitting(counts, face) } };
  return { face, ground: { width, height, parts, cells: given ?? own } };
}

function bareBoard(options: Options, sprites: readonly Sprite[]): Surface | undefined {
  if (options.node('size') && !options.node('grid')) {
    const size = options.size('size');
    return size && { ground: { ...size, parts: new Map() } };
  }
  const counts = options.required('grid', '5x5') && countsOf(options);
  if (!counts) return undefined;
  const largest = sprites.reduce((most, { width, height }) => Math.max(most, width, height), 0);
  const side = largest * CELL_MARGIN || EMPTY_CELL;
  const whole = options.size('size');
  const regular = (across: number): Pick<Box, 'width' | 'height'> =>
    counts.hex ? hexCell(across, counts.hex) : { width: across, height: across };
  const typed = options.size('cell');
  const usual = whole ? cellFitting(counts, whole) : regular(side);
  const cell = typed && typed.width === typed.height ? regular(typed.width) : (typed ?? usual);
  const [cells, span] = [{ ...counts, first: { x: 0, y: 0, ...cell } }, spanOfCells(counts)];
  return { ground: { width: cell.width * span.width, height: cell.height * span.height, parts: new Map(), cells } };
}

function countsOf(options: Options): Omit<Cells, 'first'> | undefined {
  const word = options.word('grid');
  if (!word) return undefined;
  const [columns = 0, rows = 0] = GRID.exec(word.value.trim())?.slice(1).map(Number) ?? [];
  if (columns >= 1 && columns <= MOST_COLUMNS && rows >= 1)
    return { columns, rows, hex: options.choice('hex', HEX_TOPS) };
  const hint = `write columns × rows, such as \`5x5\`, with at most ${MOST_COLUMNS} columns`;
  return invalid(word.span, `\`grid\` cannot be \`${word.value}\``, hint, options.context);
}

function areaOf(options: Options, { cells }: Ground): Box | undefined {
  const word = options.word('area');
  if (!word) return undefined;
  const corners = word.value.split(':');
  if (!cells || corners.length !== 2) {
    const hint = 'name two corner cells of a board that has a grid, such as `a1:d3`';
    return invalid(word.span, `\`area\` cannot be \`${word.value}\``, hint, options.context);
  }
  const boxes = corners.flatMap((corner) => cellNamed({ ...word, value: corner.trim() }, cells, options.context) ?? []);
  return boxes.length === 2 ? enclosing(boxes) : undefined;
}
