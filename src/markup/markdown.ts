/** CommonMark and tables, taught to leave our own marks whole. */
import type { Root } from 'mdast';
import { fromMarkdown, type Options } from 'mdast-util-from-markdown';
import { gfmTableFromMarkdown } from 'mdast-util-gfm-table';
import { cjkFriendlyExtension } from 'micromark-extension-cjk-friendly';
import { gfmTable } from 'micromark-extension-gfm-table';
import { markAt } from './marks.ts';
import { rubyAt } from './ruby.ts';
import { isPlainStar } from './stars.ts';
import { styleAt, styledBrackets } from './styles.ts';

type Extension = NonNullable<Options['extensions']>[number];
type Construct = Exclude<NonNullable<Extension['text']>[string], undefined | unknown[]>;
type State = ReturnType<Construct['tokenize']>;

/** A character that Unicode reserves for a program's own use. It hides a `|` from the table parser. */
const HIDDEN_BAR = '\uFDD0';
const HOLDS_BARS = /\[\[[^[\]\n]{1,300}\]\]|`=[^`\n]*`|\{[^{}[\]`\n]{1,300}\}/g;
const DIRECTIVE_LINE = /(?::::|::\p{L})[^\r\n]*/uy;
const NOWHERE = { file: '', line: 1, column: 1 };

/**
 * Raw HTML is switched off, so it stays text. That frees mdast's `html` node to carry each mark, each end of
 * styled words and each directive line, to be read from the text by its position.
 */
export function readMarkdown(text: string): Root {
  const brackets = styledBrackets(text);
  const closers = new Set(brackets.values());
  const mark = verbatim('htmlText', 'htmlTextData', (at) => {
    if (closers.has(at)) return at + 1 + (styleAt(text, at + 1)?.length ?? 0);
    return markAt(text, at, () => NOWHERE)?.end ?? (brackets.has(at) ? at + 1 : undefined);
  });
  const plainStar = verbatim(undefined, 'data', (at) => (isPlainStar(text, at) ? at + 1 : undefined));
  const directive = verbatim('htmlFlow', 'htmlFlowData', (at) => {
    DIRECTIVE_LINE.lastIndex = at;
    return DIRECTIVE_LINE.test(text) ? DIRECTIVE_LINE.lastIndex : undefined;
  });
  const ours: Extension = {
    disable: { null: ['htmlFlow', 'htmlText', 'codeIndented'] },
    flow: { [codeOf(':')]: directive },
    text: { [codeOf('{')]: mark, [codeOf('[')]: mark, [codeOf(']')]: mark, [codeOf('*')]: plainStar },
  };
  const masked = text.replace(HOLDS_BARS, (whole, at: number) =>
    whole[0] === '{' && !rubyAt(text, at, () => NOWHERE) ? whole : whole.replaceAll('|', HIDDEN_BAR),
  );
  // By CommonMark alone, stars beside a bracket need a space, which Chinese and Japanese do not have.
  return fromMarkdown(masked, {
    extensions: [gfmTable(), cjkFriendlyExtension(), ours],
    mdastExtensions: [gfmTableFromMarkdown()],
  });
}

/** For any text taken from the tree. */
export function unmasked(text: string): string {
  return text.replaceAll(HIDDEN_BAR, '|');
}

function codeOf(character: string): number {
  return character.charCodeAt(0);
}

/** Takes the text from an offset up to `endOf` that offset, as it is. */
function verbatim(
  whole: 'htmlText' | 'htmlFlow' | undefined,
  part: 'htmlTextData' | 'htmlFlowData' | 'data',
  endOf: (offset: number) => number | undefined,
): Construct {
  return {
    tokenize(effects, ok, nok) {
      let end = 0;
      const isDone = (): boolean => this.now().offset >= end;
      const start: State = (code) => {
        end = endOf(this.now().offset) ?? 0;
        if (isDone()) return nok(code);
        if (whole) effects.enter(whole);
        return between(code);
      };
      const between: State = (code) => {
        if (isDone()) {
          if (whole) effects.exit(whole);
          return ok(code);
        }
        if (code === null) return nok(code);
        const isBreak = isLineEnding(code);
        effects.enter(isBreak ? 'lineEnding' : part);
        effects.consume(code);
        if (isBreak) effects.exit('lineEnding');
        return isBreak ? between : inside;
      };
      const inside: State = (code) => {
        if (code === null || isLineEnding(code) || (isDone() && code !== TAB_FILL)) {
          effects.exit(part);
          return between(code);
        }
        effects.consume(code);
        return inside;
      };
      return start;
    },
  };
}

/** micromark's code for the columns that a tab fills. Its codes for line endings are below that of a tab. */
const TAB_FILL = -1;
const TAB = -2;

function isLineEnding(code: number): boolean {
  return code < TAB;
}
