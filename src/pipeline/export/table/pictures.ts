import type { Problems } from '../../../diagnostics/problems.ts';
import { WHITE } from '../../../drawing/color.ts';
import type { Drawing } from '../../../drawing/drawing.ts';
import { boxOf, rectanglePath } from '../../../drawing/geometry.ts';
import { drawingOf } from '../../../drawing/key.ts';
import type { Piece } from '../../../face/face.ts';
import type { Component } from '../../../game/game.ts';
import { outlineOf } from '../../../impose/art/shape.ts';
import { encodeJpeg, encodePixels } from '../../../output/png/encode.ts';
import { toSvg } from '../../../output/svg/write.ts';
import { type PixelSize, type SheetGrid, SheetImage } from '../../../output/table/sheets.ts';
import { textLine } from '../../../text/label.ts';
import { toPoints } from '../../../units/length.ts';
import type { ExportJob } from '../job.ts';
import { rasterise, type Shot } from '../rasterise.ts';

/** `cut` is a PNG that is transparent outside the piece's shape. The others are opaque. */
export type PictureKind = 'png' | 'cut' | 'jpeg';

/** One face in a picture. */
export interface Cell {
  readonly piece: Piece;
  readonly side: string;
  readonly drawing: Drawing;
  /** Counted along each row of a sheet. Default: its place in the list. */
  readonly index?: number;
}

/** Its address is known once `Pictures.draw` has run. */
interface Picture {
  address: string;
}

/** Writes a picture's file, and gives the address by which the table finds it. */
export type KeepPicture = (bytes: Uint8Array, extension: string, first: Cell) => string;

const PLAIN_BACK = '#3b4252';

/** Gathers the pictures that a table needs, then draws them all at once. They are made from pixels alone, so they hold no metadata. */
export class TablePictures {
  readonly #shots: Shot[] = [];
  readonly #planned = new Map<string, Picture>();

  constructor(
    private readonly job: ExportJob,
    private readonly keep: KeepPicture,
    private readonly problems: Problems,
  ) {}

  single(cell: Cell, pixels: PixelSize, kind: PictureKind): Picture {
    return this.sheet([cell], { columns: 1, rows: 1, cell: pixels }, kind);
  }

  sheet(cells: readonly Cell[], grid: SheetGrid, kind: PictureKind): Picture {
    const component = cells[0]?.piece.component;
    const clip =
      kind === 'cut' && component
        ? { d: outlineOf(component, 0, cells[0]?.side === 'back'), evenOdd: true }
        : undefined;
    const key = JSON.stringify([kind, clip, grid, cells.map(({ drawing, index }) => [drawing.key, index])]);
    const known = this.#planned.get(key);
    if (known) return known;
    const picture = { address: '' };
    this.#planned.set(key, picture);
    let image: SheetImage | undefined;
    for (const [place, cell] of cells.entries()) {
      const options = { pixels: grid.cell, clip, problems: this.problems };
      this.#shots.push({
        ...cell,
        job: async () => ({ svg: await toSvg(cell.drawing, this.job.assets, options), opaque: !clip, raw: true }),
        keep: async (pixels) => {
          image ??= new SheetImage(grid, !clip);
          image.setCell(cell.index ?? place, pixels);
          if (place < cells.length - 1) return;
          const bytes = await (kind === 'jpeg' ? encodeJpeg(image) : encodePixels(image, kind === 'cut'));
          picture.address = this.keep(bytes, kind === 'jpeg' ? 'jpg' : 'png', cells[0] ?? cell);
          image = undefined;
        },
      });
    }
    return picture;
  }

  draw(): Promise<void> {
    return rasterise(this.#shots, this.job.onProgress, this.problems);
  }

  /** A card on a table must have a back. */
  backOf(piece: Piece): Cell {
    return { piece, side: 'back', drawing: piece.back?.drawing ?? this.plainBack(piece.component) };
  }

  /** It tells nothing but the component. */
  plainBack({ name, size }: Component): Drawing {
    const box = boxOf({ width: toPoints(size.width), height: toPoints(size.height) });
    const style = {
      size: box.width / 11,
      weight: 700,
      color: WHITE,
      align: 'center',
      maxWidth: 0.85 * box.width,
    } as const;
    const label = textLine(this.job.assets.fonts, name, {
      ...style,
      x: box.width / 2,
      y: box.height / 2 + style.size / 3,
    });
    return drawingOf(box.width, box.height, [
      { kind: 'path', d: rectanglePath(box), fill: PLAIN_BACK },
      ...label.nodes,
    ]);
  }
}

export function frontOf(piece: Piece): Cell {
  return { piece, side: 'front', drawing: piece.front.drawing };
}

/** A piece with no back looks the same from both sides. */
export function otherSideOf(piece: Piece): Cell {
  return piece.back ? { piece, side: 'back', drawing: piece.back.drawing } : frontOf(piece);
}

/** In lots of at most `size`. */
export function lotsOf<T>(items: readonly T[], size: number): T[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, lot) => items.slice(lot * size, (lot + 1) * size));
}

export function haveOwnBacks(pieces: readonly Piece[]): boolean {
  return pieces.some(({ back }) => back?.drawing.key !== pieces[0]?.back?.drawing.key);
}
