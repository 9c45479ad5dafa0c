import type { Assets } from '../../assets/assets.ts';
import { Problems } from '../../diagnostics/problems.ts';
import type { Component, Game, Row, RulebookSource } from '../../game/game.ts';
import { parseDocument } from '../../markup/document.ts';
import type { Block } from '../../markup/tree.ts';
import { allBlocks, type Book, type BookBlock, type BookStyle, contentsOf, mainBlocks, wordsOf } from '../book.ts';
import type { BookDesign } from '../design/design.ts';
import { forPictures, themeOf } from '../theme.ts';
import { compileBlocks } from './blocks.ts';
import { Allowance, type BookArt, type Context } from './context.ts';
import { Footnotes } from './footnotes.ts';
import { editionOf, styleOf } from './style.ts';
import { Targets } from './targets.ts';
import { compileText } from './text.ts';
import { translatedPhrase } from './translated.ts';

/** What pictures are drawn from. */
export interface Materials {
  readonly assets: Assets;
  readonly pieceOf: BookArt['pieceOf'];
  designOf(style: BookStyle): BookDesign;
}

export function startContext(
  game: Game,
  style: BookStyle,
  materials: Materials | undefined,
  problems: Problems,
): Context {
  const design = materials?.designOf(style);
  const theme = forPictures(design?.theme ?? themeOf(style));
  const art = materials && design && { ...materials, fonts: materials.assets.fonts, theme, design };
  const [targets, allowance] = [new Targets(), new Allowance()];
  return {
    game,
    problems,
    theme,
    targets,
    footnotes: new Footnotes(),
    lastSteps: [],
    pictured: new Map(),
    allowance,
    art,
    scope: game.scope,
    isNested: false,
    compile: compileBlocks,
  };
}

/** The book but for its cover. Without `materials` it has no pictures, and serves only to find problems. */
export function compileBook(
  game: Game,
  source: RulebookSource,
  materials: Materials | undefined,
  problems: Problems,
  pictured = new Map<Row, Component>(),
): Book | undefined {
  const style = styleOf(game, source, materials?.assets.fonts, problems);
  const file = source.source.value;
  const sourceText = game.files.text(file, source.source.span, problems);
  if (sourceText === undefined) return undefined;
  const context = { ...startContext(game, style, materials, problems), pictured };
  const parsed = parseDocument(sourceText, file, problems);
  const opening = titleHeading(parsed);
  const typedTitle = opening && wordsOf(compileText(translatedPhrase(opening.content, opening.span, context), context));
  const blocks = withChaptersAtLevelOne(
    withSummariesTitled(compileBlocks(parsed.slice(opening ? 1 : 0), context), game),
  );
  chargeForContents(blocks, context);
  const footnotes = context.footnotes.settle();
  if (context.allowance.isSpent) return undefined;
  context.footnotes.warnOfUncalled();
  context.targets.settle(game);
  for (const step of context.lastSteps) if (!context.allowance.isSpent) step({ blocks, footnotes });
  if (context.allowance.isSpent) return undefined;
  return {
    title: source.title ?? typedTitle ?? game.name,
    subtitle: source.subtitle ?? game.tagline,
    footer: editionOf(game),
    author: game.designer,
    style,
    blocks,
    footnotes,
    span: { file, line: 1, column: 1 },
    sourceText,
  };
}

/** Finds every problem in a book that needs no font or face: directives, formulas, examples and references. */
export function checkBook(game: Game, source: RulebookSource, problems: Problems): void {
  compileBook(game, source, undefined, problems);
}

/** The rows whose faces a book shows. Faces take time to draw and reading cannot wait, so this is asked first. */
export function rowsPicturedIn(game: Game, source: RulebookSource): Map<Row, Component> {
  const pictured = new Map<Row, Component>();
  compileBook(game, source, undefined, new Problems(), pictured);
  return pictured;
}

/** How long the contents are is known only once every heading has been read. */
function chargeForContents(blocks: readonly BookBlock[], { allowance, problems }: Context): void {
  const lines = contentsOf({ blocks }).length;
  for (const { kind, span } of allBlocks(blocks)) if (kind === 'contents') allowance.spend(lines, span, problems);
}

/** A file that opens with its only `#` heading has used that heading as its title. */
function titleHeading(blocks: readonly Block[]): Extract<Block, { kind: 'heading' }> | undefined {
  const hasChapter = (block: Block): boolean =>
    block.kind === 'directive' && ['each', 'if', 'columns', 'block'].includes(block.name)
      ? (block.body?.blocks.some(hasChapter) ?? false)
      : block.kind === 'heading' && block.level === 1;
  const [first, ...rest] = blocks;
  return first?.kind === 'heading' && first.level === 1 && !rest.some(hasChapter) ? first : undefined;
}

function withChaptersAtLevelOne(blocks: readonly BookBlock[]): BookBlock[] {
  const top = mainBlocks(blocks).reduce(
    (least, block) => (block.kind === 'heading' ? Math.min(least, block.level) : least),
    6,
  );
  const raised = (block: BookBlock): BookBlock => {
    if (block.kind === 'columns' || block.kind === 'group') return { ...block, blocks: block.blocks.map(raised) };
    return block.kind === 'heading' ? { ...block, level: block.level - top + 1 } : block;
  };
  return blocks.map(raised);
}

/** A heading just above a summary would be left alone on the page before, so it becomes the summary's title. */
function withSummariesTitled(blocks: readonly BookBlock[], { words }: Game): BookBlock[] {
  return blocks.flatMap((block, index): BookBlock[] => {
    const [previous, next] = [blocks[index - 1], blocks[index + 1]];
    if (block.kind === 'heading' && next?.kind === 'summary') return [];
    if (block.kind !== 'summary' || previous?.kind !== 'heading') return [block];
    const own: BookBlock = { kind: 'heading', level: 2, content: block.title, anchor: block.anchor, span: block.span };
    const isSame = [wordsOf(previous.content), words.say('summary')].includes(wordsOf(block.title));
    const inside = isSame ? block.blocks : [own, ...block.blocks];
    return [{ ...block, title: previous.content, anchor: previous.anchor, blocks: inside }];
  });
}
