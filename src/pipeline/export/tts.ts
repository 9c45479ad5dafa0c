import { resolve } from 'node:path';
import { groupBy } from '../../diagnostics/group-by.ts';
import type { Problems } from '../../diagnostics/problems.ts';
import { WHITE } from '../../drawing/color.ts';
import type { Component } from '../../game/game.ts';
import { CARDS_PER_SHEET, gridFor, pixelsFor } from '../../output/table/sheets.ts';
import { type Die, type PieceDesign, type Stack, USUAL_SIDES } from '../../output/table/table.ts';
import { CUBE_PIXELS, cubePicture } from '../../output/tts/cube.ts';
import {
  bookItem,
  type CardPlace,
  cubeItems,
  deckItem,
  isCutToken,
  looseItem,
  numberedDieItems,
  type PieceUrls,
  savedObject,
  type TableItem,
} from '../../output/tts/objects.ts';
import { hashOf } from '../../source/hash.ts';
import { BOOK_DPI } from '../../units/print-settings.ts';
import type { ExportJob } from './job.ts';
import { FileNames } from './names.ts';
import { layVirtualTable } from './table/lay.ts';
import { type Cell, frontOf, haveOwnBacks, lotsOf, otherSideOf, TablePictures } from './table/pictures.ts';

/** Gives its items once the pictures are drawn. */
type Plan = () => TableItem[];
type KeepFile = (name: string, bytes: Uint8Array, extension: string) => string;

/** The game's own deck importer allows no fewer columns or rows. */
const FEWEST_CELLS_ACROSS = 2;
const CUBE_SIDES = 6;

/** The pictures of every piece, the books, and a saved object that puts them on the table. */
export async function exportTts(job: ExportJob, problems: Problems): Promise<void> {
  const file = `${new FileNames().claim(job.title.slug)}.json`;
  const table = job.mayWrite([file]) && (await layVirtualTable(job, problems));
  if (!table) return;
  const keep = fileKeeper(job);
  const books = await bookItems(job, keep, problems);
  if (problems.hasErrors) return;
  const pictures = new TablePictures(
    job,
    (bytes, extension, { piece }) => keep(piece.component.key, bytes, extension),
    problems,
  );
  const sheets = { count: 0 };
  const plans = [
    ...[...groupBy(table.stacks, ({ component }) => component)].map(([component, stacks]) =>
      stacks[0]?.role === 'deck' && !isCutToken(component)
        ? decks(component, stacks, pictures, sheets, problems)
        : loose(component, stacks, pictures),
    ),
    ...table.dice.map((die) => dice(die, pictures, problems)),
  ];
  await pictures.draw();
  const numbered = table.numberedDice.flatMap((die) => numberedDieItems(die));
  job.add(file, savedObject(table.name, [...plans.flatMap((plan) => plan()), ...numbered, ...books]));
}

/** The game remembers a file by its address, so a changed file needs a new name. */
function fileKeeper({ add, folder, settings }: ExportJob): KeepFile {
  const written = new Set<string>();
  return (wanted, bytes, extension) => {
    const name = `${new FileNames().claim(wanted)}-${hashOf(bytes).slice(0, 16)}.${extension}`;
    if (!written.has(name)) add(name, bytes);
    written.add(name);
    if (settings.baseUrl) return settings.baseUrl + encodeURIComponent(name);
    // The game writes a local path this way, with nothing escaped.
    return `file:///${resolve(folder, name).replace(/^\//, '')}`;
  };
}

