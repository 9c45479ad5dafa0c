import type { Assets } from '../assets/assets.ts';
import { LIMITS, reportLimit } from '../diagnostics/limits.ts';
import type { Problems } from '../diagnostics/problems.ts';
import type { Page, PagedDocument } from '../drawing/document.ts';
import type { DrawNode } from '../drawing/drawing.ts';
import type { Piece } from '../face/face.ts';
import type { Game } from '../game/game.ts';
import { toPoints } from '../units/length.ts';
import type { PrintSettings } from '../units/print-settings.ts';
import { warnOfOffset } from './advice.ts';
import { footerWriter } from './art/footer.ts';
import { guideDrawer } from './art/guides.ts';
import { placed, placement } from './art/marks.ts';
import { type Cutout, cutoutsOf, type SheetSettings } from './cutouts.ts';
import { type DieLines, transformLines } from './forms.ts';
import { footerStrip } from './geometry/footer.ts';
import { DRIFT, reachOf } from './geometry/frames.ts';
import { hasBacks, type PackedPage, pack } from './geometry/pack.ts';
import { boundsOf, type Rect } from './geometry/rect.ts';
import { flipAxis, frontSlots, type Slot, slotBehind, type Turn } from './geometry/slots.ts';
import { dealt, repeatedBack } from './secrecy.ts';

export interface Sheets {
  readonly document: PagedDocument;
  /** What is on each page of the document. */
  readonly pages: readonly SheetPage[];
  /** Where a first game is declared: one for each number of players. */
  readonly firstGames?: readonly FirstGamePages[];
}

export interface FirstGamePages {
  readonly players?: number;
  /** Both sides of each of its sheets. */
  readonly pages: readonly number[];
  readonly sheets: number;
}

export interface SheetPage {
  /** From 1. */
  readonly number: number;
  /** `backs` and `blank` are the second side of a duplex sheet; a `folded` page holds fronts and their backs. */
  readonly kind: 'fronts' | 'backs' | 'blank' | 'folded';
  readonly placements: readonly Placement[];
}

/** One side of one thing to cut out. For a standee or a box, that is its whole flat form. */
export interface Placement extends Pick<Cutout, 'piece' | 'lines' | 'part' | 'isLooseBack' | 'hasGuides' | 'needs'> {
  /** Pieces with the same one lie in one grid. */
  readonly block: number;
  readonly side: 'front' | 'back';
  readonly trim: Rect;
  readonly turn: Turn;
}

interface Side {
  readonly kind: SheetPage['kind'];
  readonly slots: readonly Slot<Cutout>[];
  /** Set on the side that is cut from, which carries the guides. */
  readonly layout?: PackedPage<Cutout>;
}

/** Lays pieces out at true size. Every page has the paper's own orientation: pieces are turned, pages never. */
export function imposeSheets(
  game: Game,
  pieces: readonly Piece[],
  settings: SheetSettings,
  assets: Pick<Assets, 'fonts'>,
  problems: Problems,
): Sheets | undefined {
  const { paper, bleed, backs } = settings;
  const { words } = game;
  const cutouts = cutoutsOf(pieces, { ...settings, words }, assets.fonts, problems);
  if (!cutouts) return undefined;
  const layouts = dealt(pack(cutouts, settings));
  const isDuplex = backs !== 'fold' && layouts.some(hasBacks);
  const sides = layouts.flatMap((layout) => sidesOf(layout, settings, isDuplex));
  const beyond = sides.slice(LIMITS.sheetPages.most).find(({ slots }) => slots.length > 0);
  if (beyond) {
    const span = beyond.slots[0]?.item.piece.row.span;
    return reportLimit(problems, 'sheetPages', span, 'this job', 'print fewer copies, or on larger paper');
  }
  warnOfOffset(sides.filter(({ kind }) => kind === 'backs').map(trimBounds), paper, problems);

  const drawGuides = guideDrawer(paper);
  const drawFooter = footerWriter(game, sides.length, assets.fonts, settings.isDraft);
  const drawn = sides.map((side, index): [SheetPage, Page] => {
    const { kind, slots, layout } = side;
    const page = { number: index + 1, kind, placements: slots.map(placementOf) };
    const clearance = slots.some((slot) => slot.side === 'back' && slot.item.deck !== undefined) ? DRIFT : 0;
    const strip = footerStrip(paper, slots.length > 0 ? trimBounds(side) : undefined, reachOf(bleed), clearance);
    const nodes = [
      ...slots.flatMap(slotNodes),
      ...(settings.isBare ? [] : [...(layout ? drawGuides(layout) : []), drawFooter(page, strip)]),
    ];
    return [page, { width: toPoints(paper.width), height: toPoints(paper.height), nodes }];
  });
  const title = words.say('labelled', { label: game.name, text: words.say('sheets_title') });
  const flip = backs === 'duplex-short' ? 'short-edge' : 'long-edge';
  return {
    pages: drawn.map(([page]) => page),
    firstGames: settings.firstGame?.players.map((players, index) => {
      const fronts = drawn.flatMap(([{ number, kind, placements }]) =>
        kind !== 'backs' && placements.some(({ needs = 0 }) => needs & (1 << index)) ? [number] : [],
      );
      return {
        players,
        pages: isDuplex ? fronts.flatMap((number) => [number, number + 1]) : fronts,
        sheets: fronts.length,
      };
    }),
    document: {
      title: settings.isDraft ? words.say('draft_title', { title }) : title,
      author: game.designer,
      language: game.language,
      pages: drawn.map(([, page]) => page),
      actualSize: true,
      duplex: isDuplex ? flip : 'simplex',
    },
  };
}

/** The lines of each thing on a page, in points from the page's corner. Sheets are cut from the front alone. */
export function sheetLines({ placements }: SheetPage): DieLines[] {
  return placements
    .filter(({ side }) => side === 'front')
    .map(({ lines, trim, turn }) => transformLines(placement(trim, turn), lines));
}

function sidesOf(layout: PackedPage<Cutout>, settings: PrintSettings, isDuplex: boolean): Side[] {
  const { paper, backs, backOffset } = settings;
  const { fold } = layout;
  const fronts = frontSlots(layout, paper);
  const backed = fronts.filter(({ item }) => item.back);
  if (fold) {
    return [{ kind: 'folded', layout, slots: [...fronts, ...backed.map((slot) => slotBehind(slot, fold, paper))] }];
  }
  const front: Side = { kind: 'fronts', layout, slots: fronts };
  if (!isDuplex) return [front];
  const slots = backed.map((slot) => slotBehind(slot, flipAxis(paper, backs), paper, backOffset));
  return [front, { kind: slots.length > 0 ? 'backs' : 'blank', slots }];
}

function slotNodes(slot: Slot<Cutout>): DrawNode[] {
  const { item, side, trim, turn, clip } = slot;
  return side === 'back' && item.repeated
    ? repeatedBack(slot, item.repeated)
    : [placed(item[side] ?? [], trim, turn, clip)];
}

function trimBounds({ slots }: Side): Rect {
  return boundsOf(slots.map(({ trim }) => trim));
}

function placementOf({
  item: { piece, lines, part, isLooseBack, hasGuides, needs },
  block,
  side,
  trim,
  turn,
}: Slot<Cutout>): Placement {
  return { piece, lines, part, isLooseBack, hasGuides, needs, block, side, trim, turn };
}
