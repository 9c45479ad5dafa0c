import type { Assets } from '../../assets/assets.ts';
import type { Problems } from '../../diagnostics/problems.ts';
import type { PagedDocument } from '../../drawing/document.ts';
import type { Component, Game } from '../../game/game.ts';
import type { Sheets } from '../../impose/sheets.ts';
import type { PhraseKey } from '../../language/phrases/index.ts';
import { type Book, type BookBlock, type BookText, bold, plain } from '../../rulebook/book.ts';
import { sum } from '../../units/numbers.ts';
import type { PrintSettings } from '../../units/print-settings.ts';
import { stamped } from './draft-stamp.ts';
import { assemblySteps } from './guide/assembly.ts';
import { header, heading, list, paragraph, smallPrint, step, table, type Wording, wordingFor } from './guide/blocks.ts';
import { pageRanges, type SheetContent, sheetContentsOf } from './guide/contents.ts';
import { firstGameBlocks } from './guide/first-game.ts';
import { printerSteps } from './guide/printer.ts';
import { guideStyle, keptGuide, typesetGuide } from './guide/typeset.ts';
import type { Discard } from './job.ts';

interface PrintJob {
  readonly game: Game;
  readonly settings: PrintSettings;
  readonly sheets: Sheets;
  readonly discards: readonly Discard[];
  readonly isPartial: boolean;
  readonly isDraft?: boolean;
  readonly usesCache?: boolean;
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

/** The instructions for one job, with only what that job needs. Call it last: it credits the icons used so far. */
export function howToPrint(job: PrintJob, assets: Assets, problems: Problems): PagedDocument {
  const { game, settings, sheets } = job;
  const wording = wordingFor(game, assets, problems);
  const { words } = wording;
  const contents = sheetContentsOf(sheets, game);
  const title = [game.name, game.version].filter(Boolean).join(' ');
  const sheetBlocks = [
    ...firstGameBlocks(game, sheets, wording),
    heading(words.say('print_file', { file: 'sheets.pdf' })),
    list(printerSteps(sheets, settings, wording), 1),
    contentsTable(contents, wording),
    heading(words.say('cut_and_assemble')),
    list(assemblySteps(contents, sheets, wording)),
  ];
  const book: Book = {
    title: words.say(job.isDraft ? 'guide_title_draft' : job.isPartial ? 'guide_title_partial' : 'guide_title'),
    subtitle: wording.safe(title),
    footer: wording.safe(title),
    style: guideStyle(game, settings.paper),
    blocks: [
      ...draftBlocks(job, wording),
      ...(sheets.pages.length > 0 ? sheetBlocks : []),
      ...discardBlocks(job, wording),
      ...bookletBlocks(job, wording),
      ...(job.isPartial ? [] : supplyBlocks(game, wording)),
      ...standInBlocks(contents, wording),
      ...creditBlocks(game, assets, wording),
    ],
  };
  const document = {
    title: words.say('labelled', { label: game.name, text: words.say('guide_title') }),
    author: game.designer,
    language: book.style.language ?? 'en',
    pages: (job.usesCache ? keptGuide : typesetGuide)(book, assets, problems),
  };
  return job.isDraft ? stamped(document, assets.fonts, words) : document;
}

function draftBlocks({ isDraft, sheets }: PrintJob, wording: Wording): BookBlock[] {
  if (!isDraft) return [];
  const pieces = new Set(sheets.pages.flatMap(({ placements }) => placements.map(({ piece }) => piece)));
  const faulty = [...pieces].filter(({ faults }) => faults);
  const { words } = wording;
  const opening = words.say('draft_notice');
  if (faulty.length === 0) return [paragraph(opening)];
  const rows = faulty
    .slice(0, MOST_FAULTS_LISTED)
    .map(({ component, row, faults = [] }) => [
      bold(wording.safe(row.name)),
      plain(wording.safe(component.name)),
      plain(wording.safe(faults.join('; '))),
    ]);
  const marked = words.say('draft_labels', { n: faulty.length });
  return [paragraph(opening + words.gap + marked), table(header(wording, 'piece', 'component', 'fault'), rows)];
}

function contentsTable(contents: readonly SheetContent[], wording: Wording): BookBlock {
  const rows = contents.map(({ component, copies, pages }) => [
    [...bold(wording.safe(component.name)), ...(component.note ? [LINE_BREAK, ...wording.rich(component.note)] : [])],
    plain(wording.words.number(copies)),
    plain(sizeOf(component, wording)),
    plain(pageRanges(pages)),
  ]);
  return table(header(wording, 'component', 'pieces', 'size', 'pages'), rows, ['left', 'center', 'left', 'left']);
}

function sizeOf({ size, shape, box }: Component, { words }: Wording): string {
  if (box) return words.size(size, box.depth);
  const isCircle = shape === 'round' && size.width === size.height;
  return isCircle ? words.say('across', { length: words.length(size.width) }) : words.size(size);
}

function discardBlocks({ game, discards }: PrintJob, wording: Wording): BookBlock[] {
  if (discards.length === 0) return [];
  const rowOf = ({ component, name, copies, reason }: Discard): BookText[] => [
    bold(wording.safe(name)),
    plain(wording.safe(game.components.find(({ key }) => key === component)?.name ?? component)),
    plain(wording.words.number(copies)),
    wording.phrase(`discard_${reason}`),
  ];
  const tableOf = (some: readonly Discard[], lead: PhraseKey): BookBlock[] =>
    some.length === 0
      ? []
      : [
          paragraph(wording.words.say(lead)),
          table(header(wording, 'piece', 'component', 'copies', 'why'), some.map(rowOf), [
            'left',
            'left',
            'center',
            'left',
          ]),
        ];
  const isRenumbered = ({ reason }: Discard): boolean => reason === 'renumbered';
  return [
    heading(wording.words.say('throw_away')),
    ...tableOf(
      discards.filter((each) => !isRenumbered(each)),
      'discard_first',
    ),
    ...tableOf(discards.filter(isRenumbered), 'discard_optional'),
  ];
}

function bookletBlocks({ game, booklets, isPartial }: PrintJob, wording: Wording): BookBlock[] {
  if (booklets.length === 0) return [];
  const { words } = wording;
  // Books that all bear the game's name are told apart by their subtitles.
  const nameOf = (key: string, title: string): string =>
    (title === game.name && game.rulebooks.find((book) => book.key === key)?.subtitle) || title;
  const rows = booklets.map(({ key, title, pages, sheets }) => [
    bold(wording.safe(nameOf(key, title))),
    plain(wording.safe(`${key}-booklet.pdf`)),
    wording.phrase('booklet_length', { pages, sheets }),
  ]);
  const binding = words.say(booklets.some(({ sheets }) => sheets > 1) ? 'booklet_staple' : 'booklet_fold');
  return [
    heading(words.say('print_booklets', { n: Math.min(booklets.length, 2) })),
    ...(isPartial ? [paragraph(words.say('booklet_outdated'))] : []),
    paragraph(words.say('booklet_printing', { binding })),
    table(header(wording, 'book', 'file', 'length'), rows),
  ];
}

function supplyBlocks(game: Game, wording: Wording): BookBlock[] {
  const items = game.components
    .filter(({ kind }) => kind === 'supply')
    .map(({ name, rows, note }) => {
      const counts = rows
        .filter(({ copies }) => copies > 0)
        .map((row) =>
          rows.length === 1 && row.name === name
            ? wording.words.number(row.copies)
            : `${wording.words.number(row.copies)} × ${row.name}`,
        );
      const details = plain(
        wording.safe(
          counts.length > 0
            ? wording.words.say('sentence', { text: counts.join(wording.words.comma) }) + wording.words.gap
            : '',
        ),
      );
      return step(wording.safe(name), [...details, ...(note ? wording.rich(note) : [])]);
    });
  return items.length === 0 ? [] : [heading(wording.words.say('bring')), list(items)];
}

function standInBlocks(contents: readonly SheetContent[], { words }: Wording): BookBlock[] {
  const count = sum(contents.map(({ standIns }) => standIns));
  if (count === 0) return [];
  return [heading(words.say('stand_ins')), paragraph(words.say('stand_in_mark', { n: count }))];
}

function creditBlocks(game: Game, assets: Assets, wording: Wording): BookBlock[] {
  const lines = [...game.credits.map(wording.rich), ...assets.credits().map((line) => plain(wording.safe(line)))];
  return lines.length === 0 ? [] : [heading(wording.words.say('credits')), ...lines.map(smallPrint)];
}
