import type { Located, Span } from '../../diagnostics/diagnostic.ts';
import { didYouMean } from '../../diagnostics/suggest.ts';
import { trimOf } from '../../face/trim.ts';
import { formatValue } from '../../formula/format.ts';
import { collectionsOf, isRow } from '../../game/collections.ts';
import type { Component, Row } from '../../game/game.ts';
import { findRow, matchingRows } from '../../game/references.ts';
import type { SourceNode, SourceScalar } from '../../source/node.ts';
import { toPoints } from '../../units/length.ts';
import type { Picture } from '../book.ts';
import { type Sprite, spriteDrawing } from '../draw/sprite.ts';
import { type Context, collectionOf } from './context.ts';
import { formulaItemsOf } from './items.ts';
import { invalid, isFormula, scalarOf, splitAtCommas } from './options.ts';

export type SpriteSide = 'front' | 'back';

/** In points: about the size of a die. */
const UNPRINTED_SIZE = 45;

/** How a row looks: its face or, for a row that is not printed, its first image or icon. */
export function spriteOf(row: Row, side: SpriteSide, at: Span, context: Context): Sprite | undefined {
  const component = context.game.components.find(({ key, kind }) => key === row.collection && kind !== 'supply');
  if (!component) return emblemOf(row, context);
  if (side === 'back' && !component.back) {
    return invalid(at, `\`${component.key}\` has no back`, 'show its front, or give the component a `back:`', context);
  }
  context.pictured.set(row, component);
  const piece = context.art?.pieceOf(component, row);
  const face = side === 'back' ? piece?.back : piece?.front;
  return {
    width: toPoints(component.size.width),
    height: toPoints(component.size.height),
    outline: {
      shape: component.shape,
      radius: toPoints(component.cornerRadius),
      path: trimOf(component.size, component, side === 'back').outline,
    },
    drawing: face?.drawing,
    parts: face && new Map(Object.entries(face.parts)),
    name: side === 'back' ? `the back of ${row.name}` : row.name,
  };
}

export function emblemOf(row: Row, context: Context): Sprite | undefined {
  const { game, art, problems, theme } = context;
  for (const [name, { type }] of collectionOf(game, row)?.fields ?? []) {
    const value = type === 'image' || type === 'icon' ? row.get(name) : undefined;
    if (typeof value !== 'string' || value === '') continue;
    const drawing = art?.assets[type === 'icon' ? 'icon' : 'picture'](value, row.spanOf([name]), problems);
    const color = theme.colors.headingText;
    return { width: UNPRINTED_SIZE, height: UNPRINTED_SIZE, drawing, color, parts: new Map(), name: row.name };
  }
  return undefined;
}

/** As `spriteOf`, where a row with nothing to show is a mistake. */
export function requiredSprite(row: Row, side: SpriteSide, at: Span, context: Context): Sprite | undefined {
  const before = context.problems.errorCount;
  const sprite = spriteOf(row, side, at, context);
  if (sprite || context.problems.errorCount > before) return sprite;
  const hint = `give \`${row.collection}\` a field of type \`icon\` or \`image\`, or show a printed piece`;
  return invalid(at, `\`${row.name}\` is not printed, so it has no face to show`, hint, context);
}

export function pictureOf(sprite: Sprite | undefined, width: number): Picture | undefined {
  return sprite?.drawing && { drawing: spriteDrawing(sprite, width / sprite.width), description: sprite.name };
}

/** The rows that a name, a component's key or a formula stands for. */
export function rowsNamed(node: SourceNode, context: Context): Row[] {
  const scalar = scalarOf(node, context);
  if (!scalar) return [];
  const values = isFormula(scalar) ? (formulaItemsOf(scalar, context)?.values ?? []) : [scalar.text];
  return values.flatMap((value) => {
    const row = isRow(value) ? value : rowCalled({ value: formatValue(value), span: scalar.span }, context);
    return row && !row.broken ? [row] : [];
  });
}

/** Printed pieces come first, so a table's row of the same name is no rival. */
function rowCalled(name: Located, { game, problems }: Context): Row | undefined {
  const component = game.components.find(({ key }) => key === name.value);
  game.scope.shared.observer?.book({ kind: component ? 'component' : 'piece', ...name });
  const among = matchingRows(game.components, name.value).length > 0 ? game.components : collectionsOf(game);
  return component ? component.rows[0] : findRow(among, name, problems);
}

/** A label's names. Commas part them, unless the whole is one row's name or a formula. */
export function namesIn(label: SourceScalar, { game }: Context): SourceScalar[] {
  return isFormula(label) || matchingRows(game.components, label.text).length > 0 ? [label] : splitAtCommas(label);
}

export function componentNamed(node: SourceNode, context: Context): Component | undefined {
  const name = scalarOf(node, context)?.text;
  if (name === undefined) return undefined;
  const { components } = context.game;
  const found = components.find(({ key }) => key === name);
  context.scope.shared.observer?.book({ kind: 'component', value: name, span: node.span });
  if (found) return found;
  const keys = components.map(({ key }) => key);
  const hint = didYouMean(name, keys);
  return context.problems.error('component-unknown', node.span, `no component is called \`${name}\``, { hint });
}
