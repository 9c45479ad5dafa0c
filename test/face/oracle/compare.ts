// Lays faces out both in cutsheet and in Chromium, and says where they differ.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Resvg } from '@resvg/resvg-js';
import { PNG } from 'pngjs';
import { afterAll, beforeAll } from 'vitest';
import { loadAssets } from '../../../src/assets/load.ts';
import { unionOf } from '../../../src/drawing/bounds.ts';
import { compose, IDENTITY, transformBox } from '../../../src/drawing/geometry.ts';
import { arrange, paint } from '../../../src/face/lay-out.ts';
import { ComponentSides } from '../../../src/face/sides.ts';
import { Templates } from '../../../src/face/templates.ts';
import { toSvg } from '../../../src/output/svg/write.ts';
import { BROWSER, launch } from '../../support/chromium.mjs';
import { gameFrom } from '../../support/games.ts';
import { MM } from '../render.ts';
import { htmlOf, watchStyling } from './html.ts';

/** Chromium rounds font metrics and borders to whole pixels, so it is given pixels far smaller than a printer's dot. */
const ZOOM = 32;
const TOLERANCE = 0.2 * MM;
const PIXELS_PER_POINT = 2;
/** A channel may be this far outside the range of its neighbours in the other picture. */
const SHADES = 40;
/** Where the two pictures of a face that differs are saved, if set. */
const SAVED = process.env.ORACLE_PICTURES;

export const HAS_BROWSER = Boolean(BROWSER);

let browser: Awaited<ReturnType<typeof launch>>;
let page: Awaited<ReturnType<typeof browser.newPage>>;
const loadedFonts = new Set();

export function useChromium() {
  beforeAll(async () => {
    browser = await launch('--font-render-hinting=none', '--disable-lcd-text');
    page = await browser.newPage({ viewport: { width: 1600, height: 1600 } });
    await page.setContent('<!doctype html><body style="margin:0"><div id="host"></div>');
    loadedFonts.clear();
    watchStyling();
  });
  afterAll(() => browser?.close());
}

/** Each side of each row, ready to compare. */
export async function facesOf(game, problems, pick = (rows) => rows) {
  const assets = await loadAssets(game, problems);
  const templates = new Templates(game, assets, problems);
  return game.components
    .filter(({ kind }) => kind !== 'supply')
    .flatMap((component) => {
      const sides = new ComponentSides(component, templates);
      return pick(component.rows).flatMap((row) =>
        [...sides.byName].flatMap(([name, { design, trim }]) => {
          if (!design) return [];
          const face = design.style({ record: row, row, facts: sides.factsOf(name, row) }, {});
          if (!face) throw new Error(JSON.stringify(problems.list.map(({ message, hint }) => [message, hint])));
          return { name: `${component.key}-${row.id}-${name}`, job: { face, trim, bleed: 0 }, assets };
        }),
      );
    });
}

const PICTURE = `<svg xmlns="http://www.w3.org/2000/svg" width="60" height="30"><rect width="60" height="30" fill="#28c"/>
  <circle cx="15" cy="15" r="12" fill="#fc3"/><path d="M35 27L46 3L57 27Z" fill="#c33"/></svg>`;

/** One face for each template. They may use `a.svg` and `{{icon "coin"}}`. */
export async function facesFrom(templates: Record<string, string>, { game: settings = {}, files = {} } = {}) {
  const keys = Object.keys(templates).map((_, index) => `c${index}`);
  const components = Object.fromEntries(
    keys.map((key) => [key, { size: '60x50mm', front: `${key}.hbs`, items: [{ name: 'One' }] }]),
  );
  const { game, problems } = await gameFrom({
    'game.yaml': JSON.stringify({ name: 'Oracle', icons: { coin: 'game-icons:two-coins' }, components, ...settings }),
    'a.svg': PICTURE,
    ...files,
    ...Object.fromEntries(Object.values(templates).map((template, index) => [`c${index}.hbs`, template])),
  });
  return (await facesOf(game, problems)).map((face, index) => ({ ...face, name: Object.keys(templates)[index] }));
}

