import type { Problems } from '../../diagnostics/problems.ts';
import { drawingOf } from '../../drawing/key.ts';
import type { Face, Piece } from '../../face/face.ts';
import { outlineOf } from '../../impose/art/shape.ts';
import type { RasterJob } from '../../output/png/job.ts';
import { toSvg } from '../../output/svg/write.ts';
import { toPoints } from '../../units/length.ts';
import { type ExportJob, sharedBack } from './job.ts';
import { FileNames } from './names.ts';
import { QUANTITIES, type Quantity, quantitiesCsv } from './quantities.ts';
import { rasterise, type Shot } from './rasterise.ts';
import { facePage, fitOf } from './service.ts';

const DPI = 300;
/** A board of 20 inches square, with its bleed. More would take too much memory. */
const MOST_PIXELS = 37_000_000;

/** A folder for each component, with a PNG for each face. A back that all its pieces share is written once. */
export async function exportPng(job: ExportJob, problems: Problems): Promise<void> {
  const folders = new FileNames();
  const shots: Shot[] = [];
  const files = [`${QUANTITIES}.csv`];
  const quantities: Quantity[] = [];
  for (const [component, pieces] of job.components) {
    const [folder, names] = [folders.claim(component.key), new FileNames()];
    const shoot = (piece: Piece, side: string, face: Face, name: string): string => {
      const file = `${folder}/${name}.png`;
      files.push(file);
      shots.push({
        piece,
        side,
        job: () => rasterJob(job, piece, side, face, problems),
        keep: (bytes) => job.add(file, bytes),
      });
      return file;
    };
    // Fronts take their names first, so that each is its row's id wherever it can be.
    const named = pieces.map((piece) => ({ piece, name: names.claim(piece.row.id) }));
    const [[first], back] = [pieces, sharedBack(pieces)];
    const shared = first && back && shoot(first, 'back', back, names.claim('back'));
    for (const { piece, name } of named) {
      const other = (side: string, face: Face | undefined): string | undefined =>
        face && shoot(piece, side, face, names.claim(name, `-${side}`));
      quantities.push({
        piece,
        places: [shoot(piece, 'front', piece.front, name), shared ?? other('back', piece.back)],
      });
      other('side', piece.panels?.side);
      other('end', piece.panels?.end);
    }
  }
  if (!job.mayWrite(files)) return;
  await rasterise(shots, job.onProgress, problems);
  job.add(`${QUANTITIES}.csv`, quantitiesCsv(['front', 'back'], quantities, job.settings.service));
}

async function rasterJob(
  { assets, settings }: ExportJob,
  piece: Piece,
  side: string,
  face: Face,
  problems: Problems,
): Promise<RasterJob> {
  const { component } = piece;
  const fit = fitOf(component, settings.service);
  const page = fit && facePage(face.drawing, side, fit, settings.bleed);
  const drawing = page ? drawingOf(page.width, page.height, page.nodes) : face.drawing;
  const bleed = page ? 0 : toPoints(settings.bleed);
  const [inchesWide, inchesHigh] = [(drawing.width + 2 * bleed) / 72, (drawing.height + 2 * bleed) / 72];
  // A service takes nothing but its exact canvas.
  const dpi = fit ? DPI : Math.min(DPI, Math.floor(Math.sqrt(MOST_PIXELS / (inchesWide * inchesHigh))));
  if (dpi < DPI) {
    problems.warning(
      'export-resolution',
      component.span,
      `\`${component.key}\` is so large that it is exported at ${dpi} dpi`,
      {
        hint: 'for full sharpness, use `cutsheet export pages`, which has no pixels',
      },
    );
  }
  const pixels = {
    width: Math.max(1, Math.round(inchesWide * dpi)),
    height: Math.max(1, Math.round(inchesHigh * dpi)),
  };
  const clip =
    settings.bleed === 0 && component.shape !== 'rectangle'
      ? { d: outlineOf(component, 0, side === 'back') }
      : undefined;
  return { svg: await toSvg(drawing, assets, { bleed, clip, pixels, problems }), opaque: !clip, dpi };
}
