import { PNG } from 'pngjs';
import { loadAssets } from '../../src/assets/load.ts';
import type { Drawing, DrawNode, Matrix } from '../../src/drawing/drawing.ts';
import { compose, IDENTITY, transformBox, transformPoint, translation } from '../../src/drawing/geometry.ts';
import { visitLeaves } from '../../src/drawing/walk.ts';
import type { FaceOptions } from '../../src/face/face.ts';
import { checkTemplates, renderPieces } from '../../src/face/pieces.ts';
import { writePdf } from '../../src/output/pdf/write.ts';
import { gameFrom } from '../support/games.ts';
import { readPdf } from '../support/pdf.ts';

export const MM = 72 / 25.4;

type Contents = Record<string, string | Uint8Array>;

export async function renderGame(files: Contents, options: Partial<FaceOptions> = {}) {
  const { game, problems } = await gameFrom(files);
  const assets = await loadAssets(game, problems);
  const wanted = game.components.flatMap((component) =>
    component.rows.map((row) => ({ component, row, copies: row.copies })),
  );
  checkTemplates(game, assets, problems);
  const pieces = await renderPieces(
    game,
    assets,
    wanted,
    { bleed: 0, ink: 'full', cache: false, ...options },
    problems,
  );
  const { list } = problems;
  return {
    game,
    assets,
    pieces,
    problems: list,
    /** Such as `glyph-missing rows.yaml:2`. */
    found: list.map(({ code, file, line }) => `${code} ${file}:${line}`),
    texts: pieces.map(({ front }) => textOf(front.drawing)),
    /** One face on a page 20 pt wider on every side, read back. `colorAt` takes millimetres from the trim's corner. */
    async printed(drawing: Drawing = pieces[0].front.drawing) {
      const nodes: DrawNode[] = [{ kind: 'stamp', drawing, transform: translation(20, 20) }];
      const page = { width: drawing.width + 40, height: drawing.height + 40, nodes };
      const [read] = (await readPdf(await writePdf({ title: 'Test', pages: [page] }, assets, problems))).pages;
      const pixels = await read.pixels(144);
      return { ...read, pixels, colorAt: (x: number, y: number) => pixels.colorAt(20 + x * MM, 20 + y * MM) };
    },
  };
}

export interface Setting extends Partial<FaceOptions> {
  /** Row n is on line n of rows.yaml. */
  rows?: object[];
  component?: object;
  game?: object;
  files?: Contents;
}

/** A deck of poker cards on this template, which is card.hbs. */
export function render(
  template: string,
  { rows = [{ name: 'One' }], component, game, files, ...options }: Setting = {},
) {
  const cards = { kind: 'cards', size: 'poker', front: 'card.hbs', items: 'rows.yaml', ...component };
  const settings = { format: 1, name: 'Test', icons: { coin: 'game-icons:two-coins' }, components: { cards }, ...game };
  const lines = rows.map((row) => `- ${JSON.stringify(row)}\n`).join('');
  return renderGame(
    { 'game.yaml': JSON.stringify(settings, null, 1), 'rows.yaml': lines, 'card.hbs': template, ...files },
    options,
  );
}

export function card(content: string, style = '') {
  return `<div style="padding: 5mm; ${style}">${content}</div>`;
}

/** Each run of text with its place and size, in points. */
export function runsOf(drawing: Drawing) {
  const runs: { text: string; x: number; y: number; width: number; size: number; font: string; fill: unknown }[] = [];
  visitLeaves(drawing.nodes, (node, matrix) => {
    if (node.kind !== 'text') return;
    const [x, y] = transformPoint(matrix, [node.x, node.y]);
    const scale = Math.hypot(matrix[0], matrix[1]);
    runs.push({ ...node, x, y, width: node.width * scale, size: node.size * scale, fill: node.fill });
  });
  return runs;
}

export function textOf(drawing: Drawing) {
  return runsOf(drawing)
    .map(({ text, y }, index, all) => (index > 0 && Math.abs(all[index - 1].y - y) > 1 ? `\n${text}` : text))
    .join('');
}

/** The outermost icons and pictures, in points. */
export function stampsOf(nodes: readonly DrawNode[], matrix: Matrix = IDENTITY) {
  return nodes.flatMap((node) => {
    if (node.kind === 'group') return stampsOf(node.children, compose(matrix, node.transform ?? IDENTITY));
    if (node.kind !== 'stamp') return [];
    return { ...transformBox(compose(matrix, node.transform), { ...node.drawing, x: 0, y: 0 }), color: node.color };
  });
}

export function png(width: number, height: number, colorAt: (x: number, y: number) => number[] = () => [255, 0, 0]) {
  const picture = new PNG({ width, height });
  for (let at = 0; at < width * height; at++)
    picture.data.set([...colorAt(at % width, Math.floor(at / width)), 255], 4 * at);
  return PNG.sync.write(picture);
}
