// An offset printer's set: a PDF/X-4 file for each part of the game, and the list of parts to ask a price for.
import { groupBy } from '../../diagnostics/group-by.ts';
import type { Problems } from '../../diagnostics/problems.ts';
import { counted } from '../../diagnostics/wording.ts';
import type { Page } from '../../drawing/document.ts';
import type { DrawNode } from '../../drawing/drawing.ts';
import { translation } from '../../drawing/geometry.ts';
import { drawingOf } from '../../drawing/key.ts';
import type { Face, Piece } from '../../face/face.ts';
import { copiesOf } from '../../face/pieces.ts';
import type { Component } from '../../game/game.ts';
import { type PrintedForm, printedForms } from '../../impose/art/forms.ts';
import { padded } from '../../impose/booklet.ts';
import { type DieLines, transformLines } from '../../impose/forms.ts';
import { fitsPunchboard, imposePunchboards } from '../../impose/punchboards.ts';
import { writeCsv } from '../../output/spreadsheet.ts';
import { BLEED as BOOK_BLEED } from '../../rulebook/theme.ts';
import { formatLength, formatSize, fromPoints, type Micrometres, MM, type Size, toPoints } from '../../units/length.ts';
import { type FinishedBook, finishedBook } from '../kit.ts';
import { sharedBack } from './job.ts';
import { FileNames } from './names.ts';
import { type PressJob, warnOfShifts, writePressFile } from './press.ts';
import { QUANTITIES, type Quantity, quantitiesCsv } from './quantities.ts';
import { centredPage } from './service.ts';

const PARTS = 'parts';
/** It fits the common box of 30 cm square. */
const PUNCHBOARD: Size = { width: 280 * MM, height: 280 * MM };
const PUNCHED_KINDS = ['tokens', 'tiles', 'standees'];
const FORM_NAMES = { box: 'tuck box', lid: 'box lid', base: 'box base', die: 'paper die', standee: 'standee' };
const PIECE_NAMES: Partial<Record<Component['kind'], string>> = { dice: 'dice stickers', sheet: 'sheets' };

/** A line of the parts list, for one copy of the game. */
interface Part {
  readonly name: string;
  readonly type: string;
  readonly quantity: number;
  readonly size?: Size;
  /** Inks on the front and on the back, as printers write them. */
  readonly colours?: '4/4' | '4/0';
  readonly details?: readonly (string | false | undefined)[];
}

interface PartFile {
  readonly file: string;
  readonly title: string;
  readonly pages: readonly Page[];
  readonly parts: readonly Part[];
  readonly quantities: readonly Quantity[];
}

export async function exportFactory(job: PressJob, problems: Problems): Promise<void> {
  const { press, settings } = job;
  const { bleed, punchboard = PUNCHBOARD } = settings;
  const names = new FileNames();
  const files: PartFile[] = [];
  const punched: PrintedForm[] = [];
  for (const [component, pieces] of job.components) {
    const forms = printedForms(component.kind === 'standees' ? asFigures(component, pieces) : pieces, {
      bleed,
      ink: 'full',
    });
    warnOfShifts(
      press,
      component,
      forms.flatMap(({ front, back = [] }) => [...front, ...back]),
      problems,
    );
    if (PUNCHED_KINDS.includes(component.kind) && fitsPunchboard(component.size, punchboard, bleed))
      for (const form of forms) punched.push(form);
    else files.push(componentFile(`${names.claim(component.key)}.pdf`, component, forms, job));
  }
  if (punched.length > 0) files.push(punchboardFile(`${names.claim('punchboards')}.pdf`, punched, punchboard, job));
  for (const [key, resolved] of await job.books()) {
    if (!resolved) continue;
    const book = await finishedBook(key, resolved, false, job.assets, problems);
    const nodes = book.reading.pages.flatMap((page) => page.nodes);
    warnOfShifts(press, { key, span: resolved.span }, nodes, problems);
    files.push(bookFile(`${names.claim(key)}.pdf`, book, bleed));
  }
  if (problems.hasErrors || !job.mayWrite([...files.map(({ file }) => file), `${PARTS}.csv`, `${QUANTITIES}.csv`]))
    return;
  for (const { file, title, pages } of files) await writePressFile(job, file, title, pages, problems);

  const figures = [...job.components].flatMap(([{ kind }, pieces]) => (kind === 'standees' ? pieces : []));
  const unprinted: Part[] = [
    ...(figures.length > 0 ? [{ name: 'Stands for standees', type: 'not printed', quantity: copiesOf(figures) }] : []),
    ...[...job.components.keys()].flatMap(({ name, die }) =>
      die?.style === 'stickers' ? { name: `Blank dice for ${name}`, type: 'not printed', quantity: die.count } : [],
    ),
    ...job.supplies.map(({ row, copies }) => ({ name: row.name, type: 'not printed', quantity: copies })),
  ];
  job.add(`${PARTS}.csv`, partsCsv([...files, { file: '', parts: unprinted }]));
  const quantities = files.flatMap((file) => file.quantities);
  job.add(`${QUANTITIES}.csv`, quantitiesCsv(['file', 'front_page', 'back_page'], quantities));
}

