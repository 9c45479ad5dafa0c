import type { Block } from '../../markup/tree.ts';
import { type BookBlock, plain, wordsOf } from '../book.ts';
import { runDirective } from '../directives/index.ts';
import type { Context } from './context.ts';
import { warnOfSlips } from './slips.ts';
import { compileText } from './text.ts';

/** Headings inside boxes and entries give way to a heading of the same words in the main text. */
const NESTED_RANK = 10;

export function compileBlocks(blocks: readonly Block[], context: Context): BookBlock[] {
  return blocks.flatMap((block) =>
    context.budget.spend(1, block.span, context.problems) ? compileBlock(block, context) : [],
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
      return context.budget.spendOnText(block.text, context.problems) ? [block] : [];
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
