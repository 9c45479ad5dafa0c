// The gallery of layouts, drawn with the designer's own rows.

import { HTTPException } from 'hono/http-exception';
import { loadAssets } from '../../assets/load.ts';
import { Problems } from '../../diagnostics/problems.ts';
import { renderPieces } from '../../face/pieces.ts';
import { cellOfGrid, readGrid } from '../../game/board-grid.ts';
import { STICKER } from '../../game/component.ts';
import { totalCopies } from '../../game/count.ts';
import type { Component, Game, Shape } from '../../game/game.ts';
import { SOLID_SIDES } from '../../game/solids.ts';
import { FINISHED, type GalleryLayout, isBoard, LAYOUTS } from '../../pipeline/gallery/layouts.ts';
import {
  canBeFinished,
  fileNamer,
  lookOf,
  type NewRows,
  suggestedLayout,
} from '../../pipeline/gallery/new-component.ts';
import { nounFor } from '../../pipeline/gallery/new-game.ts';
import { partsFor, placeColumns, tellingRows } from '../../pipeline/gallery/parts.ts';
import { formatOf } from '../../source/data-format.ts';
import { openFiles } from '../../source/open-files.ts';
import { visibleSheetNames } from '../../source/workbook/read.ts';
import { parseYaml } from '../../source/yaml.ts';
import { formatSize } from '../../units/length.ts';
import { PIECE_SIZES, POKER, parseSize } from '../../units/sizes.ts';
import type { DrawnLayout, RowSource, RowSummary } from '../start-api.ts';
import { cutOut, faceOptionsOf, THUMBNAIL_DPI } from './faces.ts';
import type { Trays } from './trays.ts';
import type { Workspace } from './workspace.ts';

const FRONTS_SHOWN = 3;

export interface GallerySetting {
  readonly trays: Trays;
  readonly workspace?: Workspace;
}

type Rows = Pick<NewRows, 'game' | 'component' | 'overlay' | 'table'> & { readonly root?: string };

async function rowsOf(
  { trays, workspace }: GallerySetting,
  source: RowSource,
  layout: GalleryLayout,
): Promise<{ rows?: Rows; problems: Problems }> {
  if (source.component === undefined) return trays.read(source, layout);
  const { saved, place } = (await workspace?.state) ?? {};
  const component = saved?.game?.components.find(({ key }) => key === source.component);
  if (!saved?.game || !component) throw new HTTPException(409, { message: 'That component is no longer in the game.' });
  return { rows: { game: saved.game, component, overlay: saved.overlay, root: place?.root }, problems: new Problems() };
}

export async function describeRows(setting: GallerySetting, source: RowSource): Promise<RowSummary> {
  const material = setting.trays.materialOf(source);
  const { sheet, pictures } = material;
  const isOwn = source.component !== undefined || sheet !== undefined || pictures.size > 0;
  const { rows, problems } = isOwn ? await rowsOf(setting, source, FINISHED) : { problems: new Problems() };
  const columns = rows ? placeColumns(rows.component, source.parts) : [];
  const isOffered = (layout: GalleryLayout): boolean =>
    layout === FINISHED ? canBeFinished(columns) : !isOwn || isBoard(layout) === (rows?.component.kind === 'board');
  const offered = rows?.table?.columns.filter(({ isOffered }) => isOffered).map(({ header }) => header) ?? [];
  const sides = totalCopies(rows?.component.rows ?? []);
  const canBeDie = !isOwn || (sides > 1 && sides <= Math.max(...SOLID_SIDES));
  const layouts = LAYOUTS.filter(isOffered).filter(({ piece }) => canBeDie || piece.kind !== 'dice');
  const suggested = rows && suggestedLayout(rows.component, columns);
  return {
    problems: problems.list,
    layouts: (problems.hasErrors ? [] : layouts).map((layout) => {
      return { key: layout.key, title: layout.title, isBoard: isBoard(layout), noun: nounFor(material, layout) };
    }),
    suggested: (layouts.find((layout) => layout === suggested) ?? layouts[0] ?? FINISHED).key,
    sheet: sheet?.name,
    worksheets: sheet && formatOf(sheet.name) === 'workbook' ? visibleSheetNames(sheet.bytes, sheet.name) : [],
    rows: rows?.component.rows.length ?? 0,
    pictures: pictures.size,
    spare: rows?.table?.spare ?? [],
    unpictured: rows?.table?.unpictured ?? [],
    columns: columns
      .filter(({ label }) => !offered.includes(label))
      .map(({ key, label, part, field }) => ({ key, label, part, choices: partsFor(field) })),
  };
}

export async function drawLayout(
  setting: GallerySetting,
  source: RowSource,
  layout: GalleryLayout,
): Promise<DrawnLayout> {
  const { rows, problems: unread } = await rowsOf(setting, source, layout);
  const size = parseSize(layout.piece.size, PIECE_SIZES) ?? POKER;
  if (!rows) return { fronts: [], size: formatSize(size), leftOut: [], problems: unread.list };
  const columns = placeColumns(rows.component, source.parts);
  const { declaration, templates, shown } = lookOf(
    layout,
    columns,
    'gallery',
    fileNamer((name) => rows.game.files.has(name)),
  );
  const overlay = new Map([
    ...rows.overlay,
    ...[...templates].map(([name, text]) => [name, Buffer.from(text)] as const),
  ]);
  const game: Game = { ...rows.game, files: openFiles(rows.game.files.folder, { root: rows.root, overlay }) };
  const [front, back] = [declaration.front, declaration.back].map((value) =>
    typeof value === 'string' ? { value, span: game.span } : undefined,
  );
  const shape = (layout.piece.shape ?? 'rectangle') as Shape;
  const grid = layout.piece.grid && parseYaml(JSON.stringify(layout.piece.grid), game.span, unread);
  const component: Component = {
    ...rows.component,
    kind: 'cards',
    size,
    shape,
    cornerRadius: shape === 'rounded' ? STICKER.radius : 0,
    front,
    back,
    box: undefined,
    die: undefined,
    outline: undefined,
    folds: undefined,
    grid: grid && readGrid(grid, size, cellOfGrid(grid, unread), unread),
  };
  const wanted = tellingRows(component, columns, FRONTS_SHOWN).map((row) => ({ component, row, copies: 1 }));
  const problems = new Problems();
  const assets = await loadAssets(game, new Problems());
  const pieces = await renderPieces(game, assets, wanted, faceOptionsOf(game, true), problems);
  const [first] = pieces;
  const options = { dpi: THUMBNAIL_DPI };
  const offered = rows.table?.columns.filter(({ isOffered }) => isOffered).map(({ header }) => header) ?? [];
  const isLeftOut = ({ key, part, label, texts }: (typeof columns)[number]): boolean =>
    part !== 'none' && !shown.has(key) && !offered.includes(label) && texts.some(Boolean);
  return {
    fronts: await Promise.all(
      pieces.slice(0, FRONTS_SHOWN).map((piece) => cutOut(piece.front, piece, assets, options)),
    ),
    back: first?.back && layout.back !== 'front' ? await cutOut(first.back, first, assets, options) : undefined,
    size: formatSize(size),
    leftOut: columns.filter(isLeftOut).map(({ label }) => label),
    problems: problems.list,
  };
}
