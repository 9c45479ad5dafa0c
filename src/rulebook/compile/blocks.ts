import type { Span } from '../../diagnostics/diagnostic.ts';
import type { Problems } from '../../diagnostics/problems.ts';
import type { Block, Inline } from '../../markup/tree.ts';
import { type BookBlock, plain, wordsOf } from '../book.ts';
import { runDirective } from '../directives/index.ts';
import type { Context } from './context.ts';
import { compileText } from './text.ts';

/** Headings inside boxes and entries give way to a heading of the same words in the main text. */
const NESTED_RANK = 10;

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
      const content = compileText(block.content, context);
      const rank = block.level + (context.isNested ? NESTED_RANK : 0);
      const anchor = context.targets.heading(wordsOf(content), rank, span);
      return [{ kind: 'heading', level: block.level, content, anchor, span }];
    }
    case 'paragraph': {
      warnOfSlips(block.content, span, context.problems);
      const content = compileText(block.content, context);
      return wordsOf(content).trim() === '' ? [] : [{ kind: 'paragraph', content, span }];
    }
    case 'list':
      return [{ ...block, items: block.items.map((item) => compileBlocks(item, nested)) }];
    case 'quote':
      return [{ kind: 'box', tone: 'quote', blocks: compileBlocks(block.blocks, nested), span }];
    case 'table': {
      const [header = [], ...rows] = block.rows.map((row) => row.map((cell) => compileText(cell, context)));
      return [{ kind: 'table', header, align: block.align, rows: rows.map((cells) => ({ cells })), span }];
    }
    case 'image':
      return compileImage(block, context);
    case 'directive':
      return runDirective(block, context).map((made) => ({ span, ...made }));
    case 'code':
      return context.allowance.spendOnText(block.text, context.problems) ? [block] : [];
    default:
      return [block];
  }
}

function compileImage({ path, caption, span }: Extract<Block, { kind: 'image' }>, context: Context): BookBlock[] {
  const { game, art, problems } = context;
  const file = game.files.resolve(path, span, problems);
  const drawing = file === undefined ? undefined : art?.assets.picture(file, span, problems);
  if (!drawing) return [];
  const picture = { drawing, description: caption };
  return [{ kind: 'figure', picture, caption: caption === '' ? undefined : plain(caption), span }];
}

const TEMPLATE_VALUE = /\{\{ ?(?:game\.)?([\p{L}_][\p{L}\p{N}_.]{0,60}) ?\}\}/u;
const UNSPACED_HEADING = /^(#{1,6})(\p{L}[^\n]{0,40})/u;

/** Warns of text that is valid Markdown, but was surely meant as something else. */
export function warnOfSlips(paragraph: readonly Inline[], span: Span, problems: Problems): void {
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
