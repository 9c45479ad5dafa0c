// A studied face, told as the things that a designer sees on it.
import type { Color } from '../drawing/drawing.ts';
import { colorIn } from '../face/css/box-style.ts';
import { partsOf, resolved } from '../face/css/parts.ts';
import { shadow } from '../face/css/readers.ts';
import { UNITS_PER_POINT } from '../face/css/value.ts';
import type { PlacedBox } from '../face/layout/place.ts';
import { POINTS_PER_MM } from '../face/trim.ts';
import { readable } from '../game/names.ts';
import { hundredths } from '../units/numbers.ts';
import { artOf, conditionOf, contentOf, coreOf, printsWords } from './content.ts';
import { cornersOnFace, cssMillimetres, frameOf } from './frames.ts';
import { attributeOf, classesOf, descendantsOf, isPrinted, type Node } from './outline.ts';
import { boxLockOf, isFree } from './placing.ts';
import { appliedDeclarationsOf, typedValueOf, winnerOf } from './rules.ts';
import { longhandRangeIn } from './shorthands.ts';
import { MARKS, type Thing, type ThingKind, type Tie } from './sketch.ts';
import { drawingTagOf, orderLockOf } from './structure.ts';
import { type DrawnElement, idOf, placeOf, type Study } from './study.ts';

const MOST_OUTLINES = 200;
const AMONG_WORDS = /^(?:span|a|b|strong|i|em|u|s|small|sub|sup|code|mark|ruby|rt|icon)$/;
const BUNDLED_ICON = /\{[\w-]+:[\w-]+\}/g;
const TIED = ['color', 'background-color', 'border-color', '-webkit-text-stroke-color', 'font-size', 'font-family'];
const INHERITED = /^(?:color|font-|-webkit-text)/;
const KIND_NAMES = {
  face: 'Face',
  text: 'Text',
  picture: 'Picture',
  icon: 'Icon',
  pips: 'Pips',
  shape: 'Shape',
  stack: 'Stack',
  group: 'Group',
  drawing: 'Drawing',
};

function kindOf(study: Study, node: Node): ThingKind {
  const { art, repeat } = artOf(node);
  if (node === study.root.node) return 'face';
  if (node.name === 'svg' || node.name === 'moves') return 'drawing';
  if (art) return repeat ? 'pips' : art.name === 'icon' ? 'icon' : 'picture';
  const inside = descendantsOf(coreOf(node)).filter((inner) => isPrinted(inner) || inner.kind === 'partial');
  const style = study.parts.get(node)?.boxes[0]?.style;
  const holdsItems = /flex|grid/.test(style?.display ?? '') && inside.some(({ kind }) => kind === 'element');
  if (printsWords(node) && !holdsItems && inside.every(({ name }) => AMONG_WORDS.test(name))) return 'text';
  if (inside.length === 0) return attributeOf(node, 'data-fit') ? 'text' : 'shape';
  return style?.display.includes('flex') ? 'stack' : 'group';
}

/** The element that it is typed in. */
function holderOf({ parent }: Node): Node | undefined {
  return parent && (parent.kind === 'element' ? parent : holderOf(parent));
}

export function thingsOf(study: Study): Thing[] {
  const outerOf = (node: Node): Node | undefined => study.parts.get(node)?.parent?.node ?? holderOf(node);
  const hidden = study.outlines
    .flatMap(({ nodes }) => nodes)
    .filter((node) => {
      const holder = holderOf(node);
      return isPrinted(node) && !study.parts.has(node) && holder !== undefined && study.parts.has(holder);
    });
  const all = [...study.parts.keys(), ...hidden];
  function listed(node: Node, parent: string | undefined): Thing[] {
    const kind = kindOf(study, node);
    const isWhole = kind === 'icon' || kind === 'pips';
    const own = all.filter((other) => other !== study.root.node && outerOf(other) === node);
    // Those that are not drawn go where they are typed, among the others.
    for (const late of own.filter((other) => !study.parts.has(other))) {
      const at = own.findIndex(
        (other) =>
          drawingTagOf(study, other).outline === late.outline && drawingTagOf(study, other).start >= late.start,
      );
      own.splice(at, 0, ...own.splice(own.indexOf(late), 1));
    }
    const inside = own.filter((other) => !isWhole && (kind !== 'text' || classesOf(other).length > 0));
    return [thingOf(study, node, kind, parent), ...inside.flatMap((other) => listed(other, idOf(node)))];
  }
  return listed(study.root.node, undefined);
}

function thingOf(study: Study, node: Node, kind: ThingKind, parent: string | undefined): Thing {
  const part = study.parts.get(node);
  const [placed] = part?.boxes ?? [];
  const { lock: content, ...shown } = contentOf(node, kind);
  const { lock, condition } = conditionOf(drawingTagOf(study, node));
  const place = placeOf(node);
  const isOwn = study.isEditable(node.outline.file);
  const foreign = isOwn
    ? undefined
    : { reason: `it is part of \`${node.outline.file}\`, which is not the game’s own`, place };
  const order = orderLockOf(study, node);
  const marks = MARKS.flatMap((mark) =>
    part?.styled.element.attributes.has(mark) ? [[mark, part.styled.element.attributes.get(mark)]] : [],
  );
  return {
    ...shown,
    id: idOf(node),
    parent,
    name: nameOf(node, kind, shown),
    kind,
    place,
    frame: placed && frameOf(placed),
    outlines: part?.boxes.slice(0, MOST_OUTLINES).map(cornersOnFace) ?? [],
    isFree: part !== undefined && isFree(part),
    isArt: part?.styled.art !== undefined,
    style: placed ? styleOf(placed) : {},
    ties: part ? tiesIn(study, part) : {},
    marks: Object.fromEntries(marks),
    condition,
    locks: {
      all: study.isEditable(study.file) && classesOf(node).length > 0 ? undefined : foreign,
      box: part && boxLockOf(study, part),
      order,
      content: foreign ?? content,
      condition: order ?? lock,
    },
  };
}

