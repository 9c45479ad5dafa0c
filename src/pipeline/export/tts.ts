import { resolve } from 'node:path';
import type { Problems } from '../../diagnostics/problems.ts';
import { WHITE } from '../../drawing/color.ts';
import type { Drawing } from '../../drawing/drawing.ts';
import { boxOf, rectanglePath } from '../../drawing/geometry.ts';
import { drawingOf } from '../../drawing/key.ts';
import type { Piece } from '../../face/face.ts';
import type { Component } from '../../game/game.ts';
import { encodePixels } from '../../output/png/encode.ts';
import type { RasterJob } from '../../output/png/job.ts';
import { toSvg } from '../../output/svg/write.ts';
import { type DeckSheet, deckItem, looseItem, savedObject, type TableItem } from '../../output/tts/objects.ts';
import { CARDS_PER_SHEET, gridFor, pixelsFor, type SheetGrid, SheetImage } from '../../output/tts/sheets.ts';
import { hashOf } from '../../source/hash.ts';
import { textLine } from '../../text/label.ts';
import { toPoints } from '../../units/length.ts';
import { type ExportJob, sharedBack } from './job.ts';
import { Names } from './names.ts';
import { rasterise, type Shot } from './rasterise.ts';

/** An image's address, which is known only once it has been drawn. */
interface Picture {
  url: string;
}

const PLAIN_BACK = '#3b4252';

/** The images of every piece, and a saved object that puts them on the table. */
export async function exportTts(job: ExportJob, problems: Problems): Promise<void> {
  const file = `${new Names().claim(job.game.slug)}.json`;
  if (!job.mayWrite([file])) return;
  const table = new Table(job, problems);
  const plans = [...job.components].map(([component, pieces]) =>
    component.kind === 'cards' || component.kind === 'tiles'
      ? table.deck(component, pieces)
      : table.loose(component, pieces),
  );
  await rasterise(table.shots, job.onProgress, problems);
  const items = plans.flatMap((plan) => plan());
  job.add(file, savedObject(job.game.name, items));
}

/** Lists what must be drawn. Each plan gives its items once that is done. */
class Table {
  readonly shots: Shot[] = [];
  readonly #job: ExportJob;
  readonly #problems: Problems;
  readonly #singles = new Map<string, Picture>();
  readonly #written = new Set<string>();
  #sheetCount = 0;

  constructor(job: ExportJob, problems: Problems) {
    this.#problems = problems;
    this.#job = job;
  }

  deck(component: Component, pieces: readonly Piece[]): () => TableItem[] {
    const sheets = Array.from({ length: Math.ceil(pieces.length / CARDS_PER_SHEET) }, (_, index) =>
      this.#deckSheet(component, pieces.slice(index * CARDS_PER_SHEET, (index + 1) * CARDS_PER_SHEET)),
    );
    return () => [
      deckItem(
        component,
        sheets.map((sheet) => sheet()),
      ),
    ];
  }

  loose(component: Component, pieces: readonly Piece[]): () => TableItem[] {
    const planned = pieces.map((piece) => {
      const front = this.#single(piece, 'front', piece.front.drawing);
      return { piece, front, back: piece.back ? this.#single(piece, 'back', piece.back.drawing) : front };
    });
    return () =>
      planned.map(({ piece: { row, copies }, front, back }) =>
        looseItem(component, { name: row.name, copies, frontUrl: front.url, backUrl: back.url }),
      );
  }

  #deckSheet(component: Component, pieces: readonly Piece[]): () => DeckSheet {
    this.#sheetCount += 1;
    const [key, grid, [first]] = [this.#sheetCount, gridFor(pieces.length, component.size), pieces];
    const backOf = (piece: Piece): Drawing => piece.back?.drawing ?? this.#plainBack(component);
    const hasUniqueBacks = !sharedBack(pieces) && pieces.some((piece) => piece.back);
    const faces = this.#sheet(pieces, 'front', grid, (piece) => piece.front.drawing);
    const back =
      first && !hasUniqueBacks ? this.#single(first, 'back', backOf(first)) : this.#sheet(pieces, 'back', grid, backOf);
    const cards = pieces.map(({ row, copies }) => ({ name: row.name, copies }));
    return () => ({ key, grid, faceUrl: faces.url, backUrl: back.url, hasUniqueBacks, cards });
  }

  #sheet(pieces: readonly Piece[], side: string, grid: SheetGrid, faceOf: (piece: Piece) => Drawing): Picture {
    const picture = { url: '' };
    let image: SheetImage | undefined;
    for (const [index, piece] of pieces.entries()) {
      const keep = async (pixels: Uint8Array): Promise<void> => {
        image ??= new SheetImage(grid);
        image.setCell(index, pixels);
        if (index < pieces.length - 1) return;
        picture.url = this.#write(piece, await encodePixels(image, false));
        image = undefined;
      };
      this.shots.push({ piece, side, job: () => this.#rasterJob(faceOf(piece), grid.cell, true), keep });
    }
    return picture;
  }

  #single(piece: Piece, side: string, drawing: Drawing): Picture {
    const known = this.#singles.get(drawing.key);
    if (known) return known;
    const picture = { url: '' };
    this.#singles.set(drawing.key, picture);
    const keep = (png: Uint8Array): void => {
      picture.url = this.#write(piece, png);
    };
    this.shots.push({ piece, side, job: () => this.#rasterJob(drawing, pixelsFor(piece.component.size), false), keep });
    return picture;
  }

  async #rasterJob(drawing: Drawing, pixels: SheetGrid['cell'], raw: boolean): Promise<RasterJob> {
    return { svg: await toSvg(drawing, this.#job.assets, { pixels, problems: this.#problems }), opaque: true, raw };
  }

  /** The game remembers an image by its address, so a changed image needs a new name. */
  #write({ component }: Piece, png: Uint8Array): string {
    const { add, folder, settings } = this.#job;
    const name = `${new Names().claim(component.key)}-${hashOf(png).slice(0, 16)}.png`;
    if (!this.#written.has(name)) add(name, png);
    this.#written.add(name);
    if (settings.baseUrl) return settings.baseUrl + encodeURIComponent(name);
    // The game writes a local path this way, with nothing escaped.
    return `file:///${resolve(folder, name).replace(/^\//, '')}`;
  }

  /** A card on the table must have a back. */
  #plainBack({ name, size }: Component): Drawing {
    const box = boxOf({ width: toPoints(size.width), height: toPoints(size.height) });
    const style = {
      size: box.width / 11,
      weight: 700,
      color: WHITE,
      align: 'center',
      maxWidth: 0.85 * box.width,
    } as const;
    const label = textLine(this.#job.assets.fonts, name, {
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
