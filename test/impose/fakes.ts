import { Bitmaps } from '../../src/assets/bitmaps/bitmaps.ts';
import { Problems } from '../../src/diagnostics/problems.ts';
import type { DrawNode, Matrix } from '../../src/drawing/drawing.ts';
import { compose, grown, IDENTITY, rectanglePath, transformPoint } from '../../src/drawing/geometry.ts';
import type { Face, Piece } from '../../src/face/face.ts';
import { bundledFonts } from '../../src/fonts/families.ts';
import type { Component, Game } from '../../src/game/game.ts';
import { imposeSheets } from '../../src/impose/sheets.ts';
import { ENGLISH } from '../../src/language/own-words.ts';
import { writePdf } from '../../src/output/pdf/write.ts';
import { textLine } from '../../src/text/label.ts';
import { fromPoints, type Size, toPoints } from '../../src/units/length.ts';
import { A4, type PrintSettings } from '../../src/units/print-settings.ts';
import { POKER } from '../../src/units/sizes.ts';

export const fonts = bundledFonts();
export const mm = (width: number, height = width) => ({ width: width * 1000, height: height * 1000 });

const GAME = { name: 'Tiny Office', version: '0.1.0', words: ENGLISH } as Game;
const BLEED = 18;

/** A flat colour that reaches well into the bleed, with its key written in the middle. */
export function faceOf(key: string, size: Size, background = '#3366cc'): Face {
  const box = { x: 0, y: 0, width: toPoints(size.width), height: toPoints(size.height) };
  const label = textLine(fonts, key, { size: 7, x: box.width / 2, y: box.height / 2, align: 'center' });
  const nodes: DrawNode[] = [{ kind: 'path', d: rectanglePath(grown(box, BLEED)), fill: background }, ...label.nodes];
  const drawing = { key, width: box.width, height: box.height, bleed: BLEED, nodes };
  return { drawing, contentHash: key, parts: {}, background };
}

type Options = Partial<Component> & { count?: number; copies?: number; backed?: boolean };

/** The pieces of one component. Their faces are keyed `F:KEY-N` and `B:KEY-N`. */
export function piecesOf(key: string, { count = 1, copies = 1, backed = false, ...rest }: Options = {}): Piece[] {
  const rows = Array.from({ length: count }, (_, index) => ({ id: `${key}-${index}`, name: `${key} ${index}` }));
  const span = { file: 'game.yaml', line: 3, column: 3 };
  const defaults = { kind: 'cards', size: POKER, shape: 'rectangle', cornerRadius: 3000, twoSided: false };
  const component = { key, name: key, span, rows, ...defaults, ...rest } as unknown as Component;
  const { size, box } = component;
  return component.rows.map((row) => ({
    component,
    row,
    copies,
    front: faceOf(`F:${row.id}`, size),
    back: backed ? faceOf(`B:${row.id}`, size, '#cc6633') : undefined,
    panels: box && {
      side: faceOf(`S:${row.id}`, { width: size.height, height: box.depth }),
      end: faceOf(`E:${row.id}`, { width: size.width, height: box.depth }),
    },
  }));
}

export function impose(pieces: Piece[], changes: Partial<PrintSettings> = {}, given = GAME) {
  const game = { ...GAME, version: undefined, ...given };
  const defaults = { paper: A4, backs: 'duplex-long', backOffset: { x: 0, y: 0 }, bleed: 0, ink: 'full' } as const;
  const settings = { ...defaults, ...changes };
  const problems = new Problems();
  const sheets = imposeSheets(game, pieces, settings, { fonts }, problems);
  return { ...sheets, settings, problems: problems.list };
}

export function pdfOf(document) {
  return writePdf(document, { fonts, bitmaps: new Bitmaps() }, new Problems());
}

/** Each face that some nodes draw, found by walking them as a writer would. Lengths are micrometres. */
export function facesIn(nodes: readonly DrawNode[], outer: Matrix = IDENTITY) {
  return nodes.flatMap((node) => {
    if (node.kind === 'group') return facesIn(node.children, compose(outer, node.transform ?? IDENTITY));
    if (node.kind !== 'stamp' || node.drawing.key[1] !== ':') return [];
    const matrix = compose(outer, node.transform);
    /** Where a point of the face, given as shares of its width and height, lies on the page. */
    const at = (across: number, down: number) =>
      transformPoint(matrix, [across * node.drawing.width, down * node.drawing.height]).map(fromPoints);
    return [{ key: node.drawing.key, at }];
  });
}
