import type { DrawNode, Matrix } from '../../../drawing/drawing.ts';
import { compose, scaling, translation } from '../../../drawing/geometry.ts';
import { Memo } from '../../../drawing/memo.ts';
import { thousandths } from '../../../units/numbers.ts';
import { loadSatori, runPass } from '../engine.ts';
import { type LayoutJob, type LayoutNode, UNITS_PER_POINT } from '../job.ts';
import { paint } from '../paint.ts';
import { SIDES, Tree } from '../tree.ts';
import type { Element } from './place.ts';
import { decline } from './unsupported.ts';

const LOOKS = /^(background|border|boxShadow|object)/;

/** Most boxes look the same on every card of a deck. */
const drawn = new Memo<Promise<readonly DrawNode[]>>(2_000_000);

/** A job that holds this box and nothing else. Only a box that bleeds keeps its place, which decides how it grows. */
function jobFor({ node, inherited, style: { edge, border }, place }: Element, job: LayoutJob): LayoutJob {
  const style: Record<string, string | number> = { display: 'block', color: inherited.color };
  for (const [name, value] of Object.entries(node.style)) if (LOOKS.test(name)) style[name] = value;
  for (const [index, side] of SIDES.entries())
    if (node.art) style[`padding${side}`] = (edge[index] ?? 0) - (border[index] ?? 0);
  if (node.art && node.style.overflow) style.overflow = node.style.overflow;
  const own: LayoutNode = {
    id: 0,
    tag: 'div',
    style,
    fontSize: inherited.size,
    children: [],
    art: node.art,
    bleeds: node.bleeds,
  };
  const names = JSON.stringify(own);
  const art = Object.fromEntries(Object.entries(job.art).filter(([name]) => names.includes(name)));
  const { trim, bleed } = job;
  if (node.id === 0) return { root: own, trim, bleed, fonts: [], art };
  const [left, top] = node.bleeds ? [place.x, place.y] : [0, 0];
  for (const [name, length] of Object.entries({ left, top, width: place.width, height: place.height }))
    style[name] = thousandths(length);
  Object.assign(style, { position: 'absolute', boxSizing: 'border-box' });
  const root = {
    id: 0,
    tag: 'div',
    style: { display: 'block' },
    fontSize: inherited.size,
    children: [{ ...own, id: 1 }],
  };
  return { root, trim, bleed, fonts: [], art };
}

async function draw(job: LayoutJob): Promise<readonly DrawNode[]> {
  const { svg, boxes } = await runPass(job, { sizes: new Map(), shifts: new Map() }, () => Buffer.alloc(0));
  return paint({ parts: [svg], boxes }, job, new Tree(job));
}

/** A box's background, border, shadow and picture, as satori draws them. In layout units. */
export async function drawAlone(element: Element, job: LayoutJob): Promise<DrawNode[]> {
  await loadSatori();
  const lone = jobFor(element, job);
  let children = await drawn.get(JSON.stringify(lone), () =>
    draw(lone).catch(() => decline('a style that satori refuses')),
  );
  const { x, y } = element.node.bleeds ? { x: 0, y: 0 } : element.place;
  let transform: Matrix = compose(translation(thousandths(x), thousandths(y)), scaling(UNITS_PER_POINT));
  for (let [only] = children; children.length === 1 && only?.kind === 'group'; [only] = children) {
    const { kind, children: inner, transform: own, ...effects } = only;
    if (!own || Object.values(effects).some((effect) => effect !== undefined)) break;
    [children, transform] = [inner, compose(transform, own)];
  }
  return children.length > 0 ? [{ kind: 'group', transform, children }] : [];
}
