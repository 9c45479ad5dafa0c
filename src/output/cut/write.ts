// Toolpaths as files, in millimetres. Lasers cut pure red and score pure blue, and a blade's program sorts by colour too.
import { type Micrometres, MM, type Size } from '../../units/length.ts';
import type { Polyline, Toolpaths } from './toolpaths.ts';

/** Scores come first, while the sheet still holds its pieces. `index` is the colour's number in a DXF. */
const LAYERS = [
  { part: 'scores', name: 'score', color: '#0000ff', index: 5 },
  { part: 'cuts', name: 'cut', color: '#ff0000', index: 1 },
] as const;
/** 0.1 pt, which laser drivers take for a line to follow. */
const HAIRLINE = 0.035;
const DXF_MILLIMETRES = 4;

function millimetres(length: Micrometres): number {
  return Math.round(length) / MM;
}

export function toolpathSvg(toolpaths: Toolpaths, page: Size): string {
  const [width, height] = [millimetres(page.width), millimetres(page.height)];
  const pathOf = ({ points, isClosed }: Polyline): string =>
    `M${points.map((point) => point.map(millimetres).join(' ')).join('L')}${isClosed ? 'Z' : ''}`;
  // Some importers take no style from a group.
  const groups = LAYERS.filter(({ part }) => toolpaths[part].length > 0).flatMap(({ part, name, color }) => [
    `<g id="${name}">`,
    ...toolpaths[part].map(
      (line) => `<path fill="none" stroke="${color}" stroke-width="${HAIRLINE}" d="${pathOf(line)}"/>`,
    ),
    '</g>',
  ]);
  const root = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}mm" height="${height}mm" viewBox="0 0 ${width} ${height}">`;
  return `${[root, ...groups, '</svg>'].join('\n')}\n`;
}

/** Release 12, with nothing but polylines, which every cutter's program reads. Its origin is the page's bottom left. */
export function toolpathDxf(toolpaths: Toolpaths, page: Size): string {
  const section = (name: string, ...body: (string | number)[][]): (string | number)[] => [
    0,
    'SECTION',
    2,
    name,
    ...body.flat(),
    0,
    'ENDSEC',
  ];
  const table = (name: string, entries: (string | number)[][]): (string | number)[] => [
    ...[0, 'TABLE', 2, name, 70, entries.length],
    ...entries.flatMap((entry) => [0, name, ...entry]),
    ...[0, 'ENDTAB'],
  ];
  const at = (x: Micrometres, y: Micrometres): number[] => [10, millimetres(x), 20, millimetres(page.height - y)];
  const entities = LAYERS.flatMap(({ part, name, index }) => {
    const layer = [8, name.toUpperCase()];
    return toolpaths[part].flatMap(({ points, isClosed }) => [
      ...[0, 'POLYLINE', ...layer, 62, index, 66, 1, 10, 0, 20, 0, 30, 0, 70, Number(isClosed)],
      ...points.flatMap(([x, y]) => [0, 'VERTEX', ...layer, ...at(x, y)]),
      ...[0, 'SEQEND', ...layer],
    ]);
  });
  const codes = [
    ...section(
      'HEADER',
      [9, '$ACADVER', 1, 'AC1009'],
      [9, '$INSUNITS', 70, DXF_MILLIMETRES],
      [9, '$LIMMIN', ...at(0, page.height)],
      [9, '$LIMMAX', ...at(page.width, 0)],
    ),
    ...section(
      'TABLES',
      table('LTYPE', [[2, 'CONTINUOUS', 70, 0, 3, 'Solid', 72, 65, 73, 0, 40, 0]]),
      table(
        'LAYER',
        LAYERS.map(({ name, index }) => [2, name.toUpperCase(), 70, 0, 62, index, 6, 'CONTINUOUS']),
      ),
    ),
    ...section('ENTITIES', entities),
    ...[0, 'EOF'],
  ];
  return `${codes.join('\r\n')}\r\n`;
}
