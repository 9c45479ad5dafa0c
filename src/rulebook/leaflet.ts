import type { Assets } from '../assets/assets.ts';
import { Problems } from '../diagnostics/problems.ts';
import type { Piece } from '../face/face.ts';
import type { Game, RulebookSource } from '../game/game.ts';
import { parseDocument } from '../markup/document.ts';
import type { Block, Directive } from '../markup/tree.ts';
import { type Book, DEFAULT_STYLE } from './book.ts';
import { startContext } from './compile/book.ts';
import { editionOf, styleOf } from './compile/style.ts';
import { readDesign } from './design/design.ts';
import { cardEntries } from './directives/cards.ts';

interface LeafletRequest {
  readonly title: string;
  readonly subtitle?: string;
  readonly pieces: readonly Piece[];
}

/** A card reference of just these pieces, worded and styled like the game's own, where it has one. */
export async function resolveLeaflet(
  game: Game,
  { title, subtitle, pieces }: LeafletRequest,
  assets: Assets,
  problems: Problems,
): Promise<Book> {
  const model = referenceFor(game, pieces[0]?.component.key);
  const source = model?.source ?? game.rulebooks[0];
  const style = source
    ? styleOf(game, source, assets.fonts, problems)
    : { ...DEFAULT_STYLE, language: game.language, words: game.words };
  const design = readDesign(game, source, style, assets, problems);
  const byRow = new Map(pieces.map((piece) => [piece.row, piece]));

  /** Absent where the rulebook's wording does not suit these pieces. */
  function entries(directive: Directive | undefined, found: Problems): Pick<Book, 'blocks' | 'footnotes'> | undefined {
    const context = startContext(
      game,
      style,
      { assets, pieceOf: (_, row) => byRow.get(row), designOf: () => design },
      found,
    );
    const blocks = cardEntries([...byRow.keys()], directive, game.span, context);
    for (const note of directive ? (model?.notes ?? []) : []) context.footnotes.write(note, context);
    const footnotes = context.footnotes.settle();
    if (directive && found.hasErrors) return undefined;
    // References to the rulebook's headings have no target here, and stay as words.
    context.targets.settle(game);
    for (const step of context.lastSteps) step({ blocks, footnotes });
    return { blocks, footnotes };
  }
  const worded = model && entries(model.directive, new Problems());
  return {
    title,
    subtitle,
    footer: editionOf(game),
    style,
    design,
    blocks: [],
    ...(worded ?? entries(undefined, problems)),
  };
}

/** The first `::cards` over this component that words its entries, else the first that is no gallery. */
function referenceFor(
  game: Game,
  key: string | undefined,
): { source: RulebookSource; directive: Directive; notes: Extract<Block, { kind: 'footnote' }>[] } | undefined {
  const unheard = new Problems();
  const found = game.rulebooks.flatMap((source) => {
    const text = game.files.text(source.source.value, source.source.span, unheard) ?? '';
    const blocks = parseDocument(text, source.source.value, unheard);
    const notes = blocks.filter((block) => block.kind === 'footnote');
    return directivesIn(blocks)
      .filter(
        ({ name, label }) => name === 'cards' && (label?.value.split(/[^\p{L}\p{N}_]+/u).includes(key ?? '') ?? true),
      )
      .filter(({ options }) => options.every((option) => option.key.value !== 'gallery'))
      .map((directive) => ({ source, directive, notes }));
  });
  return found.find(({ directive }) => directive.body) ?? found[0];
}

function directivesIn(blocks: readonly Block[]): Directive[] {
  return blocks.flatMap((block) =>
    block.kind === 'directive' ? [block, ...directivesIn(block.body?.blocks ?? [])] : [],
  );
}