/** After the field that it shows, its words or its class, whichever says most. */
function nameOf(
  node: Node,
  kind: ThingKind,
  { words = '', shows, count }: Pick<Thing, 'words' | 'shows' | 'count'>,
): string {
  const operand = count ?? shows;
  const field = operand && 'field' in operand ? operand.field : /^\{([\w.@]+)\}$/.exec(words)?.[1];
  if (kind === 'face') return KIND_NAMES.face;
  if (kind === 'pips' && count && 'field' in count) return `${readable(count.field.replaceAll('.', '_'))} pips`;
  const fixed = words.replaceAll(BUNDLED_ICON, '').trim();
  if (/^[^{]+$/.test(fixed)) return `“${fixed.slice(0, 30)}”`;
  const tag = /^(?:header|footer|table)$/.test(node.name) ? node.name : undefined;
  const name = field ?? classesOf(node)[0] ?? tag ?? /\{([\w.@]+)\}[^{]*$/.exec(words)?.[1];
  return name ? readable(name.replace('@', '').replace(/[.-]/g, '_')) : KIND_NAMES[kind];
}

function styleOf({ style, styled: { inherited, art }, width, height, border, padding }: PlacedBox): Thing['style'] {
  const mm = (points: number): string => cssMillimetres(points / POINTS_PER_MM);
  const color = (value: Color | undefined): string => colorIn(style, value);
  const shadowOf = (found: ReturnType<typeof shadow> | undefined): string =>
    found ? `${mm(found.x)} ${mm(found.y)} ${mm(found.blur)} ${color(found.color)}` : 'none';
  const [boxShadow] = style.boxShadow ?? [];
  const radius = style.borderTopLeftRadius[0];
  const isRound = typeof radius === 'function' && radius(1) >= 0.5;
  const isFlex = style.display.includes('flex');
  const widest = border.indexOf(Math.max(...border));
  return {
    display: style.display,
    'font-family': inherited.family,
    'font-size': `${hundredths(inherited.fontSize / UNITS_PER_POINT)}pt`,
    'font-weight': String(inherited.weight),
    'font-style': inherited.italic ? 'italic' : 'normal',
    'line-height': String(
      hundredths(style.lineHeight.ems ?? (style.lineHeight.points ?? 1.2 * style.fontSize) / style.fontSize),
    ),
    'letter-spacing': mm(style.letterSpacing),
    'text-align': style.textAlign,
    'text-transform': inherited.textTransform,
    'white-space': style.whiteSpace,
    color: art?.color ?? style.color,
    '-webkit-text-stroke-width': mm(style.WebkitTextStrokeWidth),
    '-webkit-text-stroke-color': color(style.WebkitTextStrokeColor),
    'text-shadow': shadowOf(style.textShadow?.[0]),
    'background-color': color(style.backgroundColor),
    'background-image': style.backgroundImage.some(Boolean) ? 'image' : 'none',
    'border-width': mm(border[widest] ?? 0),
    'border-color': color(
      [style.borderTopColor, style.borderRightColor, style.borderBottomColor, style.borderLeftColor][widest],
    ),
    'border-radius': isRound ? '50%' : mm(resolved(radius, Math.min(width, height))),
    'box-shadow': shadowOf(boxShadow === undefined ? undefined : shadow(partsOf(boxShadow), 4)),
    'clip-path': style.clipPath ? 'shape' : 'none',
    'z-index': String(style.zIndex ?? 'auto'),
    opacity: String(style.opacity),
    padding: padding.every((side) => side === padding[0]) ? mm(padding[0]) : padding.map(mm).join(' '),
    'object-fit': style.objectFit,
    'object-position': style.objectPosition.map((along) => `${Math.round(resolved(along, 100))}%`).join(' '),
    'flex-direction': style.flexDirection,
    'flex-grow': String(style.flexGrow),
    'flex-wrap': style.flexWrap,
    gap: mm(resolved(isFlex && style.flexDirection.startsWith('column') ? style.rowGap : style.columnGap, width)),
    'align-items': style.alignItems,
    'align-content': style.alignContent,
    'justify-content': style.justifyContent,
    width: style.width === undefined ? 'auto' : 'set',
    height: style.height === undefined ? 'auto' : 'set',
  };
}

function tiesOf(study: Study, part: DrawnElement): Thing['ties'] {
  const settings = appliedDeclarationsOf(study, part);
  const own = TIED.flatMap((property): [string, Tie][] => {
    const winner = winnerOf(settings, property);
    const inherited =
      !winner && part.parent && INHERITED.test(property) ? tiesIn(study, part.parent)[property] : undefined;
    if (!winner) return inherited ? [[property, inherited]] : [];
    const whole = typedValueOf(winner);
    const typed = whole.slice(...(longhandRangeIn(winner.declaration.property, whole, property) ?? []));
    const variable = /^var\(\s*(--[\w-]+)\s*(?:,[^()]*)?\)$/.exec(typed)?.[1];
    return /var\(|\{\{/.test(typed) ? [[property, { typed, place: winner.declaration.span, variable }]] : [];
  });
  return Object.fromEntries(own);
}

const knownTies = new WeakMap<DrawnElement, Thing['ties']>();

function tiesIn(study: Study, part: DrawnElement): Thing['ties'] {
  const ties = knownTies.get(part) ?? tiesOf(study, part);
  knownTies.set(part, ties);
  return ties;
}
