import { unescape as withoutPercents } from 'node:querystring';
import type { Drawing } from '../../drawing/drawing.ts';
import { drawingOf } from '../../drawing/key.ts';
import { placePicture } from '../../drawing/picture.ts';
import { printedPassage } from '../../game/translation/printed.ts';
import type { Image } from '../../markup/tree.ts';
import { MM, toPoints } from '../../units/length.ts';
import { type BookBlock, type BookText, type Picture, plain } from '../book.ts';
import type { Context } from './context.ts';
import { FLOATS, invalid, type Options, optionsIn, placingOf } from './options.ts';

const SIZING = ['width', 'height', 'alt'];
const POINTS_PER_PIXEL = 0.75;
/** The most that a picture with no size takes of a table's cell, each way. */
const CELL_PICTURE = toPoints(18 * MM);

export function compileFigure(typed: Image, context: Context): BookBlock[] {
  const wordsOf = (value: string): string =>
    printedPassage(context.game, { value, span: typed.span }, context.problems).value;
  const image = { ...typed, description: wordsOf(typed.description), title: typed.title && wordsOf(typed.title) };
  const options = optionsIn(image.braces, [...SIZING, 'float', 'span'], 'a picture', image.span, context);
  const [float, placing] = [options.choice('float', FLOATS), placingOf(image.braces, options)];
  const picture = pictureOf(image, options, context);
  const caption = image.title ?? image.description;
  if (!picture) return [];
  return [
    { kind: 'figure', picture, caption: caption ? plain(caption) : undefined, float, ...placing, span: image.span },
  ];
}

/** A picture in a line of text, or alone in a cell or a link. */
export function compileInlinePicture(image: Image, context: Context): BookText {
  const options = optionsIn(image.braces, SIZING, 'a picture among words or in a table', image.span, context);
  const picture = pictureOf(image, options, context);
  if (!picture) return [];
  if (options.node('width') || options.node('height')) return [{ kind: 'picture', picture }];
  if (!context.wordless) return [{ kind: 'picture', picture, isLetterHigh: true }];
  const { drawing } = picture;
  const room = context.wordless === 'cell' ? CELL_PICTURE : context.theme.body.width;
  const scale = Math.min(1, room / Math.max(drawing.width, drawing.height));
  return [{ kind: 'picture', picture: { ...picture, drawing: scaled(drawing, scale) } }];
}

function pictureOf(image: Image, options: Options, context: Context): Picture | undefined {
  const { game, art, problems } = context;
  const share = shareOf(options, context);
  const [width, height] = [share ? undefined : lengthOf('width', options), lengthOf('height', options)];
  const alt = options.words('alt');
  // Editors write `my%20pic.jpg`, but a file may also have a `%` in its name.
  const path = game.files.find(image.path, image.span.file) ? image.path : withoutPercents(image.path);
  const file = game.files.resolve(path, image.span, problems);
  const drawing = file === undefined ? undefined : art?.assets.picture(file, image.span, problems);
  if (!drawing) return undefined;
  const scale = Math.min((width ?? Infinity) / drawing.width, (height ?? Infinity) / drawing.height);
  const fileName = path.replace(/^.*[\\/]|\.\w+$/g, '').replace(/[-_]+/g, ' ');
  const description = alt || image.description || image.title || fileName;
  return { drawing: scale === Infinity ? drawing : scaled(drawing, scale), description, share };
}

function shareOf(options: Options, context: Context): number | undefined {
  const width = options.node('width');
  if (width?.kind !== 'scalar' || !width.text.endsWith('%')) return undefined;
  const percent = Number(width.text.slice(0, -1));
  if (percent >= 1 && percent <= 100) return percent / 100;
  invalid(width.span, `\`width\` cannot be \`${width.text}\``, 'write a share from 1% to 100%, or a length', context);
  return 1;
}

/** In points. Pixels, which other Markdown tools take, are 96 to the inch. */
function lengthOf(key: string, options: Options): number | undefined {
  const node = options.node(key);
  const pixels = node?.kind === 'scalar' ? Number(/^(\d{1,4})px$/.exec(node.text)?.[1]) : 0;
  return pixels > 0 ? pixels * POINTS_PER_PIXEL : options.length(key);
}

function scaled(drawing: Drawing, scale: number): Drawing {
  const box = { x: 0, y: 0, width: drawing.width * scale, height: drawing.height * scale };
  return scale === 1 ? drawing : drawingOf(box.width, box.height, placePicture(drawing, box));
}
