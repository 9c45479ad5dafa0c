import { describeCharacter } from '../../diagnostics/character.ts';
import type { Problems } from '../../diagnostics/problems.ts';
import { joined } from '../../diagnostics/wording.ts';
import type { FontFace, Fonts } from '../../fonts/fonts.ts';
import type { Words } from '../html/element.ts';
import { nameOfOrigin, spanOfOrigin } from '../template/output.ts';
import { anonymous, type Draft, isDraft, laysOutItems } from './draft.ts';

const MOST_NAMED = 5;
const PRINTABLE_ASCII = /^[\n -~]*$/;
const ALL_ASCII = String.fromCharCode(...Array.from({ length: 95 }, (_, index) => 32 + index));

export function reportMissingGlyphs(
  runs: ReturnType<Fonts['runs']>,
  { span, origin }: Omit<Words, 'text'>,
  problems: Problems,
): void {
  const missing = [...new Set(runs.flatMap(({ text, face }) => (face ? [] : [...text.replace(/\p{DI}/gu, '')])))];
  if (missing.length === 0) return;
  const names = missing.slice(0, MOST_NAMED).map(describeCharacter);
  if (missing.length > MOST_NAMED) names.push(`${missing.length - MOST_NAMED} more`);
  const where = origin ? ` in \`${nameOfOrigin(origin)}\` of \`${origin.row.name}\`` : '';
  const isEmoji = /\p{Extended_Pictographic}/u.test(missing.join(''));
  problems.error('glyph-missing', origin ? spanOfOrigin(origin) : span, `no font has ${joined(names, 'or')}${where}`, {
    hint: isEmoji
      ? 'use an icon in its place, such as `{game-icons:two-coins}`'
      : 'list a font that has it under `fonts:` in game.yaml, or remove it',
  });
}

function transformed(text: string, transform: string): string {
  if (transform === 'uppercase') return text.toUpperCase();
  if (transform === 'lowercase') return text.toLowerCase();
  return transform === 'capitalize'
    ? text.replace(/(?<![\p{L}\p{M}\d'’])\p{L}/gu, (letter) => letter.toUpperCase())
    : text;
}

/** A text as it will print. Each stretch that needs a fallback font gets an element of its own. */
export function setWords(words: Words, parent: Draft, fonts: Fonts, problems: Problems): (Draft | Words)[] {
  const { inherited } = parent;
  const spaced = inherited.whiteSpace.startsWith('pre')
    ? words.text.replaceAll('\t', '    ')
    : words.text.replace(/[ \t\n]{2,}|[\t\n]/g, ' ');
  const text = transformed(spaced, inherited.textTransform);
  if (text === ' ') return [{ ...words, text }];
  const primary = fonts.pick(inherited);
  if (PRINTABLE_ASCII.test(text) && primary.has(ALL_ASCII)) return [{ ...words, text }];
  return text
    .normalize('NFC')
    .replaceAll('\u00ad', '')
    .split(/(\n)/)
    .flatMap((line) => {
      if (line === '\n') return { ...words, text: line };
      const runs = fonts.runs(line, inherited);
      reportMissingGlyphs(runs, words, problems);
      return runs.map((run) =>
        inFace({ ...words, text: run.text }, run.face === primary ? undefined : run.face, parent),
      );
    });
}

function inFace(words: Words, face: FontFace | undefined, parent: Draft): Draft | Words {
  return face ? { ...anonymous(parent, 'inline', [words]), face, isMarkup: true } : words;
}

function isBlank(node: Draft | Words | undefined): boolean {
  return node !== undefined && !isDraft(node) && node.text === ' ';
}

function flows(node: Draft | Words | undefined): boolean {
  return node !== undefined && (!isDraft(node) || String(node.style.display).startsWith('inline'));
}

/** Drops the white space that only indents the template, and keeps a field's text together in a flex or grid box. */
export function tidyChildren(parent: Draft): void {
  const children = parent.children.filter((child, index, all) => !(isBlank(child) && isBlank(all[index - 1])));
  if (!laysOutItems(parent)) {
    const isKept = (child: Draft | Words, index: number): boolean =>
      !isBlank(child) || (flows(children[index - 1]) && flows(children[index + 1]));
    parent.children = parent.isInline ? children : children.filter(isKept);
    return;
  }
  parent.children = [];
  let run: Draft['children'] = [];
  const endRun = (): void => {
    if (run.some(isDraft)) parent.children.push(anonymous(parent, 'block', run));
    else if (!run.every(isBlank)) parent.children.push(...run);
    run = [];
  };
  for (const child of children) {
    if (isDraft(child) && !child.isMarkup && child.tag !== 'br') {
      endRun();
      parent.children.push(child);
    } else run.push(child);
  }
  endRun();
}