/** A component's piles share its sheets. */
function decks(
  component: Component,
  stacks: readonly Stack[],
  pictures: TablePictures,
  sheets: { count: number },
  problems: Problems,
): Plan {
  if (component.shape === 'custom') {
    const message = `\`${component.key}\` become rectangular cards, as Tabletop Simulator cuts no card to an outline`;
    problems.warning('export-omitted', component.span, message, { hint: 'to keep the shape, make them `kind: tiles`' });
  }
  const designs = stacks.flatMap((stack) => stack.designs);
  const hasUniqueBacks = haveOwnBacks(designs);
  const spare = hasUniqueBacks ? 1 : 0;
  const places = new Map<PieceDesign, () => CardPlace>();
  for (const lot of lotsOf(designs, CARDS_PER_SHEET - spare)) {
    const [key, grid, piece] = [
      ++sheets.count,
      gridFor(lot.length + spare, component.size, FEWEST_CELLS_ACROSS),
      lot[0] as PieceDesign,
    ];
    // With backs of their own, cards in a hand show the sheet's last cell to other players.
    const hidden: Cell[] = hasUniqueBacks
      ? [{ piece, side: 'back', drawing: pictures.plainBack(component), index: grid.columns * grid.rows - 1 }]
      : [];
    const face = pictures.sheet([...lot.map(frontOf), ...hidden], grid, 'png');
    const back = hasUniqueBacks
      ? pictures.sheet([...lot.map((design) => pictures.backOf(design)), ...hidden], grid, 'png')
      : pictures.single(pictures.backOf(piece), pixelsFor(component.size), 'png');
    for (const [cell, design] of lot.entries())
      places.set(design, () => ({
        cell,
        sheet: { key, grid, hasUniqueBacks, faceUrl: face.address, backUrl: back.address },
      }));
  }
  return () => stacks.map((stack) => deckItem(stack, (design) => places.get(design)?.() as CardPlace));
}

function loose(component: Component, stacks: readonly Stack[], pictures: TablePictures): Plan {
  const [pixels, kind] = [pixelsFor(component.size), isCutToken(component) ? 'cut' : 'png'] as const;
  const urlsOf = (design: PieceDesign): PieceUrls => ({
    front: pictures.single(frontOf(design), pixels, kind).address,
    back: pictures.single(otherSideOf(design), pixels, kind).address,
  });
  // Asking for a picture is what plans it.
  for (const { designs } of stacks) designs.forEach(urlsOf);
  return () => stacks.map((stack) => looseItem(stack, urlsOf));
}

function dice(die: Die, pictures: TablePictures, problems: Problems): Plan {
  const { component, sides, count } = die;
  const [first] = sides;
  if (first && CUBE_SIDES % sides.length === 0) {
    const six = Array.from({ length: CUBE_SIDES }, (_, index) => sides[index % sides.length] ?? first);
    const drawing = cubePicture(
      six.map(({ front }) => front.drawing),
      first.front.background ?? WHITE,
    );
    const picture = pictures.single({ piece: first, side: 'front', drawing }, CUBE_PIXELS, 'png');
    return () => cubeItems({ ...die, sides: six }, picture.address);
  }
  const warn = (form: string, note: string): void =>
    problems.warning('export-omitted', component.span, `\`${component.key}\` becomes ${form}`, {
      notes: [note],
      hint: 'Tabletop Simulator gets pictures only on a cube; `export pcio` has them on any die',
    });
  if (USUAL_SIDES.includes(sides.length)) {
    warn('a numbered die, without its pictures', 'its description says which number stands for which side');
    const key = sides.map(({ row }, index) => `${index + 1}: ${row.name}`).join('\n');
    return () => numberedDieItems({ name: component.name, sides: sides.length, count }, key);
  }
  warn(`a bag of its ${sides.length} sides`, 'to roll it, draw one and put it back');
  const designs = sides.map((side) => ({ ...side, copies: 1 }));
  const bag: Stack = { role: 'pieces', component, name: component.name, designs, isFaceDown: false };
  return loose(component, Array<Stack>(count).fill(bag), pictures);
}

async function bookItems(job: ExportJob, keep: KeepFile, problems: Problems): Promise<TableItem[]> {
  const items: TableItem[] = [];
  for (const [key, book] of await job.books()) {
    if (!book || problems.hasErrors) break;
    job.onProgress?.({ step: 'setting rulebooks', done: 0, total: 1 });
    const [{ typesetBook }, { writePdf }] = await Promise.all([
      import('../../rulebook/typeset.ts'),
      import('../../output/pdf/write.ts'),
    ]);
    const pages = typesetBook(book, job.assets, problems);
    await pages.finish();
    items.push(bookItem(pages.title, keep(key, await writePdf(pages, job.assets, problems, { dpi: BOOK_DPI }), 'pdf')));
  }
  return items;
}
