/** From a workbook's bold and italic words to card text. */
import { Problems } from '../diagnostics/problems.ts';
import type { TextRun } from '../source/node.ts';
import { parseInline } from './inline.ts';
import type { Inline } from './tree.ts';

/** A character, or a whole icon, reference or live value, with the emphasis that the typed markup gives it. */
interface Atom extends TextRun {
  /** Where it stands in the typed text. */
  readonly offset: number;
  readonly isMark: boolean;
}

const STARS = [
  ['isBold', '**'],
  ['isItalic', '*'],
] as const;

/**
 * Markup that shows the runs as they are styled. What is typed in them keeps its meaning, be it markup or a plain star.
 * Emphasis that stars cannot spell, such as one italic digit within a number, is left out.
 */
export function markupOfRuns(runs: readonly TextRun[]): string {
  const typed = runs.map(({ text }) => text).join('');
  const runAt = runs.flatMap((run) => Array<TextRun>(run.text.length).fill(run));
  const atoms = atomsOf(typed);
  for (const keepsItalics of [true, false]) {
    const styled = atoms.map((atom) => {
      // A mark takes the style of its name, not of its bracket.
      const run = runAt[atom.offset + (atom.isMark ? atom.text.length >> 1 : 0)];
      const isItalic = atom.isItalic || (keepsItalics && run?.isItalic === true);
      return { ...atom, isBold: atom.isBold || run?.isBold === true, isItalic };
    });
    const markup = spelt(styled, typed);
    if (looksOf(atomsOf(markup)) === looksOf(styled)) return markup;
  }
  return typed;
}

function atomsOf(text: string): Atom[] {
  const atoms: Atom[] = [];
  let at = 0;
  function walk(inlines: readonly Inline[], isBold: boolean, isItalic: boolean): void {
    const add = (piece: string, isMark: boolean): void => {
      const offset = Math.max(at, text.indexOf(piece, at));
      atoms.push({ text: piece, offset, isMark, isBold, isItalic });
      at = offset + piece.length;
    };
    for (const inline of inlines) {
      if (inline.kind === 'styled') {
        add('[', true);
        walk(inline.children, isBold, isItalic);
        add(`]${inline.style.value}`, true);
      } else if ('children' in inline)
        walk(inline.children, isBold || inline.kind === 'bold', isItalic || inline.kind === 'italic');
      else if ('text' in inline) for (const character of inline.text) add(character, false);
      else if (inline.kind === 'break') add('\n', false);
      else if (inline.kind === 'live') add(inline.source, true);
      else add(text.slice(inline.span.column, inline.span.column + (inline.span.length ?? 0)), true);
    }
  }
  walk(
    parseInline(text, (column, length) => ({ file: '', line: 1, column, length }), new Problems()),
    false,
    false,
  );
  return atoms;
}

/** Stars hug the words, since beside a space they would be text. */
function spelt(atoms: readonly Atom[], typed: string): string {
  const open: (typeof STARS)[number][] = [];
  let [markup, spaces] = ['', ''];
  const closeFrom = (index: number): string =>
    open
      .splice(index)
      .map(([, stars]) => stars)
      .join('');
  for (const atom of atoms) {
    if (isSpace(atom)) {
      spaces += atom.text;
      continue;
    }
    const ended = open.findIndex(([style]) => !atom[style]);
    markup += (ended === -1 ? '' : closeFrom(ended)) + spaces;
    spaces = '';
    for (const kind of STARS.filter((each) => atom[each[0]] && !open.includes(each))) {
      open.push(kind);
      markup += kind[1];
    }
    const isEscaped = /^[*\\]$/.test(atom.text) || (/^[{}[\]`]$/.test(atom.text) && typed[atom.offset - 1] === '\\');
    markup += isEscaped ? `\\${atom.text}` : atom.text;
  }
  return markup + closeFrom(0) + spaces;
}

function isSpace({ text }: Atom): boolean {
  return text.trim() === '';
}

function looksOf(atoms: readonly Atom[]): string {
  return JSON.stringify(atoms.map((atom) => (isSpace(atom) ? atom.text : [atom.text, atom.isBold, atom.isItalic])));
}