/** Boxes by element and lines by text, on the face and after transforms. */
function measure(root) {
  const [boxes, lines, fonts, fontSizes] = [new Map(), new Map(), new Set<{ id: string }>(), new Map()];
  function visit(placed, outer) {
    const matrix = placed.transform ? compose(outer, placed.transform) : outer;
    const { id, inherited, element } = placed.styled;
    // Chromium gives an inline element the box of its children where it has no look of its own, and a table its caption too.
    const isCompared =
      placed.box && !placed.isAnonymous && !element.tag.startsWith('::') && !element.parent?.tag.startsWith('::');
    const caption = placed.content.filter(({ style }) => style.display === 'table-caption');
    if (isCompared) boxes.set(id, transformBox(matrix, unionOf([placed, ...caption])));
    if (placed.style.fontSize !== inherited.fontSize / 10 && !placed.isAnonymous)
      fontSizes.set(id, placed.style.fontSize);
    for (const node of placed.content) {
      if (node.content) visit(node, matrix);
      else {
        const { item, x, width, lettering } = node.fragment;
        const { ascent, descent } = node.style.line;
        const box = { x: node.x + x, y: node.y - ascent, width, height: ascent + descent };
        fonts.add(lettering.face);
        lines.set(item.tag.id, [
          ...(lines.get(item.tag.id) ?? []),
          transformBox(compose(matrix, node.turn ?? IDENTITY), box),
        ]);
      }
    }
  }
  visit(root, IDENTITY);
  return { boxes, lines, fonts, fontSizes };
}

/** Runs in the browser. */
async function show({ html, fonts, zoom, scale }) {
  for (const { family, weight, italic, data } of fonts) {
    const bytes = Uint8Array.from(atob(data), (character) => character.charCodeAt(0));
    document.fonts.add(
      await new FontFace(family, bytes, { weight: String(weight), style: italic ? 'italic' : 'normal' }).load(),
    );
  }
  const host = document.getElementById('host');
  host.style.cssText = `zoom:${zoom};transform-origin:0 0;transform:scale(${(scale * 0.75) / zoom})`;
  host.innerHTML = html;
  // An icon wraps like a word, where a browser would break beside any picture.
  for (const icon of host.querySelectorAll('[data-tag=icon]')) {
    const [before, after] = [icon.previousSibling, icon.nextSibling?.nextSibling];
    const [head, tail] = [
      before?.nodeType === 3 && /[^ ]+$/.exec(before.data),
      after?.nodeType === 3 && /^[^ ]+/.exec(after.data),
    ];
    if (!(head || tail) || getComputedStyle(icon).display !== 'inline') continue;
    const word = document.createElement('x-word');
    word.style.textWrap = 'nowrap';
    const parts = [head && before.splitText(head.index), icon, tail && icon.nextSibling, tail && after].filter(Boolean);
    if (tail) after.splitText(tail[0].length);
    icon.before(word);
    word.append(...parts);
  }
  await Promise.all([...host.querySelectorAll('img')].map((image) => image.decode()));
  const inPoints = ({ x, y, width, height }) => ({
    x: x / scale,
    y: y / scale,
    width: width / scale,
    height: height / scale,
  });
  const boxes = [...host.querySelectorAll('[data-id]')].map((element) => [
    Number(element.dataset.id),
    inPoints(element.getBoundingClientRect()),
  ]);
  const lines = new Map();
  const walker = document.createTreeWalker(host.lastElementChild, NodeFilter.SHOW_COMMENT | NodeFilter.SHOW_TEXT);
  for (let id = -1; walker.nextNode(); ) {
    const node = walker.currentNode;
    if (node.nodeType === 8) id = Number(node.data);
    else {
      const range = document.createRange();
      range.selectNodeContents(node);
      lines.set(id, [...(lines.get(id) ?? []), ...[...range.getClientRects()].map(inPoints)]);
    }
  }
  return { boxes, lines: [...lines] };
}

const offBy = (a, b) =>
  Math.max(...[a.x - b.x, a.y - b.y, a.x + a.width - b.x - b.width, a.y + a.height - b.y - b.height].map(Math.abs));
const inMillimetres = (box) =>
  box ? [box.x, box.y, box.width, box.height].map((length) => (length / MM).toFixed(2)).join(' ') : 'none';

/** Joins the pieces of a text that lie on one line. */
function byLine(pieces, isVertical) {
  const lines = [];
  const [side, depth, length] = isVertical ? ['x', 'width', 'height'] : ['y', 'height', 'width'];
  for (const piece of pieces.filter((each) => each[length] > 0.01)) {
    const last = lines.at(-1);
    if (last && Math.abs(last[side] - piece[side]) < piece[depth] / 8) lines[lines.length - 1] = unionOf([last, piece]);
    else lines.push(piece);
  }
  return lines;
}

