/** CommonMark and GitHub's additions, taught to leave our own marks whole. */

import type { Root } from 'mdast';
import { fromMarkdown, type Options } from 'mdast-util-from-markdown';
import { gfmAutolinkLiteralFromMarkdown } from 'mdast-util-gfm-autolink-literal';
import { gfmFootnoteFromMarkdown } from 'mdast-util-gfm-footnote';
import { gfmStrikethroughFromMarkdown } from 'mdast-util-gfm-strikethrough';
import { gfmTableFromMarkdown } from 'mdast-util-gfm-table';
import { gfmTaskListItemFromMarkdown } from 'mdast-util-gfm-task-list-item';
import { cjkFriendlyExtension } from 'micromark-extension-cjk-friendly';
import { gfmStrikethroughCjkFriendly } from 'micromark-extension-cjk-friendly-gfm-strikethrough';
import { gfmAutolinkLiteral } from 'micromark-extension-gfm-autolink-literal';
import { gfmFootnote } from 'micromark-extension-gfm-footnote';
import { gfmTable } from 'micromark-extension-gfm-table';
import { gfmTaskListItem } from 'micromark-extension-gfm-task-list-item';
import { NOWHERE } from '../diagnostics/diagnostic.ts';
import { endOfTag } from './html.ts';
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
const FOOTNOTE_CALL = /\[\^[^\s[\]]{1,100}\](?!\(\S*\))/y;
/** Straight after a picture, or at the end of a line. Other braces are an icon, ruby or text. */
const BRACES =
  /(?<=[)\]] ?)\{:? *(?:\.\p{L}|span\b|[\p{L}-]+ *=|(?:width|height|float) *:)[^{}\r\n]{0,300}\}|(?<=\s)\{:? *(?:[.#][\p{L}_]|span\b)[^{}\r\n]{0,300}\}(?=[ \t#]*$)/muy;
/** GitHub would take the Japanese after an address for a part of it. */
const ADDRESS_IN_UNSPACED = /https?:\/\/[!#-;=?-Z_a-z~]{1,500}(?=[\u3000-\u30ff\uff01-\uff60])/y;

/**
 * Raw HTML is switched off. That frees mdast's `html` node to carry each mark, tag and footnote's call, each end of
 * styled words, options in braces and each directive line, to be read from the text by its position.
 */
export function readMarkdown(text: string): Root {
  const brackets = styledBrackets(text);
  const closers = new Set(brackets.values());
  const endOf = (pattern: RegExp, at: number): number | undefined => {
    pattern.lastIndex = at;
    return pattern.test(text) ? pattern.lastIndex : undefined;
  };
  const endOfMark = (at: number): number | undefined => {
    if (closers.has(at)) return at + 1 + (styleAt(text, at + 1)?.length ?? 0);
    const end = endOf(BRACES, at) ?? endOf(FOOTNOTE_CALL, at) ?? markAt(text, at, () => NOWHERE)?.end;
    return end ?? (brackets.has(at) ? at + 1 : undefined);
  };
  const mark = verbatim('htmlText', 'htmlTextData', endOfMark);
  const tag = verbatim('htmlText', 'htmlTextData', (at) => endOfTag(text, at));
  const address = verbatim('htmlText', 'htmlTextData', (at) => endOf(ADDRESS_IN_UNSPACED, at));
  // In `Win![^1]` and `Go![[Intern]]` no picture starts.
  const plainBang = verbatim(undefined, 'data', (at) => {
    const end = text[at + 1] === '[' ? endOfMark(at + 1) : undefined;
    return end !== undefined && text[end] !== '(' ? at + 1 : undefined;
  });
  const plainStar = verbatim(undefined, 'data', (at) => (isPlainStar(text, at) ? at + 1 : undefined));
  const directive = verbatim('htmlFlow', 'htmlFlowData', (at) => endOf(DIRECTIVE_LINE, at));
  const ours: Extension = {
    disable: { null: ['htmlFlow', 'htmlText', 'codeIndented'] },
    flow: { [codeOf(':')]: directive },
    text: {
      [codeOf('{')]: mark,
      [codeOf('[')]: mark,
      [codeOf(']')]: mark,
      [codeOf('*')]: plainStar,
      [codeOf('<')]: tag,
      [codeOf('!')]: plainBang,
      [codeOf('h')]: { ...address, previous: (code) => !/\w/.test(String.fromCharCode(code ?? 0)) },
    },
  };
  const masked = text.replace(HOLDS_BARS, (whole, at: number) =>
    whole[0] === '{' && !rubyAt(text, at, () => NOWHERE) ? whole : whole.replaceAll('|', HIDDEN_BAR),
  );
  return fromMarkdown(masked, {
    extensions: [
      gfmTable(),
      gfmTaskListItem(),
      gfmAutolinkLiteral(),
      // A call may lie in another piece than its note, so we find the calls ourselves.
      { document: gfmFootnote().document },
      // One tilde is a range, as in `2~4`.
      gfmStrikethroughCjkFriendly({ singleTilde: false }),
      // By CommonMark alone, stars beside a bracket need a space, which Chinese and Japanese do not have.
      cjkFriendlyExtension(),
      ours,
    ],
    mdastExtensions: [
      gfmTableFromMarkdown(),
      gfmTaskListItemFromMarkdown(),
      // Its second search for addresses makes nodes that have no position.
      { ...gfmAutolinkLiteralFromMarkdown(), transforms: [] },
      gfmFootnoteFromMarkdown(),
      gfmStrikethroughFromMarkdown(),
    ],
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
