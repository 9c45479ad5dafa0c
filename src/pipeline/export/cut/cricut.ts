// Design Space prints its own marks, and cuts wherever a picture turns transparent.
import type { Problems } from '../../../diagnostics/problems.ts';
import { counted } from '../../../diagnostics/wording.ts';
import { WHITE } from '../../../drawing/color.ts';
import type { Page } from '../../../drawing/document.ts';
import type { Drawing, Matrix } from '../../../drawing/drawing.ts';
import { boxAround, cornersOf, translation } from '../../../drawing/geometry.ts';
import { drawingOf } from '../../../drawing/key.ts';
import { pathBounds } from '../../../drawing/path.ts';
import { type DieLines, transformLines } from '../../../impose/forms.ts';
import { sheetLines } from '../../../impose/sheets.ts';
import { toolpathsOf } from '../../../output/cut/toolpaths.ts';
import { toolpathSvg } from '../../../output/cut/write.ts';
import { toSvg } from '../../../output/svg/write.ts';
import type { PixelSize } from '../../../output/table/sheets.ts';
import { INCH, MM } from '../../../units/length.ts';
import type { PrintSettings } from '../../../units/print-settings.ts';
import type { ExportJob } from '../job.ts';
import { rasterise, type Shot } from '../rasterise.ts';
import { type Bed, imposeOn } from './bed.ts';

const BED: Bed = { name: 'Cricut’s Print Then Cut area', width: 6.75 * INCH, height: 9.25 * INCH };
const DPI = 300;
/** Half the gap between pieces, in which Design Space adds a bleed of its own. */
const SPACING = 1.5 * MM;

/** Gives its part of the guide. */
export async function addCricutPictures(print: PrintSettings, job: ExportJob, problems: Problems): Promise<string[]> {
  const backs = print.backs === 'none' ? 'none' : 'duplex-long';
  const sheets = imposeOn(BED, { ...print, backs, backOffset: { x: 0, y: 0 }, bleed: SPACING }, job, problems);
  if (!sheets || problems.hasErrors) return [];
  const shots: Shot[] = [];
  const pictures = new Map<string, { file: string; size: string; copies: number; folds?: string }>();
  const counts = { fronts: 0, backs: 0 };
  for (const [index, sheetPage] of sheets.pages.entries()) {
    const [page, front, piece] = [
      sheets.document.pages[index],
      sheets.pages[index - 1],
      sheetPage.placements[0]?.piece,
    ];
    if (!page || !piece) continue;
    const side = sheetPage.kind === 'backs' ? 'backs' : 'fronts';
    const mirror: Matrix = [-1, 0, 0, 1, page.width, 0];
    const backed = front?.placements.filter((placement) => placement.piece.back) ?? [];
    const lines =
      side === 'fronts'
        ? sheetLines(sheetPage)
        : sheetLines({ ...sheetPage, placements: backed }).map((each) => transformLines(mirror, each));
    const { drawing, pixels, within } = cutOut(page, lines);
    const known = pictures.get(drawing.key);
    if (known) {
      known.copies += 1;
      continue;
    }
    const [width, height] = [pixels.width, pixels.height].map((side) => (side / DPI).toFixed(3));
    const name = `cricut/${side}-${++counts[side]}`;
    const folds =
      side === 'fronts' && lines.some(({ scores, slits }) => scores + slits !== '') ? `${name}-lines.svg` : undefined;
    const file = `${name}-${width}in-wide.png`;
    pictures.set(drawing.key, { file, size: `${width} × ${height} in`, copies: 1, folds });
    if (folds)
      job.add(
        folds,
        toolpathSvg(toolpathsOf(within), { width: (pixels.width * INCH) / DPI, height: (pixels.height * INCH) / DPI }),
      );
    shots.push({
      piece,
      side: 'sheet',
      job: async () => ({ svg: await toSvg(drawing, job.assets, { pixels, problems }), dpi: DPI }),
      keep: (png) => job.add(file, png),
    });
  }
  await rasterise(shots, job.onProgress, problems);
  return [
    'CRICUT',
    '',
    'In Design Space, upload a picture as a Print Then Cut image, and erase nothing.',
    'Set its width to the one in its name. Print it from Design Space, with its bleed on, then cut.',
    ...(counts.backs > 0
      ? ['Backs are cut by themselves, to glue behind the fronts. A sheet of backs mirrors its fronts.']
      : []),
    ...([...pictures.values()].some(({ folds }) => folds)
      ? [
          'A lines file has the picture’s size. Lay it over the picture, set its blue lines to Score, delete its outlines, and attach it.',
        ]
      : []),
    '',
    ...[...pictures.values()].map(
      ({ file, size, copies, folds }) =>
        `${file}: ${size}, ${counted(copies, 'copy', 'copies')}${folds ? `, with ${folds}` : ''}`,
    ),
  ];
}

/** What lies within the cuts, with no margin, since Design Space measures a picture without one. */
function cutOut(page: Page, lines: readonly DieLines[]): { drawing: Drawing; pixels: PixelSize; within: DieLines[] } {
  const box = boxAround(lines.flatMap(({ cut }) => [pathBounds(cut) ?? []].flat().flatMap(cornersOf)));
  const pixels = { width: Math.round((box.width * DPI) / 72), height: Math.round((box.height * DPI) / 72) };
  const transform = translation(-box.x, -box.y);
  const clip = { d: lines.map(({ cut }) => cut).join(''), evenOdd: true };
  // A face may leave paper bare, and bare must not be cut away.
  const children = [{ kind: 'path', ...clip, fill: WHITE, stroke: { paint: WHITE, width: 1 } } as const, ...page.nodes];
  const drawing = drawingOf((pixels.width * 72) / DPI, (pixels.height * 72) / DPI, [
    { kind: 'group', transform, clip, children },
  ]);
  return { drawing, pixels, within: lines.map((each) => transformLines(transform, each)) };
}
