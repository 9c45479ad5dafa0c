// A template to start from, for a piece of any size and shape: its fields in a column, or for a back the game's name.
import { POINTS_PER_MM, roomWithin, trimOf } from '../face/trim.ts';
import type { Component, Game } from '../game/game.ts';
import { MM } from '../units/length.ts';
import { columnsOf } from './columns.ts';
import { pathTo, tagFor } from './content.ts';
import { escaped } from './draft.ts';

type Entry = readonly [name: string, lines: readonly string[], html: string];

export function plainTemplate(game: Game, component: Component, side: 'front' | 'back'): string {
  const shorter = Math.min(component.size.width, component.size.height) / MM;
  const isCutAway = component.shape === 'round' || component.shape === 'hex';
  const points = (size: number): string =>
    `font-size: ${Math.max(7, Math.round(size * Math.min(2, shorter / 63.5)))}pt`;
  const title = (tag: string, more: string[]): Entry => [
    'title',
    [points(15), 'font-weight: 700', ...more],
    `<div class="title" data-fit="6pt">${tag}</div>`,
  ];
  const fields = columnsOf(game, component).filter(
    ({ key, type }) => !key.includes('.') && key !== 'name' && type !== 'color' && !component.unprinted.has(key),
  );
  const entries = fields.map(({ key, label, type }, at): Entry => {
    const name =
      /^[a-z]\w*$/.test(key) && !/^(?:face|title|icon)$/.test(key) ? key.replaceAll('_', '-') : `field-${at + 1}`;
    const isArt = type === 'image' || type === 'icon';
    if (isArt) return [name, ['flex: 1', 'min-height: 0', 'width: 100%'], `{{${type} ${pathTo(key)} class="${name}"}}`];
    const words = `${type === 'text' ? '' : `${escaped(label)} `}${type === 'boolean' ? '' : tagFor({ game, component }, key)}`;
    return [name, [points(9)], `{{#if ${pathTo(key)}}}<div class="${name}" data-fit="6pt">${words}</div>{{/if}}`];
  });
  const things = side === 'front' ? [title('{{name}}', []), ...entries] : [title('{{game.name}}', ['color: #26324d'])];
  const face = [
    ...['display: flex', 'flex-direction: column', 'justify-content: center', `gap: ${shorter < 40 ? 0.5 : 2}mm`],
    `padding: ${paddingWithin(component, side) ?? `${Math.round(isCutAway ? shorter * 0.17 : Math.min(5, shorter * 0.1))}mm`}`,
    `background: ${side === 'front' ? '#fbf7ee' : '#eef1f7'}`,
    'text-align: center',
  ];
  const rules = [['face', face] as const, ...things].map(
    ([name, lines]) => `  .${name} {\n${lines.map((line) => `    ${line};\n`).join('')}  }\n`,
  );
  return `<style>\n${rules.join('')}</style>\n<div class="face">\n${things.map(([, , html]) => `  ${html}\n`).join('')}</div>\n`;
}

function paddingWithin(component: Component, side: 'front' | 'back'): string | undefined {
  if (component.outline === undefined) return undefined;
  const trim = trimOf(component.size, component, side === 'back');
  const { x, y, width, height } = roomWithin(trim);
  const sides = [y, trim.width - x - width, trim.height - y - height, x];
  return sides.map((points) => `${(points / POINTS_PER_MM).toFixed(1)}mm`).join(' ');
}
