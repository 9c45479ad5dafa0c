import { collectionsOf } from '../../game/collections.ts';
import { totalCopies } from '../../game/count.ts';
import type { Collection } from '../../game/game.ts';
import type { OwnWords } from '../../language/own-words.ts';
import { type BookBlock, bold, plain, wordsOf } from '../book.ts';
import type { Context } from '../compile/context.ts';
import { markupText } from '../compile/text.ts';
import type { DirectiveKind } from './directive.ts';

export const rulings: DirectiveKind = {
  options: ['only'],
  run({ options }, context) {
    const only = options.choice('only', ['rulings', 'stand-ins']);
    return [
      ...(only === 'stand-ins' ? [] : rulingBlocks(context)),
      ...(only === 'rulings' ? [] : standInBlocks(!only, context)),
    ];
  },
};

function rulingBlocks(context: Context): BookBlock[] {
  return context.game.rulings.map((ruling) => {
    const title = bold(
      /[.?!:。？！：؟]$/.test(ruling.title) ? ruling.title : context.game.words.say('sentence', { text: ruling.title }),
    );
    const content = [
      ...title,
      ...plain(' '),
      ...markupText({ ...ruling.text, value: ruling.text.value.trimEnd() }, context),
    ];
    return {
      kind: 'paragraph',
      content,
      isSmall: true,
      anchor: context.targets.show(ruling, 'entry'),
      span: ruling.text.span,
    };
  });
}

function standInBlocks(hasTitle: boolean, { game }: Context): BookBlock[] {
  const { words } = game;
  const items = collectionsOf(game).flatMap((collection): BookBlock[][] => {
    const listed = standInsOf(collection, words);
    const content = [...bold(`${collection.name}:`), ...plain(` ${words.say('sentence', { text: listed })}`)];
    return listed ? [[{ kind: 'paragraph', content, span: collection.span }]] : [];
  });
  if (items.length === 0) return [];
  const blocks: BookBlock[] = [
    { kind: 'paragraph', content: plain(words.say('stand_ins_explained')) },
    { kind: 'list', items },
  ];
  return [{ kind: 'box', tone: 'note', title: hasTitle ? plain(words.say('stand_ins')) : undefined, blocks }];
}

/** Every name, unless all of a long list are stand-ins: then their number, counted as the components are. */
function standInsOf({ rows }: Collection, words: OwnWords): string {
  const standIns = rows.filter((row) => row.provenance === 'stand-in');
  const names = [...new Set(standIns.map((row) => row.name))];
  return standIns.length === rows.length && names.length > 6
    ? words.say('all_of', { n: totalCopies(rows) })
    : words.list(names);
}

export const credits: DirectiveKind = {
  options: [],
  run(_, context) {
    const { game } = context;
    const own = game.credits.map((line) => markupText(line, context));
    const isNamed = own.some((line) => wordsOf(line).includes(game.designer ?? ''));
    const version = game.version ? `, ${game.words.say('version', { version: game.version })}` : '';
    const byline = game.designer && !isNamed ? ` ${game.words.say('byline', { designer: game.designer })}` : '';
    const lines = [[...bold(game.name), ...plain(`${version}.${byline}`)], ...own];
    return lines.map((content, index) => ({
      kind: 'paragraph',
      content,
      isSmall: true,
      leadsOn: index < lines.length - 1,
      endsCredits: index === lines.length - 1,
    }));
  },
};

/** The blocks with these lines added to their credits. Which are due is known only once the cover is drawn too. */
export function withArtCredited(blocks: readonly BookBlock[], lines: readonly string[]): BookBlock[] {
  return blocks.flatMap((block): BookBlock[] => {
    if (block.kind === 'list') return [{ ...block, items: block.items.map((item) => withArtCredited(item, lines)) }];
    if ('blocks' in block) return [{ ...block, blocks: withArtCredited(block.blocks, lines) }];
    if (block.kind !== 'paragraph' || !block.endsCredits) return [block];
    return [block.content, ...lines.map(plain)].map((content, index) => ({
      ...block,
      content,
      leadsOn: index < lines.length,
    }));
  });
}
