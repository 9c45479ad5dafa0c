import type { Span } from '../../diagnostics/diagnostic.ts';
import type { Problems } from '../../diagnostics/problems.ts';
import { printedPassage } from '../../game/translation/printed.ts';
import type { Block, Inline } from '../../markup/tree.ts';
import { allInlines, type BookBlock, type BookText, wordsOf } from '../book.ts';
import { runDirective } from '../directives/index.ts';
import type { Context } from './context.ts';
import { compileFigure } from './images.ts';
import { optionsIn, placingOf } from './options.ts';
import { NESTED_RANK } from './targets.ts';
import { compileText } from './text.ts';
import { sourceWords, translatedPhrase } from './translated.ts';

export function compileBlocks(blocks: readonly Block[], context: Context): BookBlock[] {
  return blocks.flatMap((block) =>
    context.allowance.spend(1, block.span, context.problems) ? compileBlock(block, context) : [],
  );
}

function compileBlock(block: Block, context: Context): BookBlock[] {
  const { span } = block;
  const nested = { ...context, isNested: true };
  switch (block.kind) {
    case 'heading': {
      const content = compileText(translatedPhrase(block.content, span, context), context);
      const called = context.game.translation && sourceWords(block.content, context);
      const rank = block.level + (context.isNested ? NESTED_RANK : 0);
      const anchor = context.targets.heading(wordsOf(content), rank, span, block.braces?.id, called);
      return [{ kind: 'heading', level: block.level, content, anchor, span, ...placing(block, context) }];
    }
    case 'paragraph': {
      warnOfSlips(block.content, span, context.problems);
      const content = compilePhrase(translatedPhrase(block.content, span, context), 'paragraph', context);
      const isEmpty =
        wordsOf(content).trim() === '' &&
        ![...allInlines(content)].some(({ kind }) => kind === 'picture' || kind === 'footnote');
      const placed = placing(block, context);
      return isEmpty ? [] : [{ kind: 'paragraph', content, span, ...placed }];
    }
    case 'list':
      return [{ ...block, items: block.items.map((item) => compileBlocks(item, nested)) }];
    case 'quote':
      return [{ kind: 'box', tone: 'quote', blocks: compileBlocks(block.blocks, nested), span }];
    case 'table': {
      const [header = [], ...rows] = block.rows.map((row) =>
        row.map((cell) => compilePhrase(translatedPhrase(cell, span, context), 'cell', context)),
      );
      return [{ kind: 'table', header, align: block.align, rows: rows.map((cells) => ({ cells })), span }];
    }
    case 'image':
      return compileFigure(block, context);
    case 'footnote':
      context.footnotes.write(block, context);
      return [];
    case 'directive':
      return runDirective(block, context).map((made) => ({ span, ...made }));
    case 'code':
      return context.allowance.spendOnText(block.text, context.problems)
        ? [{ ...block, text: printedPassage(context.game, { value: block.text, span }, context.problems).value }]
        : [];
    default:
      return [block];
  }
}

function placing(
  { braces, kind, span }: Extract<Block, { kind: 'heading' | 'paragraph' }>,
  context: Context,
): Partial<Pick<BookBlock, 'classes' | 'spansColumns'>> {
  return braces ? placingOf(braces, optionsIn(braces, ['span'], `a ${kind}`, span, context)) : {};
}

/** The text of a cell or a paragraph, where pictures with no words beside them are larger than a letter. */
function compilePhrase(inlines: readonly Inline[], holder: Context['wordless'], context: Context): BookText {
  return compileText(inlines, hasWords(inlines) ? context : { ...context, wordless: holder });
}

function hasWords(inlines: readonly Inline[]): boolean {
  const breakAt = inlines.findIndex(({ kind }) => kind === 'break');
  // A name may stand below a picture.
  return inlines.slice(0, breakAt > 0 ? breakAt : undefined).some((inline) => {
    if ('children' in inline) return hasWords(inline.children);
    return inline.kind === 'text' ? inline.text.trim() !== '' : inline.kind !== 'image';
  });
}

const TEMPLATE_VALUE = /\{\{ ?(?:game\.)?([\p{L}_][\p{L}\p{N}_.]{0,60}) ?\}\}/u;
const UNSPACED_HEADING = /^(#{1,6})(\p{L}[^\n]{0,40})/u;

/** Warns of text that is valid Markdown, but was surely meant as something else. */
function warnOfSlips(paragraph: readonly Inline[], span: Span, problems: Problems): void {
  const [first] = paragraph;
  const heading = first?.kind === 'text' && UNSPACED_HEADING.exec(first.text);
  if (heading) {
    problems.warning('book-markup-stray', span, 'this line is printed as typed, not as a heading', {
      hint: `put a space after the \`${heading[1]}\`, as in \`${heading[1]} ${heading[2]}\``,
    });
  }
  for (const inline of paragraph) {
    const value = inline.kind === 'text' && TEMPLATE_VALUE.exec(inline.text);
    if (!value) continue;
    const message = `\`${value[0]}\` is printed as typed: double braces work only in templates`;
    problems.warning('book-markup-stray', span, message, {
      hint: `for its value, write \`= ${value[1]}\` between backticks`,
    });
  }
}