/** A factory's standee is a flat figure that goes in a plastic stand, not a paper tent. */
function asFigures(standees: Component, pieces: readonly Piece[]): Piece[] {
  const component: Component = { ...standees, kind: 'tokens' };
  // A front that stands in for the back of a shaped figure must be mirrored to fill its outline.
  const backFrom = (front: Face): Face => {
    const { drawing } = front;
    if (standees.outline === undefined) return front;
    const mirrored: DrawNode = { kind: 'stamp', drawing, transform: [-1, 0, 0, 1, drawing.width, 0] };
    return { ...front, drawing: { ...drawingOf(drawing.width, drawing.height, [mirrored]), bleed: drawing.bleed } };
  };
  return pieces.map((piece) => ({ ...piece, component, back: piece.back ?? backFrom(piece.front) }));
}

function pageOf(nodes: readonly DrawNode[], size: Size, bleed: Micrometres, lines?: readonly DieLines[]): Page {
  const margin = toPoints(bleed);
  const page = centredPage(nodes, { width: toPoints(size.width), height: toPoints(size.height) }, margin);
  const moved = lines?.map((each) => transformLines(translation(margin, margin), each));
  const dieLines = moved && {
    cuts: moved.map(({ cut, slits }) => cut + slits).join(''),
    scores: moved.map(({ scores }) => scores).join(''),
  };
  return { ...page, dieLines };
}

/** Each different piece's front and then its back. A back that all share comes once, last. */
function componentFile(file: string, component: Component, forms: readonly PrintedForm[], job: PressJob): PartFile {
  const { bleed } = job.settings;
  const isShared = forms.length > 1 && forms[0]?.back && sharedBack(forms.map(({ piece }) => piece));
  const pages: Page[] = [];
  const quantities = forms.map(({ form, piece, copies, front, back }, index): Quantity => {
    const frontPage = pages.push(pageOf(front, form.size, bleed, [form.lines]));
    if (back && (!isShared || index === forms.length - 1)) pages.push(pageOf(back, form.size, bleed));
    return {
      piece: { ...piece, copies },
      places: [file, frontPage, isShared ? forms.length + 1 : back && pages.length],
    };
  });
  const parts = [...groupBy(forms, ({ form }) => form.name)].map(([name, alike]): Part => {
    const { kind, size, box, folds } = component;
    const hasBacks = alike.some(({ back }) => back);
    return {
      name: component.name,
      type: name === 'piece' ? (PIECE_NAMES[kind] ?? kind) : FORM_NAMES[name],
      quantity: copiesOf(alike),
      size: alike[0]?.form.size,
      colours: hasBacks ? '4/4' : '4/0',
      details: [
        alike.length > 1 && `${alike.length} different fronts`,
        hasBacks && alike.length > 1 && (isShared ? 'one back, on the last page' : 'each back follows its front'),
        name === 'piece' ? shapeOf(component) : 'the size is of the flat net',
        box && `holds ${formatSize(size).replace(' mm', '')} × ${formatLength(box.depth)}`,
        folds && (folds === 'half' ? 'folds in half' : 'folds in four'),
      ],
    };
  });
  return { file, title: `${job.title.name}: ${component.name}`, pages, parts, quantities };
}

