// Adds, copies, removes, reorders and stacks things. Each moves whole stretches of the text, as they were typed.
import { posix } from 'node:path';
import { boxAround, cornersOf } from '../drawing/geometry.ts';
import { insertion, spliced } from '../source/edit/splice.ts';
import { artOf, guardOf, hasOwnText, printsWords } from './content.ts';
import { type Cut, cutsIn, type Draft, FLAG, indentAt, newLineAt, Refusal, refuse, removal } from './draft.ts';
import { cssMillimetres } from './frames.ts';
import {
  attributeOf,
  classesOf,
  descendantsOf,
  isPrinted,
  isWithin,
  type Node,
  type TypedTemplate,
} from './outline.ts';
import { boxLockOf, frameIn, isFree, place, restyle, setFree, setInLine } from './placing.ts';
import { type StyleValues, withRules } from './restyle.ts';
import { freshClass, isSharedClass } from './rules.ts';
import type { Lock } from './sketch.ts';
import { idOf, placeOf, type Study } from './study.ts';
import type { TypedRule } from './typed-css.ts';

/** The tag that a thing is drawn by: its own, or that of a partial which is used once and holds nothing else. */
export function drawingTagOf(study: Study, node: Node): Node {
  const outer = study.parts.get(node)?.parent?.node;
  if (!outer || outer.outline === node.outline || node.parent) return node;
  const { name } = posix.parse(node.outline.file);
  const calls = descendantsOf(outer).filter(
    (other) => other.kind === 'partial' && posix.parse(other.name).name === name,
  );
  const isAlone =
    node.outline.nodes.filter(
      (other) => !other.parent && (isPrinted(other) || other.kind !== 'tag') && !/^(?:style|link)$/.test(other.name),
    ).length === 1;
  return calls[0] && calls.length === 1 && isAlone && calls[0].branches.length === 0 ? calls[0] : node;
}

/** All the text that goes when a thing goes: with its condition, or the loop that draws nothing else. */
function extentOf(study: Study, thing: Node): Node {
  let node = drawingTagOf(study, thing);
  const isAlone = (parent: Node): boolean =>
    parent.branches.length === 1 && parent.children.length === 1 && !hasOwnText(parent);
  while (node.parent?.kind === 'block' && node.parent.name !== 'inline' && (guardOf(node) || isAlone(node.parent)))
    node = node.parent;
  return node;
}

export function orderLockOf(study: Study, node: Node): Lock | undefined {
  const extent = extentOf(study, node);
  const place = placeOf(extent);
  if (node === study.root.node) return { reason: 'it is the face itself', place };
  if (!study.isEditable(extent.outline.file))
    return { reason: `it is part of \`${extent.outline.file}\`, which is not the game’s own`, place };
  if (node.isTangled || extent.isTangled)
    return { reason: 'it starts and ends in different branches of the template', place };
  return extent.parent
    ? undefined
    : { reason: `\`${extent.outline.file}\` is a partial, which other faces may use`, place };
}

function extentIn(draft: Draft, id: string): Node {
  refuse(orderLockOf(draft.study, draft.node(id)));
  return extentOf(draft.study, draft.node(id));
}

/** Without any that lies inside another. */
function outermost(nodes: readonly Node[]): Node[] {
  const all = [...new Set(nodes)];
  return all.filter(
    (node) => !all.some((other) => other !== node && other.outline === node.outline && isWithin(node, other)),
  );
}

/** Its text, with its later lines indented to follow `newLine`. */
function lifted(node: Node, newLine: string, text = node.outline.slice(node)): string {
  return /<pre\b/.test(text) ? text : text.replaceAll(newLineAt(node.outline, node.start), newLine);
}

