// Sheets to print, with Silhouette's marks or bare for a laser, and the lines that cut them.
import type { Problems } from '../../../diagnostics/problems.ts';
import { counted } from '../../../diagnostics/wording.ts';
import { BLACK } from '../../../drawing/color.ts';
import type { Page } from '../../../drawing/document.ts';
import type { DrawNode } from '../../../drawing/drawing.ts';
import { boxAround, translation } from '../../../drawing/geometry.ts';
import { cornersPath, rectPath } from '../../../impose/art/marks.ts';
import { transformLines } from '../../../impose/forms.ts';
import { UNPRINTABLE } from '../../../impose/geometry/frames.ts';
import { sheetLines } from '../../../impose/sheets.ts';
import { type Toolpaths, toolpathsOf } from '../../../output/cut/toolpaths.ts';
import { toolpathDxf, toolpathSvg } from '../../../output/cut/write.ts';
import { streamPdf } from '../../../output/pdf/write.ts';
import { textLine } from '../../../text/label.ts';
import { fitsEitherWay, INCH, type Micrometres, MM, type Size, toPoints } from '../../../units/length.ts';
import type { PrintSettings } from '../../../units/print-settings.ts';
import { PAPER_SIZES } from '../../../units/sizes.ts';
import type { ExportJob } from '../job.ts';
import type { Cutter } from '../targets.ts';
import { type Bed, imposeOn, ranges } from './bed.ts';

export const SHEETS = 'sheets.pdf';

const MARKS = { inset: 10 * MM, square: 5 * MM, arm: 20 * MM, thickness: 0.3 * MM };
/** No cut lies outside the marks, and no art in a corner that a mark spans, where the sensor would take it for one. */
const MARKED_MARGIN = { x: MARKS.inset + 2 * MM, y: MARKS.inset + MARKS.arm + 6 * MM, label: 20 * MM };
/** Room above for the sheet's label, and as much below, so that backs lie behind their fronts. */
const BARE_MARGIN = { x: UNPRINTABLE, y: UNPRINTABLE + 6 * MM, label: UNPRINTABLE + 2 * MM };

interface Template {
  readonly name: string;
  readonly toolpaths: Toolpaths;
  readonly sheets: number[];
}