/** The share of pixels that are unlike all those near them in the other picture. */
export function shareUnlike(first, second) {
  const { width, height } = first;
  let unlike = 0;
  const [ours, theirs] = [first.data, second.data];
  const differs = (at) => ours[at] !== theirs[at] || ours[at + 1] !== theirs[at + 1] || ours[at + 2] !== theirs[at + 2];
  const isStray = (a, b, at) => {
    for (let index = at; index < at + 3; index++) {
      if (Math.abs(a[index] - b[index]) <= SHADES) continue;
      const near = [-width - 1, -width, -width + 1, -1, 0, 1, width - 1, width, width + 1].map(
        (step) => b[index + 4 * step],
      );
      if (a[index] < Math.min(...near) - SHADES || a[index] > Math.max(...near) + SHADES) return true;
    }
    return false;
  };
  for (let y = 2; y < height - 2; y++)
    for (let at = 4 * (y * width + 2); at < 4 * ((y + 1) * width - 2); at += 4)
      if (differs(at) && (isStray(first.data, second.data, at) || isStray(second.data, first.data, at))) unlike += 1;
  return unlike / (width * height);
}

export async function pixelsOf(drawing, assets, scale = PIXELS_PER_POINT) {
  const [width, height] = [Math.floor(drawing.width * scale), Math.floor(drawing.height * scale)];
  const svg = await toSvg({ ...drawing, width: width / scale, height: height / scale }, assets, {
    pixels: { width, height },
  });
  return {
    width,
    height,
    data: new Resvg(svg, { background: 'white', font: { loadSystemFonts: false } }).render().pixels,
  };
}

/** `mostUnlike` is the share of pixels that may differ. Without it, no pixels are compared. */
export async function differencesIn({ name, job, assets }, { mostUnlike = undefined, comparesLines = true } = {}) {
  const { root } = arrange(job, assets);
  const ours = measure(root);
  const texts = new Map();
  const gather = (styled) => {
    ours.fonts.add(assets.fonts.pick(styled.inherited));
    for (const child of styled.children) child.element ? gather(child) : texts.set(child.id, { ...child, styled });
  };
  gather(job.face.root);
  const fresh = [...ours.fonts].filter(({ id }) => !loadedFonts.has(id) && loadedFonts.add(id));
  const fonts = fresh.map(({ family, weight, italic, bytes }) => ({
    family,
    weight,
    italic,
    data: bytes.toString('base64'),
  }));
  const scale = Math.min(PIXELS_PER_POINT, 1000 / Math.max(job.trim.width, job.trim.height));
  const theirs = await page.evaluate(show, {
    html: await htmlOf(job, ours.fontSizes, assets),
    fonts,
    zoom: ZOOM,
    scale,
  });

  const differences = [];
  for (const [id, box] of theirs.boxes) {
    const own = ours.boxes.get(id);
    if (own && offBy(own, box) > TOLERANCE)
      differences.push(`${name}: box ${id} is ${inMillimetres(own)}, not ${inMillimetres(box)}`);
  }
  for (const [id, pieces] of comparesLines ? theirs.lines : []) {
    const { text = '', styled } = texts.get(id) ?? {};
    if (text.trim() === '') continue;
    const [own, wanted] = [ours.lines.get(id) ?? [], pieces].map((each) =>
      byLine(each, styled.inherited.writingMode?.startsWith('vertical')),
    );
    const index = [...own, undefined].findIndex((line, at) =>
      line && wanted[at] ? offBy(line, wanted[at]) > TOLERANCE : line !== wanted[at],
    );
    if (index >= 0)
      differences.push(
        `${name}: line ${index + 1} of “${text.slice(0, 30)}” is ${inMillimetres(own[index])}, not ${inMillimetres(wanted[index])}`,
      );
  }
  if (mostUnlike === undefined && !(SAVED && differences.length > 0)) return differences;

  const drawn = await pixelsOf({ key: name, ...job.trim, nodes: (await paint(root, job)).nodes }, assets, scale);
  const shot = PNG.sync.read(await page.screenshot({ clip: { x: 0, y: 0, width: drawn.width, height: drawn.height } }));
  const share = shareUnlike(drawn, shot);
  if (share > mostUnlike) differences.push(`${name}: ${(100 * share).toFixed(2)}% of the pixels differ`);
  if (SAVED && differences.length > 0) {
    const both = new PNG({ width: 2 * drawn.width + 4, height: drawn.height });
    for (const [index, picture] of [drawn, shot].entries())
      PNG.bitblt(picture, both, 0, 0, drawn.width, drawn.height, index * (drawn.width + 4), 0);
    mkdirSync(SAVED, { recursive: true });
    writeFileSync(join(SAVED, `${name.replace(/\W+/g, '-')}.png`), PNG.sync.write(both));
  }
  return differences;
}
