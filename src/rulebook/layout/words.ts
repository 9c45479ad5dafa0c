import { LineBreaker } from 'linebreak';
import type { Drawing } from '../../drawing/drawing.ts';
import type { FontFace } from '../../fonts/fonts.ts';
import { widthIn } from '../../text/interim.ts';
import type { BookInline, BookText } from '../book.ts';
import { CODE_FAMILY } from '../theme.ts';
import type { TextStyle, Typography } from './context.ts';

type Target = Extract<BookInline, { kind: 'link' | 'reference' }>;

/** The smallest thing set on a line. */
export type Atom = { readonly width: number; readonly style: TextStyle; readonly target?: Target } & (
  | { readonly kind: 'text'; readonly text: string; readonly face: FontFace }
  | { readonly kind: 'icon'; readonly drawing: Drawing }
  | { readonly kind: 'page-number'; readonly anchor: string }
);

/** What lies between two places where a line may end. */
export interface Word {
  readonly atoms: readonly Atom[];
  readonly width: number;
  /** Dropped at the end of a line. */
  readonly space: readonly Atom[];
  readonly endsLine: boolean;
}

/** A stretch of one style. An icon or page number stands in `text` as one letter, so it breaks like a word. */
interface Stretch {
  readonly text: string;
  readonly style: TextStyle;
  readonly target?: Target;
  readonly atom?: Atom;
}

export const ICON_HEIGHT = 1.05;
const ICON_MARGIN = 0.05;
const WIDEST_ICON = 3;
const CLUSTER = /\P{M}\p{M}*|\p{M}+/gsu;

export function pageNumberText(page: number): string {
  return `(p. ${page})`;
}

export function wordsIn(text: BookText, style: TextStyle, layout: Typography): Word[] {
  const stretches = withQuantitiesJoined(stretchesOf(text, style, undefined, layout));
  const whole = stretches.map((stretch) => stretch.text).join('');
  const words: Word[] = [];
  let [index, stretchStart] = [0, 0];

  function atomsBetween(from: number, to: number): Atom[] {
    const atoms: Atom[] = [];
    for (let at = from, stretch = stretches[index]; stretch && at < to; stretch = stretches[index]) {
      const stretchEnd = stretchStart + stretch.text.length;
      const end = Math.min(to, stretchEnd);
      if (end > at) atoms.push(...(stretch.atom ? [stretch.atom] : textAtoms(whole.slice(at, end), stretch, layout)));
      at = Math.max(at, end);
      if (end === stretchEnd) [index, stretchStart] = [index + 1, stretchEnd];
    }
    return atoms;
  }

  let start = 0;
  for (const { position } of new LineBreaker(whole)) {
    if (isWeakHyphen(whole, position)) continue;
    let end = position;
    while (end > start && ' \n'.includes(whole.charAt(end - 1))) end--;
    const atoms = atomsBetween(start, end);
    const space = atomsBetween(end, position);
    words.push({ atoms, width: widthOf(atoms), space, endsLine: whole[position - 1] === '\n' });
    start = position;
  }
  return words;
}

/** `add-on` and `e-mail` read badly when broken, as one half is so short. */
function isWeakHyphen(text: string, position: number): boolean {
  if (text[position - 1] !== '-' || position === text.length) return false;
  return !/^\p{L}{3}-\p{L}{4}$/u.test(text.slice(Math.max(0, position - 4), position + 4));
}

export function widthOf(atoms: readonly Atom[]): number {
  return atoms.reduce((sum, atom) => sum + atom.width, 0);
}

/** A word wider than its column, as letters that may each end a line. */
export function lettersOf(word: Word): Word[] {
  const letters = word.atoms.flatMap((atom): Atom[] =>
    atom.kind === 'text'
      ? (atom.text.match(CLUSTER) ?? []).map((text) => ({
          ...atom,
          text,
          width: widthIn(atom.face, text) * atom.style.size,
        }))
      : [atom],
  );
  return letters.map((atom, index) => ({
    ...(index === letters.length - 1 ? word : { space: [], endsLine: false }),
    atoms: [atom],
    width: atom.width,
  }));
}

function textAtoms(text: string, { style, target }: Stretch, { fonts }: Typography): Atom[] {
  return fonts.runs(text.replaceAll('\n', '').replaceAll('\u00a0', ' '), style).map((run) => {
    // A missing character is reported elsewhere; the pages are then never written.
    const face = run.face ?? fonts.pick(style);
    const shown = run.face ? run.text : '?';
    return { kind: 'text', text: shown, face, style, target, width: widthIn(face, shown) * style.size };
  });
}

function stretchesOf(text: BookText, style: TextStyle, target: Target | undefined, layout: Typography): Stretch[] {
  const { colors } = layout.theme;
  const tinted = (color: string): string => (style.isOneColor ? style.color : color);
  return text.flatMap((inline): Stretch[] => {
    switch (inline.kind) {
      case 'text':
        return [{ text: inline.text.replace(/[ \t\r\n]+/g, ' ').replaceAll('\u00ad', ''), style, target }];
      case 'code': {
        const code = { ...style, family: CODE_FAMILY, size: style.size * 0.9 };
        return [{ text: inline.text.replaceAll('\t', '  '), style: code, target }];
      }
      case 'break':
        return [{ text: '\n', style }];
      case 'bold':
        return stretchesOf(inline.children, { ...style, weight: 700 }, target, layout);
      case 'italic':
        return stretchesOf(inline.children, { ...style, italic: !style.italic }, target, layout);
      case 'link':
        return stretchesOf(inline.children, { ...style, color: tinted(colors.accentText) }, inline, layout);
      case 'icon': {
        const shape = Math.min(WIDEST_ICON, inline.drawing.width / inline.drawing.height);
        const width = style.size * (ICON_HEIGHT * shape + 2 * ICON_MARGIN);
        return [{ text: 'x', style, atom: { kind: 'icon', drawing: inline.drawing, width, style, target } }];
      }
      default: {
        if (!layout.anchors.has(inline.anchor)) return stretchesOf(inline.children, style, target, layout);
        const linked = { ...style, color: tinted(colors.accentText), weight: Math.max(600, style.weight ?? 0) };
        return [...stretchesOf(inline.children, linked, inline, layout), ...pageNumberAfter(inline, style, layout)];
      }
    }
  });
}

function pageNumberAfter(
  target: Extract<Target, { kind: 'reference' }>,
  around: TextStyle,
  layout: Typography,
): Stretch[] {
  const page = layout.numbered.get(target);
  if (page === undefined) return [];
  const color = around.isOneColor ? around.color : layout.theme.colors.muted;
  const style = { ...around, family: layout.theme.fonts.body, size: around.size * 0.88, weight: 400, color };
  const width = widthOf(textAtoms(pageNumberText(page), { text: '', style }, layout));
  return [
    { text: ' ', style: around },
    { text: 'x', style, atom: { kind: 'page-number', anchor: target.anchor, width, style, target } },
  ];
}

/** An icon stays with the word or number before it, as in `4 {coin}`. */
function withQuantitiesJoined(stretches: readonly Stretch[]): Stretch[] {
  return stretches.map((stretch, index) =>
    stretches[index + 1]?.atom?.kind === 'icon' && /\S $/.test(stretch.text.slice(-2))
      ? { ...stretch, text: `${stretch.text.slice(0, -1)}\u00a0` }
      : stretch,
  );
}