/** Gives its part of the guide. */
export async function addMarkedSheets(
  cutter: Cutter,
  print: PrintSettings,
  job: ExportJob,
  problems: Problems,
): Promise<string[]> {
  const { paper } = print;
  const margin = cutter === 'laser' ? BARE_MARGIN : MARKED_MARGIN;
  const within = ({ width, height }: Size): Size => ({
    width: Math.max(0, width - 2 * margin.x),
    height: Math.max(0, height - 2 * margin.y),
  });
  const bed: Bed = {
    ...within(paper),
    name: cutter === 'laser' ? `${paper.name} paper` : `between the marks on ${paper.name} paper`,
    remedy(size) {
      const [name] = [...PAPER_SIZES].find(([, other]) => fitsEitherWay(size, within(other))) ?? [];
      const [width, height] = [size.width + 2 * margin.x, size.height + 2 * margin.y].map((side) =>
        Math.ceil(side / MM),
      );
      return `use \`--paper ${name ?? `${width}x${height}mm`}\``;
    },
  };
  const sheets = imposeOn(bed, print, job, problems);
  if (!sheets || problems.hasErrors) return [];

  const centred = translation(toPoints(margin.x - UNPRINTABLE), toPoints(margin.y - UNPRINTABLE));
  const templates = new Map<string, Template>();
  let count = 0;
  const pages = sheets.pages.map((page, index): Page => {
    const nodes: DrawNode[] = [
      { kind: 'group', transform: centred, children: sheets.document.pages[index]?.nodes ?? [] },
    ];
    if (page.kind === 'fronts') {
      const lines = sheetLines(page).map((each) => transformLines(centred, each));
      const key = JSON.stringify(lines);
      const template = templates.get(key) ?? {
        name: `cut-${templates.size + 1}`,
        toolpaths: toolpathsOf(lines),
        sheets: [],
      };
      templates.set(key, template);
      template.sheets.push(++count);
      const place = {
        x: toPoints(paper.width / 2),
        y: toPoints(margin.label),
        maxWidth: toPoints(bed.width - 2 * MARKS.arm - 10 * MM),
      };
      const label = `${count} · ${template.name} · ${job.title.name}`;
      nodes.push(...textLine(job.assets.fonts, label, { ...place, size: 7, align: 'center', direction: 'ltr' }).nodes);
      if (cutter !== 'laser') nodes.push(...registrationMarks(paper, cutter === 'silhouette-4'));
    }
    return { width: toPoints(paper.width), height: toPoints(paper.height), nodes };
  });
  const document = { ...sheets.document, title: `${job.title.name}: sheets for a cutter`, pages };
  await streamPdf(document, job.assets, job.open(SHEETS), problems, {
    dpi: print.dpi,
    onProgress: (done, total) => job.onProgress?.({ step: `writing ${SHEETS}`, done, total }),
  });
  for (const { name, toolpaths } of templates.values()) {
    job.add(`${name}.svg`, toolpathSvg(toolpaths, paper));
    job.add(`${name}.dxf`, toolpathDxf(toolpaths, paper));
  }
  const sides =
    document.duplex === 'simplex'
      ? 'on one side'
      : `on both sides, flipped on the ${document.duplex?.replace('-', ' ')}`;
  return [
    cutter === 'laser' ? 'LASER' : 'SILHOUETTE OR LASER',
    '',
    `Print ${SHEETS} (${counted(count, 'sheet')}) on ${paper.name} paper at actual size, ${sides}.`,
    ...(cutter === 'laser' ? [] : silhouetteSteps(cutter)),
    'Each sheet bears its number and the name of its cut file, which comes as SVG and as DXF, in millimetres.',
    'Red lines are cut, and blue ones scored.',
    'A program may move or resize a file as it opens it. Select all its lines, and check them against this list.',
    '',
    ...[...templates.values()].flatMap(describe),
  ];
}

function registrationMarks({ width, height }: Size, hasFourCorners: boolean): DrawNode[] {
  const { inset, square, arm, thickness } = MARKS;
  const corner = (across: 1 | -1, down: 1 | -1): DrawNode => {
    const [x, y] = [across > 0 ? inset : width - inset, down > 0 ? inset : height - inset];
    const d = cornersPath([
      [x + across * arm, y],
      [x, y],
      [x, y + down * arm],
    ]);
    return { kind: 'path', d, stroke: { paint: BLACK, width: toPoints(thickness) } };
  };
  const block: DrawNode = {
    kind: 'path',
    d: rectPath({ x: inset, y: inset, width: square, height: square }),
    fill: BLACK,
  };
  return [corner(-1, 1), corner(1, -1), ...(hasFourCorners ? [corner(1, 1), corner(-1, -1)] : [block])];
}

function measure(length: Micrometres): string {
  return `${(length / MM).toFixed(2)} mm (${(length / INCH).toFixed(3)} in)`;
}

function silhouetteSteps(cutter: Cutter): string[] {
  return [
    `In Silhouette Studio, set that page size and turn on registration marks, of the kind with ${cutter === 'silhouette-4' ? 'four corners' : 'a square and two corners'}:`,
    `  length ${measure(MARKS.arm)}, every inset ${measure(MARKS.inset)}, and the thinnest line.`,
  ];
}

function describe({ name, toolpaths: { cuts, scores }, sheets }: Template): string[] {
  const { x, y, width, height } = boxAround(cuts.flatMap(({ points }) => points));
  return [
    `${name}: ${sheets.length > 1 ? 'sheets' : 'sheet'} ${ranges(sheets)}${scores.length > 0 ? ', with scores' : ''}`,
    `  ${measure(width)} wide, ${measure(height)} high`,
    `  ${measure(x)} from the left of the page, ${measure(y)} from its top`,
  ];
}
