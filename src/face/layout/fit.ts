import { UNITS_PER_POINT } from '../css/value.ts';
import type { StyledFace } from '../design.ts';
import type { Overflow } from '../findings.ts';
import { isStyledElement, type StyledElement } from '../style/styled.ts';
import type { FittedSizes } from './boxes.ts';

/** In points. */
const STEP = 0.25;
const MOST_ROUNDS = 5;
/** Elements laid out in all, after which a huge face settles for sizes that are known to be small enough. */
const MOST_WORK = 60_000;
/** This much text takes about as long as an element does. */
const CHARACTERS_PER_ELEMENT = 12;

/** An element with `data-fit`. */
interface Fitted {
  readonly id: number;
  readonly lastId: number;
  readonly largest: number;
  readonly smallest: number;
  readonly characters: number;
}

/** Sizes are counted in steps down from the element's own. `tooBig` overflows, and `enough` fits or is the smallest. */
interface Search {
  readonly fitted: Fitted;
  tooBig: number;
  enough: number;
}

function charactersIn(node: StyledElement['children'][number]): number {
  return isStyledElement(node) ? node.children.reduce((sum, child) => sum + charactersIn(child), 0) : node.text.length;
}

function fittedIn(element: StyledElement, face: StyledFace): Fitted[] {
  const { id, fit, inherited, children } = element;
  const inner = children.flatMap((child) => (isStyledElement(child) ? fittedIn(child, face) : []));
  if (fit === undefined) return inner;
  const lastId = face.sources[id]?.lastId ?? id;
  return [
    { id, lastId, largest: inherited.fontSize / UNITS_PER_POINT, smallest: fit, characters: charactersIn(element) },
    ...inner,
  ];
}

/** The `data-fit` element that can mend an overflow: the one that holds its text, else the fullest in the box it leaves. */
function culpritOf(
  { kind, node, container }: Overflow,
  all: readonly Fitted[],
  face: StyledFace,
  canShrink: (fitted: Fitted) => boolean,
): Fitted | undefined {
  const holder = all.findLast(({ id, lastId }) => id <= node && node <= lastId);
  const isAcross = kind !== 'tall';
  if (holder && (isAcross || container >= holder.id)) return canShrink(holder) ? holder : undefined;
  const lastId = face.sources[container]?.lastId ?? container;
  const inside = all.filter((fitted) => fitted.id >= container && fitted.id <= lastId && canShrink(fitted));
  return inside.sort((a, b) => b.characters - a.characters)[0];
}

/** The largest font sizes, in quarter points, at which nothing overflows. All boxes are searched at once. */
export function fitText(face: StyledFace, overflowsAt: (sizes: FittedSizes) => readonly Overflow[]): FittedSizes {
  const sizes = new Map<number, number>();
  if (!face.sources.some(({ fit }) => fit !== undefined)) return sizes;
  const all = fittedIn(face.root, face);
  const sizeAt = ({ largest, smallest }: Fitted, steps: number): number => Math.max(smallest, largest - steps * STEP);
  let passesLeft = Math.max(
    1,
    Math.floor(MOST_WORK / (face.sources.length + charactersIn(face.root) / CHARACTERS_PER_ELEMENT)),
  );
  for (let round = 0; round < MOST_ROUNDS && passesLeft-- > 0; round++) {
    const before = new Map(sizes);
    const canShrink = ({ id, largest, smallest }: Fitted): boolean => (before.get(id) ?? largest) > smallest;
    const culpritsAt = (tried: FittedSizes): Set<Fitted> =>
      new Set(overflowsAt(tried).flatMap((overflow) => culpritOf(overflow, all, face, canShrink) ?? []));
    const searches = [...culpritsAt(before)].map(
      (fitted): Search => ({
        fitted,
        tooBig: Math.round((fitted.largest - (sizes.get(fitted.id) ?? fitted.largest)) / STEP),
        enough: Math.ceil((fitted.largest - fitted.smallest) / STEP - 1e-9),
      }),
    );
    if (searches.length === 0) break;
    const middle = ({ tooBig, enough }: Search): number => Math.ceil((tooBig + enough) / 2);
    while (searches.some((search) => middle(search) < search.enough) && passesLeft-- > 0) {
      for (const search of searches) sizes.set(search.fitted.id, sizeAt(search.fitted, middle(search)));
      const culprits = culpritsAt(sizes);
      for (const search of searches) search[culprits.has(search.fitted) ? 'tooBig' : 'enough'] = middle(search);
    }
    for (const { fitted, enough } of searches) sizes.set(fitted.id, sizeAt(fitted, enough));
  }
  return sizes;
}
