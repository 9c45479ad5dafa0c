import type { Assets } from '../../../assets/assets.ts';
import type { Located } from '../../../diagnostics/diagnostic.ts';
import type { Problems } from '../../../diagnostics/problems.ts';
import { withTrueMinus } from '../../../formula/format.ts';
import type { Game } from '../../../game/game.ts';
import { resolveText } from '../../../game/text.ts';
import type { OwnWords, PhraseValues } from '../../../language/own-words.ts';
import type { PhraseKey } from '../../../language/phrases/index.ts';
import { plainText } from '../../../markup/plain.ts';
import { readRuby } from '../../../markup/ruby.ts';
import { readStyle } from '../../../markup/styles.ts';
import type { ColumnAlignment, Inline } from '../../../markup/tree.ts';
import { type BookBlock, type BookText, bold, DEFAULT_STYLE, partedBy, plain } from '../../../rulebook/book.ts';

/** Brings the designer's words into the guide. */
export interface Wording {
  readonly words: OwnWords;
  /** One of cutsheet's own phrases, with its bold and code. */
  phrase(key: PhraseKey, values?: PhraseValues): BookText;
  /** Sentences, one after another. */
  sentences(...texts: readonly BookText[]): BookText;
  /** A name, with `?` for each character that no font has: a file's name must not be able to fail a build. */
  safe(text: string): string;
  /** A note or a credit, with its markup applied. */
  rich(text: Located): BookText;
}

export function wordingFor(game: Game, assets: Assets, problems: Problems): Wording {
  const safe = (text: string): string =>
    assets.fonts
      .runs(text.replace(/\s+/g, ' '), { family: DEFAULT_STYLE.fonts.body })
      .map((run) => (run.face ? run.text : '?'.repeat([...run.text].length)))
      .join('');
  const converted = (inlines: readonly Inline[]): BookText =>
    inlines.flatMap((inline): BookText => {
      if (inline.kind === 'styled') {
        const [color, children] = [readStyle(inline.style, problems)?.color, converted(inline.children)];
        return color ? [{ kind: 'colored', color, children }] : children;
      }
      if (inline.kind === 'ruby') {
        return (readRuby(inline, problems) ?? []).map(([base, reading]) => ({
          kind: 'ruby',
          base: safe(base),
          reading: safe(reading),
        }));
      }
      if ('children' in inline) return [{ ...inline, children: converted(inline.children) }];
      if (inline.kind === 'text' && inline.isFigures) return plain(withTrueMinus(inline.text));
      if ('text' in inline) return [{ ...inline, text: safe(inline.text) }];
      if (inline.kind === 'break') return [inline];
      if (inline.kind !== 'icon') return plain(safe(plainText([inline])));
      const drawing = assets.icon(inline.name, inline.span, problems);
      return drawing ? [{ kind: 'icon', name: inline.name, drawing }] : [];
    });
  const { words } = game;
  const phrase: Wording['phrase'] = (key, values) =>
    words.parts(key, values).flatMap(({ text, look }): BookText => {
      if (look === 'code') return [{ kind: 'code', text }];
      return look === 'bold' ? bold(text) : plain(text);
    });
  const sentences: Wording['sentences'] = (...texts) =>
    partedBy(
      plain(words.gap),
      texts.filter(({ length }) => length > 0),
    );
  return {
    words,
    phrase,
    sentences,
    safe,
    rich: ({ value, span }) => converted(resolveText(game, value, span, undefined, problems)),
  };
}

export function heading(text: string): BookBlock {
  return { kind: 'heading', level: 2, content: plain(text) };
}

export function paragraph(text: string): BookBlock {
  return { kind: 'paragraph', content: plain(text) };
}

export function smallPrint(content: BookText): BookBlock {
  return { kind: 'paragraph', content, isSmall: true };
}

/** An item of a list, led by a few bold words. */
export function step(lead: string, text: string | BookText): BookText {
  return [...bold(`${lead}:`), ...plain(' '), ...(typeof text === 'string' ? plain(text) : text)];
}

export function list(items: readonly BookText[], start?: number): BookBlock {
  return { kind: 'list', start, items: items.map((content) => [{ kind: 'paragraph', content }]) };
}

export function header({ words }: Wording, ...keys: readonly PhraseKey[]): string[] {
  return keys.map((key) => words.say(key));
}

/** A column that is `left` starts where the language's lines do. */
export function table(
  header: readonly string[],
  rows: readonly BookText[][],
  align?: readonly ColumnAlignment[],
): BookBlock {
  return {
    kind: 'table',
    header: header.map(plain),
    align: align?.map((side) => (side === 'left' ? undefined : side)),
    rows: rows.map((cells) => ({ cells })),
  };
}
