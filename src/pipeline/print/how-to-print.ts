import type { Assets } from '../../assets/assets.ts';
import type { Problems } from '../../diagnostics/problems.ts';
import { counted, grouped } from '../../diagnostics/wording.ts';
import type { PagedDocument } from '../../drawing/document.ts';
import type { Component, Game } from '../../game/game.ts';
import type { Sheets } from '../../impose/sheets.ts';
import { type Book, type BookBlock, type BookText, bold, DEFAULT_STYLE, plain } from '../../rulebook/book.ts';
import { formatLength, formatSize, MM, type Size } from '../../units/length.ts';
import { sum } from '../../units/numbers.ts';
import { A4, type PrintSettings } from '../../units/print-settings.ts';
import { stamped } from './draft-stamp.ts';
import { assemblySteps } from './guide/assembly.ts';
import { heading, list, paragraph, smallPrint, step, table, type Wording, wordingFor } from './guide/blocks.ts';
import { type Content, contentsOf, pageRanges } from './guide/contents.ts';
import { printerSteps } from './guide/printer.ts';
import { typesetGuide } from './guide/typeset.ts';
import { DISCARD_REASONS, type Discard } from './job.ts';

interface PrintJob {
  readonly game: Game;
  readonly settings: PrintSettings;
  readonly sheets: Sheets;
  readonly discards: readonly Discard[];
  readonly isPartial: boolean;
  readonly isDraft?: boolean;
  /** `pages` counts the reading edition's; `sheets` the paper that the booklet takes. */
  readonly booklets: readonly {
    readonly key: string;
    readonly title: string;
    readonly pages: number;
    readonly sheets: number;
  }[];
}

const LINE_BREAK = { kind: 'break' } as const;
const MOST_FAULTS_LISTED = 30;
const SMALLEST_READABLE_PAGE = 130 * MM;

/** The instructions for one job, with only what that job needs. Call it last: it credits the icons used so far. */
export function howToPrint(job: PrintJob, assets: Assets, problems: Problems): PagedDocument {
  const { game, settings, sheets } = job;
  const wording = wordingFor(game, assets, problems);
  const contents = contentsOf(sheets, game);
  const title = [game.name, game.version].filter(Boolean).join(' ');
  const sheetBlocks = [
    heading('Print sheets.pdf'),
    list(printerSteps(sheets, settings), 1),
    contentsTable(contents, wording),
    heading('Cut and assemble'),
    list(assemblySteps(contents, sheets, wording)),
  ];
  const book: Book = {
    title: job.isDraft ? 'How to print this draft' : job.isPartial ? 'How to print these pieces' : 'How to print',
    subtitle: wording.safe(title),
    footer: wording.safe(title),
    style: { ...DEFAULT_STYLE, page: pageFor(settings.paper) },
    blocks: [
      ...draftBlocks(job, wording),
      ...(sheets.pages.length > 0 ? sheetBlocks : []),
      ...discardBlocks(job, wording),
      ...bookletBlocks(job, wording),
      ...(job.isPartial ? [] : supplyBlocks(game, wording)),
      ...standInBlocks(contents),
      ...creditBlocks(game, assets, wording),
    ],
  };
  const document = {
    title: `${game.name}: how to print`,
    author: game.designer,
    language: 'en',
    pages: typesetGuide(book, assets, problems),
  };
  return job.isDraft ? stamped(document, assets.fonts) : document;
}

function draftBlocks({ isDraft, sheets }: PrintJob, wording: Wording): BookBlock[] {
  if (!isDraft) return [];
  const pieces = new Set(sheets.pages.flatMap(({ placements }) => placements.map(({ piece }) => piece)));
  const faulty = [...pieces].filter(({ faults }) => faults);
  const opening = 'This is a draft for testing, and not the finished kit.';
  if (faulty.length === 0) return [paragraph(opening)];
  const rows = faulty
    .slice(0, MOST_FAULTS_LISTED)
    .map(({ component, row, faults = [] }) => [
      bold(wording.safe(row.name)),
      plain(wording.safe(component.name)),
      plain(wording.safe(faults.join('; '))),
    ]);
  const marked = `A red label marks each piece that has a fault (${grouped(faulty.length)} here).`;
  return [paragraph(`${opening} ${marked}`), table(['Piece', 'Component', 'Fault'], rows)];
}

/** Card-sized paper is no place for instructions. */
export function pageFor(paper: Size): Size {
  const [width, height] = [Math.min(paper.width, paper.height), Math.max(paper.width, paper.height)];
  return width < SMALLEST_READABLE_PAGE ? A4 : { width, height };
}