function shapeOf({ shape, cornerRadius }: Component): string | undefined {
  if (shape === 'rounded') return `corners of radius ${formatLength(cornerRadius)}`;
  return shape === 'custom' ? 'cut to its die line' : shape === 'rectangle' ? undefined : shape;
}

function punchboardFile(file: string, forms: readonly PrintedForm[], largest: Size, job: PressJob): PartFile {
  const { bleed } = job.settings;
  const pages: Page[] = [];
  const quantities: Quantity[] = [];
  const parts = imposePunchboards(forms, largest, bleed).map(
    ({ size, copies, holds, front, back, lines }, index): Part => {
      const places = [
        file,
        pages.push(pageOf(front, size, bleed, lines)),
        back && pages.push(pageOf(back, size, bleed)),
      ];
      for (const [piece, alike] of groupBy(holds, (form) => form.piece))
        quantities.push({ piece: { ...piece, copies: alike.length * copies }, places });
      const contents = [...groupBy(holds, ({ piece }) => piece.component)].map(
        ([component, { length }]) => `${length} × ${component.name} (${formatSize(component.size)})`,
      );
      const details = [`${counted(holds.length, 'piece')}: ${contents.join(', ')}`, `front on page ${places[1]}`];
      return {
        name: `Punchboard ${index + 1}`,
        type: 'punchboard',
        quantity: copies,
        size,
        colours: back ? '4/4' : '4/0',
        details,
      };
    },
  );
  return { file, title: `${job.title.name}: punchboards`, pages, parts, quantities };
}

/** Single pages in reading order. More than a leaf is stapled, which takes a multiple of four. */
function bookFile(file: string, { key, reading, hasBackCover }: FinishedBook, bleed: Micrometres): PartFile {
  const { width = 0, height = 0 } = reading.pages[0] ?? {};
  const isLeaf = reading.pages.length <= 2;
  const margin = Math.min(toPoints(bleed), BOOK_BLEED);
  const pages = (isLeaf ? reading.pages : padded(reading.pages, hasBackCover)).map((page) =>
    centredPage(page?.nodes ?? [], { width, height }, margin),
  );
  const blanks = pages.length - reading.pages.length;
  const part: Part = {
    name: `${reading.title} (${key})`,
    type: isLeaf ? 'leaflet' : 'booklet',
    quantity: 1,
    size: { width: fromPoints(width), height: fromPoints(height) },
    colours: pages.length > 1 ? '4/4' : '4/0',
    details: [
      counted(pages.length, 'page'),
      blanks > 0 && `${blanks} of them blank`,
      !isLeaf && `bound on the ${reading.isRightToLeft ? 'right' : 'left'}`,
    ],
  };
  return { file, title: reading.title, pages, parts: [part], quantities: [] };
}

function partsCsv(files: readonly Pick<PartFile, 'file' | 'parts'>[]): string {
  const millimetres = (length: Micrometres | undefined): number | '' => (length ? Math.round(length / 100) / 10 : '');
  const rows = files.flatMap(({ file, parts }) =>
    parts.map(({ name, type, quantity, size, colours = '', details = [] }) => [
      ...[name, type, quantity, millimetres(size?.width), millimetres(size?.height), colours, file],
      details.filter(Boolean).join('; '),
    ]),
  );
  const headers = ['part', 'type', 'quantity', 'width_mm', 'height_mm', 'colours', 'file', 'details'];
  return writeCsv({ name: PARTS, headers, rows });
}
