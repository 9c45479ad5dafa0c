import type { Assets } from '../../assets/assets.ts';
import type { Located } from '../../diagnostics/diagnostic.ts';
import type { Problems } from '../../diagnostics/problems.ts';
import type { Drawing } from '../../drawing/drawing.ts';
import type { FaceOptions } from '../../face/face.ts';
import { renderLooseFace } from '../../face/pieces.ts';
import type { Game, RulebookSource } from '../../game/game.ts';
import { PICTURE_FILE } from '../../source/picture-names.ts';
import { clamp } from '../../units/numbers.ts';
import { type Book, wordsOf } from '../book.ts';
import type { BookDesign } from './design.ts';

/** A share of the page's height. */
const LOWEST_OPENER = 0.05;

/** The cover, the chapters' openers and the back page, where the book has templates or pictures for them. */
export async function drawOwnPages(
  game: Game,
  source: RulebookSource,
  { title, subtitle = '', style, blocks }: Book,
  design: BookDesign,
  assets: Assets,
  options: FaceOptions,
  problems: Problems,
): Promise<Pick<Book, 'cover' | 'openers' | 'back'>> {
  async function draw(template: Located | undefined, share = 1, more = {}): Promise<Drawing | undefined> {
    if (!template) return undefined;
    const size = { ...style.page, height: Math.round(style.page.height * share) };
    const request = { source: template, size, texts: { title, subtitle, ...more } };
    return (await renderLooseFace(game, assets, request, options, problems))?.drawing;
  }

  const cover = await draw(source.cover);
  if (source.opener && PICTURE_FILE.test(source.opener.value)) {
    problems.error('book-page-invalid', source.opener.span, 'a picture alone would leave the chapters without titles', {
      hint: 'make `opener` a template that has `{{chapter}}`, with this picture as its background',
    });
  }
  const openers = new Map<string, Drawing>();
  const { height } = design.theme.page;
  const share = clamp((design.root.child('div.opener').length('height', height) ?? 0) / height, LOWEST_OPENER, 1);
  for (const [chapter, number] of source.opener ? design.number(blocks) : []) {
    if (chapter.kind !== 'heading' || chapter.anchor === undefined) continue;
    const drawing = await draw(source.opener, share, { chapter: wordsOf(chapter.content), number: String(number) });
    if (drawing) openers.set(chapter.anchor, drawing);
  }
  return { ...(cover && { cover: { kind: 'drawn', drawing: cover } }), openers, back: await draw(source.back) };
}