function contentsTable(contents: readonly Content[], wording: Wording): BookBlock {
  const rows = contents.map(({ component, copies, pages }) => [
    [...bold(wording.safe(component.name)), ...(component.note ? [LINE_BREAK, ...wording.rich(component.note)] : [])],
    plain(grouped(copies)),
    plain(sizeOf(component)),
    plain(pageRanges(pages)),
  ]);
  return table(['Component', 'Pieces', 'Size', 'Pages'], rows, ['left', 'center', 'left', 'left']);
}

function sizeOf({ size, shape, box }: Component): string {
  if (box) return formatSize(size).replace(' mm', ` × ${formatLength(box.depth)}`);
  return shape === 'round' && size.width === size.height ? `${formatLength(size.width)} across` : formatSize(size);
}

function discardBlocks({ game, discards }: PrintJob, wording: Wording): BookBlock[] {
  if (discards.length === 0) return [];
  const rowOf = ({ component, name, copies, reason }: Discard): BookText[] => [
    bold(wording.safe(name)),
    plain(wording.safe(game.components.find(({ key }) => key === component)?.name ?? component)),
    plain(grouped(copies)),
    plain(DISCARD_REASONS[reason]),
  ];
  const tableOf = (some: readonly Discard[], lead: string): BookBlock[] =>
    some.length === 0
      ? []
      : [
          paragraph(lead),
          table(['Piece', 'Component', 'Copies', 'Why'], some.map(rowOf), ['left', 'left', 'center', 'left']),
        ];
  const isRenumbered = ({ reason }: Discard): boolean => reason === 'renumbered';
  return [
    heading('Throw away'),
    ...tableOf(
      discards.filter((each) => !isRenumbered(each)),
      'Take these out of your old set before you add the new pieces.',
    ),
    ...tableOf(
      discards.filter(isRenumbered),
      'These play as they did. Replace them only if you want their new numbers.',
    ),
  ];
}

function bookletBlocks({ game, booklets, isPartial }: PrintJob, wording: Wording): BookBlock[] {
  if (booklets.length === 0) return [];
  // Books that all bear the game's name are told apart by their subtitles.
  const nameOf = (key: string, title: string): string =>
    (title === game.name && game.rulebooks.find((book) => book.key === key)?.subtitle) || title;
  const rows = booklets.map(({ key, title, pages, sheets }) => [
    bold(wording.safe(nameOf(key, title))),
    plain(wording.safe(`${key}-booklet.pdf`)),
    plain(`${counted(pages, 'page')} on ${counted(sheets, 'sheet')}`),
  ]);
  const binding = booklets.some(({ sheets }) => sheets > 1)
    ? 'Keep the sheets in order, fold the stack in half with the cover outside, and staple twice along the fold.'
    : 'Fold the sheet in half with the cover outside.';
  return [
    heading(booklets.length === 1 ? 'Print the booklet' : 'Print the booklets'),
    ...(isPartial ? [paragraph('The rules have changed, so your old copy is out of date: throw it away.')] : []),
    paragraph(
      `Print on plain paper, on both sides, flipping on the short edge. ${binding} To read on a screen, open the PDF ` +
        'or web page without “booklet” in its name.',
    ),
    table(['Book', 'File', 'Length'], rows),
  ];
}

function supplyBlocks(game: Game, wording: Wording): BookBlock[] {
  const items = game.components
    .filter(({ kind }) => kind === 'supply')
    .map(({ name, rows, note }) => {
      const counts = rows
        .filter(({ copies }) => copies > 0)
        .map((row) =>
          rows.length === 1 && row.name === name ? grouped(row.copies) : `${grouped(row.copies)} × ${row.name}`,
        );
      const details = plain(wording.safe(counts.length > 0 ? `${counts.join(', ')}. ` : ''));
      return step(wording.safe(name), [...details, ...(note ? wording.rich(note) : [])]);
    });
  return items.length === 0 ? [] : [heading('Bring'), list(items)];
}

function standInBlocks(contents: readonly Content[]): BookBlock[] {
  const count = sum(contents.map(({ standIns }) => standIns));
  if (count === 0) return [];
  const text =
    `A small diamond at the foot of a piece marks a stand-in (${counted(count, 'piece')} here). It was written for this ` +
    'edition because the original is lost or unpublished. Play it like any other piece.';
  return [heading('Stand-ins'), paragraph(text)];
}

function creditBlocks(game: Game, assets: Assets, wording: Wording): BookBlock[] {
  const lines = [...game.credits.map(wording.rich), ...assets.credits().map((line) => plain(wording.safe(line)))];
  return lines.length === 0 ? [] : [heading('Credits'), ...lines.map(smallPrint)];
}
