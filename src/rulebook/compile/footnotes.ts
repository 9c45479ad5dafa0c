import { describeSpan, type Span } from '../../diagnostics/diagnostic.ts';
import { addToGroup } from '../../diagnostics/group-by.ts';
import type { Block } from '../../markup/tree.ts';
import type { BookBlock, BookInline, Footnote } from '../book.ts';
import type { Context } from './context.ts';

type Definition = Extract<Block, { kind: 'footnote' }>;

interface Written {
  readonly block: Definition;
  /** A note in the body of `:::each` or `::cards` is written once for each row, and sees that row. */
  readonly context: Context;
  note?: Footnote;
}

interface Call {
  readonly inline: { kind: 'footnote'; note: Footnote; isRepeat?: boolean };
  readonly label: string;
  readonly span: Span;
  readonly context: Context;
}

/** A note may be written before or after its call, so they are matched once the whole book is read. */
export class Footnotes {
  readonly #written = new Map<string, Written[]>();
  readonly #calls: Call[] = [];

  write(block: Definition, context: Context): void {
    const last = this.#written.get(block.label)?.at(-1);
    if (last?.context.scope !== context.scope) addToGroup(this.#written, block.label, { block, context });
    else {
      context.problems.warning('footnote-unmatched', block.span, `\`[^${block.label}]\` already has a note`, {
        notes: [`the one at ${describeSpan(last.block.span)} is printed`],
        hint: 'give this one and its call another label',
      });
    }
  }

  call(label: string, span: Span, context: Context): BookInline {
    const inline: Call['inline'] = { kind: 'footnote', note: { number: 0, blocks: [] } };
    this.#calls.push({ inline, label, span, context });
    return inline;
  }

  /** The notes that are called, numbered in that order. A note's own calls join the end of the queue. */
  settle(): Footnote[] {
    const notes: Footnote[] = [];
    for (const { inline, label, span, context } of this.#calls) {
      const candidates = this.#written.get(label);
      const written = candidates?.find((each) => each.context.scope === context.scope) ?? candidates?.[0];
      if (!written) {
        context.problems.error('footnote-unmatched', span, `the note for \`[^${label}]\` is not in the book`, {
          hint: 'move it out of the `:::if` or `:::each` that leaves it out',
        });
        continue;
      }
      inline.isRepeat = written.note !== undefined;
      if (!written.note) {
        written.note = { number: notes.length + 1, blocks: blocksOf(written) };
        notes.push(written.note);
      }
      inline.note = written.note;
    }
    return notes;
  }

  warnOfUncalled(): void {
    for (const [label, [first, ...others]] of this.#written) {
      if (!first || [first, ...others].some(({ note }) => note)) continue;
      first.context.problems.warning(
        'footnote-unmatched',
        first.block.span,
        'nothing calls this note, so it is not printed',
        {
          hint: `write \`[^${label}]\` where it belongs, or remove it`,
        },
      );
    }
  }
}

function blocksOf({ block, context }: Written): BookBlock[] {
  return context.compile(block.blocks, { ...context, isNested: true });
}