/** Puts text in a parent: ahead of one of its children, or else last. */
export function inserted(parent: Node, before: Node | undefined, textFor: (newLine: string) => string): Cut[] {
  const {
    outline,
    branches: [inside],
  } = parent;
  if (!inside || parent.kind !== 'element' || parent.end === inside.start || parent.name === 'svg')
    throw new Refusal('nothing can be put inside it', placeOf(parent));
  const model = before ?? parent.children.at(-1);
  const isListed = model ? indentAt(outline, model.start) !== undefined : !hasOwnText(parent);
  const newLine = model && isListed ? newLineAt(outline, model.start) : `${newLineAt(outline, parent.start)}  `;
  const gap = isListed ? newLine : '';
  if (before) return cutsIn(outline, insertion(before.start, textFor(newLine) + gap));
  const typed = outline.slice(inside);
  const closing = typed === '' ? newLineAt(outline, parent.start) : '';
  return cutsIn(outline, insertion(inside.start + typed.trimEnd().length, gap + textFor(newLine) + closing));
}

/** The classes that only these nodes and those inside them have, and the rules of their file that name one. */
function ownedBy(study: Study, extents: readonly Node[]): { names: Set<string>; rules: TypedRule[] } {
  const inside = extents.flatMap((node) => [node, ...descendantsOf(node)]).filter(isPrinted);
  const names = new Set(inside.flatMap((node) => classesOf(node).filter((name) => !isSharedClass(study, node, name))));
  const isOwned = ({ selector, isNested }: TypedRule): boolean =>
    !isNested &&
    !/[,(]/.test(selector) &&
    [...selector.matchAll(/\.([\p{L}\d_-]+)/gu)].some(([, name = '']) => names.has(name));
  return {
    names,
    rules: [...new Set(extents.map(({ outline }) => outline))].flatMap(({ rules }) => rules.filter(isOwned)),
  };
}

/** Whether a partial that this row does not use might have the class too. */
function mayBeUsedElsewhere(outline: TypedTemplate): boolean {
  return outline.nodes.some(({ kind, parent }) => kind === 'partial' && parent?.kind === 'block');
}

export function remove(draft: Draft, ids: readonly string[]): void {
  const extents = outermost(ids.map((id) => extentIn(draft, id)));
  const rules = ownedBy(draft.study, extents).rules.filter(
    ({ outline }) => outline.file === draft.study.file && !mayBeUsedElsewhere(outline),
  );
  draft.change([...extents, ...rules].flatMap((each) => removal(each.outline, each)));
}

/** A copy has classes and rules of its own, so that it can be changed alone. */
export function duplicate(draft: Draft, ids: readonly string[]): string[] {
  const { study } = draft;
  const extents = outermost(ids.map((id) => extentIn(draft, id)));
  const partial = extents.find((node) => ![node, ...descendantsOf(node)].some(isPrinted));
  if (partial)
    throw new Refusal(
      'a partial’s things are the same wherever it is used, so a copy could not be moved',
      placeOf(partial),
    );
  const { names, rules } = ownedBy(study, extents);
  const taken = new Set<string>();
  // A class that a shared stylesheet styles stays, and the new one goes beside it.
  const isStyledElsewhere = (name: string): boolean =>
    study.outlines.some((outline) =>
      outline.rules.some((rule) => !rules.includes(rule) && rule.selector.split(/[^\p{L}\d_-]+/u).includes(name)),
    );
  const renamed = new Map([...names].map((name) => [name, freshClass(study, name, taken)]));
  const copies = extents.flatMap((extent) => {
    const { outline } = extent;
    const splices = [extent, ...descendantsOf(extent)].flatMap((node) => {
      const value = isPrinted(node) ? attributeOf(node, 'class')?.value : undefined;
      const own = (name: string): string =>
        renamed.has(name) && classesOf(node).includes(name)
          ? `${isStyledElsewhere(name) ? `${name} ` : ''}${renamed.get(name)}`
          : name;
      return value ? { ...value, text: outline.slice(value).replace(/\{\{.*?\}\}|[\p{L}\d_-]+/gsu, own) } : [];
    });
    const gap = indentAt(outline, extent.start) === undefined ? '' : newLineAt(outline, extent.start);
    return cutsIn(
      outline,
      insertion(extent.end, gap + FLAG + spliced(outline.text, splices, extent.start, extent.end)),
    );
  });
  const copiedRules = rules.flatMap((rule) => {
    const selector = rule.selector.replace(/(?<=\.)[\p{L}\d_-]+/gu, (name) => renamed.get(name) ?? name);
    const text = selector + rule.outline.slice(rule).slice(rule.selector.length);
    return cutsIn(rule.outline, insertion(rule.end, newLineAt(rule.outline, rule.start) + text));
  });
  const made = draft.change([...copies, ...copiedRules]);
  for (const id of made) {
    const part = draft.study.parts.get(draft.node(id));
    if (!part || !isFree(part) || boxLockOf(draft.study, part)) continue;
    const { x, y } = frameIn(draft, id);
    place(draft, id, { x: x + 2, y: y + 2 });
  }
  return made;
}

/** The child of `parent` in the text that is, or holds, this thing. */
function childFor(draft: Draft, parent: Node, id: string): Node | undefined {
  const node = drawingTagOf(draft.study, draft.node(id));
  return parent.children.find((child) => child.outline === node.outline && isWithin(node, child));
}

function isStack(draft: Draft, id: string): boolean {
  return id !== idOf(draft.study.root.node) && /flex|grid/.test(draft.part(id).boxes[0]?.style.display ?? '');
}

export function put(draft: Draft, id: string, into: string, before: string | undefined): string[] {
  const [extent, parent] = [extentIn(draft, id), draft.node(into)];
  const part = draft.study.parts.get(draft.node(id));
  const isNear = extent.parent === parent;
  if (extent.outline !== parent.outline || isWithin(parent, extent) || (!isNear && extent.parent?.kind !== 'element'))
    throw new Refusal('it cannot leave the partial, loop or condition that it is in', placeOf(extent));
  const next = before === undefined ? undefined : childFor(draft, parent, before);
  if (next === extent) return [id];
  const frame = part?.boxes[0] && frameIn(draft, id);
  const goesInLine = !isNear && isStack(draft, into);
  const isOwnTag = extent.outline === draft.node(id).outline;
  const [moved = id] = draft.change([
    ...removal(extent.outline, extent),
    ...inserted(parent, next, (newLine) => (isOwnTag ? FLAG : '') + lifted(extent, newLine)),
  ]);
  if (!frame || !draft.study.parts.has(draft.node(moved))) return [moved];
  if (goesInLine) setInLine(draft, moved);
  else if (!isNear) setFree(draft, moved, frame);
  if (isFree(draft.part(moved))) settleDepth(draft, moved);
  return [moved];
}

/** CSS draws a free thing over all that are in line, wherever it stands among them. At the very back, it must be told not to. */
function settleDepth(draft: Draft, id: string): void {
  const part = draft.part(id);
  const inLine = [...draft.study.parts.values()].filter((other) => other.parent === part.parent && !isFree(other));
  const isBehind = inLine.length > 0 && inLine.every((other) => other.styled.id > part.styled.id);
  restyle(draft, id, { 'z-index': isBehind ? '-1' : null });
  if (isBehind && part.parent?.parent) restyle(draft, idOf(part.parent.node), { isolation: 'isolate' });
}

/** The stack takes the box round the things, and their order and spacing. A text in it is as long as its words. */
export function stack(draft: Draft, ids: readonly string[], direction: 'row' | 'column'): string[] {
  const { study } = draft;
  const [at, size] = direction === 'row' ? (['x', 'width'] as const) : (['y', 'height'] as const);
  const members = ids.map((id) => ({ node: draft.node(id), extent: extentIn(draft, id), frame: frameIn(draft, id) }));
  members.sort((a, b) => a.frame[at] + a.frame[size] / 2 - b.frame[at] - b.frame[size] / 2);
  const last = members
    .map(({ extent }) => extent)
    .sort((a, b) => a.start - b.start)
    .at(-1);
  const stray = members.find(
    ({ node, extent }) =>
      extent.outline !== last?.outline ||
      node.outline !== extent.outline ||
      (extent.parent !== last.parent && extent.parent?.kind !== 'element'),
  );
  if (!last || stray || outermost(members.map(({ extent }) => extent)).length < members.length)
    throw new Refusal(
      'only things of one file, and outside each other and any loop, can be stacked',
      stray && placeOf(stray.node),
    );
  const box = boxAround(members.flatMap(({ frame }) => cornersOf(frame)));
  const gaps = members
    .slice(1)
    .map(({ frame }, index) => frame[at] - (members[index]?.frame[at] ?? 0) - (members[index]?.frame[size] ?? 0));
  const name = freshClass(study, direction);
  const lines = [
    'position: absolute',
    ...Object.entries({ left: box.x, top: box.y, width: box.width, height: box.height }).map(
      ([key, length]) => `${key}: ${cssMillimetres(length)}`,
    ),
    'display: flex',
    ...(direction === 'row' ? [] : ['flex-direction: column']),
    'align-items: center',
    `gap: ${cssMillimetres(Math.min(3, Math.max(0.5, Math.round(Math.min(...gaps) * 2) / 2)))}`,
  ];
  const newLine = newLineAt(last.outline, last.start);
  const inside = members.map(({ extent }) => `${newLine}  ${FLAG}${lifted(extent, `${newLine}  `)}`).join('');
  const [made = '', ...children] = draft.change([
    ...members.flatMap(({ extent }) => (extent === last ? [] : removal(extent.outline, extent))),
    ...cutsIn(last.outline, { ...last, text: `${FLAG}<div class="${name}">${inside}${newLine}</div>` }),
    ...withRules(last.outline, [[`.${name}`, lines]]),
  ]);
  for (const [index, child] of children.entries()) {
    const { width = 0, height = 0 } = members[index]?.frame ?? {};
    const { style } = draft.part(child).boxes[0] ?? {};
    const isBadge = style?.backgroundColor !== '#00000000' && Math.abs(width - height) < 1;
    const flows = (printsWords(draft.node(child)) && !isBadge) || artOf(draft.node(child)).repeat;
    const sized: StyleValues = { width: cssMillimetres(width), height: cssMillimetres(height) };
    setInLine(
      draft,
      child,
      flows ? { ...sized, [size]: null, flex: null, margin: null } : { ...sized, flex: 'none', margin: null },
    );
  }
  place(draft, made, box);
  return [made];
}

export function unstack(draft: Draft, id: string): string[] {
  const children = [...draft.study.parts.values()].filter(({ parent }) => parent === draft.part(id));
  const node = draft.node(id);
  refuse(orderLockOf(draft.study, node));
  const [inside] = node.branches;
  const extents = children.map((child) => extentOf(draft.study, child.node));
  if (
    !inside ||
    hasOwnText(node) ||
    children.some(
      (child, at) => child.boxes.length > 1 || extents[at]?.parent !== node || child.node.outline !== node.outline,
    ) ||
    node.children.length !== extents.length
  )
    throw new Refusal('it holds words, a loop, a partial or something that this row does not show', placeOf(node));
  const frames = children.map((child) => frameIn(draft, idOf(child.node)));
  const newLine = newLineAt(node.outline, node.start);
  const own = classesOf(node).filter((name) => !isSharedClass(draft.study, node, name));
  const rules = node.outline.rules.filter(({ selector, isNested }) => !isNested && own.includes(selector.slice(1)));
  const freed = draft.change([
    ...cutsIn(node.outline, { ...node, text: extents.map((extent) => FLAG + lifted(extent, newLine)).join(newLine) }),
    ...rules.flatMap((rule) => removal(rule.outline, rule)),
  ]);
  for (const [index, child] of freed.entries()) setFree(draft, child, frames[index]);
  return freed;
}
