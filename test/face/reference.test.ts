// Small pictures of what has no like in a browser. After a change that is meant, write them afresh with
// UPDATE_REFERENCES=1, and look at each.
import { readFileSync, writeFileSync } from 'node:fs';
import { PNG } from 'pngjs';
import { expect, test } from 'vitest';
import { grown, translation } from '../../src/drawing/geometry.ts';
import { pixelsOf, shareUnlike } from './oracle/compare.ts';
import { render } from './render.ts';

const BLEED = 9;
const CENTRED = 'display: grid; place-items: center; background: #fc6';
const HEADER = `<div style="display: flex; flex-direction: column; background: #fbf7ee; border-bottom: 2mm solid navy">
  <h1 data-bleed style="padding: 3mm; color: white; background: linear-gradient(90deg, teal, navy); border-radius: 0 0 5mm 0">Ogre</h1>
  <p style="margin: 2mm 3mm">{{rich text}}</p>
  <svg data-bleed viewBox="0 0 40 8" style="margin-top: auto"><path d="M0 8L9 0L25 6L40 1V8Z" fill="green"/></svg>
</div>`;

test.each([
  [
    'hex-border',
    `<div style="${CENTRED}; border: 1.5mm solid navy; outline: 0.4mm dashed navy; outline-offset: -3mm">Hex</div>`,
    { shape: 'hex', size: '25mm' },
  ],
  [
    'round-border',
    `<div style="${CENTRED}; border: 1.5mm double navy; box-shadow: inset 0 0 4mm red">Coin</div>`,
    { shape: 'round', size: '25mm' },
  ],
  [
    'rounded-border',
    `<div style="${CENTRED}; border: 1.5mm solid navy">Tile</div>`,
    { corner_radius: '5mm', size: '25mm' },
  ],
  ['bleed-and-bullets', HEADER, { size: '40x40mm' }],
  ['low-ink', HEADER, { size: '40x40mm' }, 'low'],
  [
    'broken-lines',
    `<div style="padding: 3mm; display: grid; gap: 1mm">${['dashed', 'dotted', 'wavy', 'double']
      .map(
        (line) =>
          `<p style="text-decoration: underline ${line}; border: 0.6mm ${line.replace('wavy', 'groove')} gray; padding: 0 1mm 1mm">Lines</p>`,
      )
      .join('')}</div>`,
    { size: '25x36mm' },
  ],
])('%s', async (name, template, component, ink = 'full') => {
  const rows = [{ name: 'One', text: '- Gain 1 {coin}\n- Draw a card, or smash a wall' }];
  const { pieces, assets } = await render(template, { rows, component, ink });
  const { drawing } = pieces[0].front;
  const { width, height } = grown({ ...drawing, x: 0, y: 0 }, BLEED);
  const nodes = [{ kind: 'stamp', drawing, transform: translation(BLEED, BLEED) }];
  const drawn = await pixelsOf({ key: name, width, height, nodes }, assets);
  const file = `test/face/reference/${name}.png`;
  if (process.env.UPDATE_REFERENCES) writeFileSync(file, PNG.sync.write(drawn, { colorType: 2 }));
  expect(shareUnlike(drawn, PNG.sync.read(readFileSync(file)))).toBe(0);
});
