import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { footerStrip } from '../../src/impose/geometry/footer.ts';
import { guidesOf } from '../../src/impose/geometry/guides.ts';
import { pack } from '../../src/impose/geometry/pack.ts';
import { boundsOf, contains, edgesOf, outset, overlaps, rectOf } from '../../src/impose/geometry/rect.ts';
import { frontSlots } from '../../src/impose/geometry/slots.ts';
import { bestTiling, tilesOf } from '../../src/impose/geometry/tiling.ts';
import { BACK_MODES } from '../../src/units/print-settings.ts';
import { PAPER_SIZES, PIECE_SIZES } from '../../src/units/sizes.ts';
import { facesIn, impose, piecesOf } from './fakes.ts';

const sizeWithin = (min: number, max: number) =>
  fc.record({ width: fc.integer({ min, max }), height: fc.integer({ min, max }) });
const papers = fc
  .oneof(fc.constantFrom(...PAPER_SIZES.values()), sizeWithin(100_000, 450_000))
  .map((size) => ({ ...size, name: 'test' }));
const settings = fc.record({
  paper: papers,
  backs: fc.constantFrom(...BACK_MODES),
  bleed: fc.oneof(fc.constant(0), fc.integer({ min: 0, max: 6000 })),
});
const components = fc.oneof(
  { weight: 5, arbitrary: fc.record({ size: fc.constantFrom(...PIECE_SIZES.values()), count: fc.nat(11) }) },
  { weight: 5, arbitrary: fc.record({ size: sizeWithin(8000, 60_000), count: fc.nat(12) }) },
  { weight: 2, arbitrary: fc.record({ size: sizeWithin(60_000, 420_000), count: fc.constant(1) }) },
);
const traits = fc.record({
  copies: fc.integer({ min: 0, max: 3 }),
  backed: fc.boolean(),
  twoSided: fc.boolean(),
  shape: fc.constantFrom('rectangle', 'rectangle', 'rounded', 'round', 'hex'),
});
const games = fc
  .array(fc.tuple(components, traits), { minLength: 1, maxLength: 4 })
  .map((all) => all.flatMap(([basics, more], index) => piecesOf(`c${index}`, { ...basics, ...more })));

const printable = (paper) => outset(rectOf(paper), -6350);
const pairsOf = (items) => items.flatMap((item, index) => items.slice(index + 1).map((other) => [item, other]));

/** Where the ink at a point of the back page lies, seen through the front, once the paper has been turned over. */
function throughPaper([x, y], paper, edge) {
  const longEdgeIsUpright = paper.height >= paper.width;
  return longEdgeIsUpright === (edge === 'duplex-long') ? [paper.width - x, y] : [x, paper.height - y];
}

/** Turned over like a page of a book, a piece shows its back's top left corner where its front's top right was. */
function isBehind(front, back, move) {
  return [0, 1].every((across) =>
    [0, 1].every((down) => {
      const [expected, actual] = [front.at(across, down), move(back.at(1 - across, down))];
      return Math.hypot(expected[0] - actual[0], expected[1] - actual[1]) <= 3;
    }),
  );
}

describe('any game on any paper', () => {
  it('keeps pieces apart, printable and at true size, each copy once, with no empty front', () => {
    fc.assert(
      fc.property(games, settings, (pieces, options) => {
        const { pages } = impose(pieces, options);
        for (const { placements, kind } of pages) {
          const trims = placements.map(({ trim }) => trim);
          expect(trims.length === 0).toBe(kind === 'blank');
          expect(trims.filter((trim) => !contains(printable(options.paper), trim))).toEqual([]);
          // Across a fold, a wide bleed may give way to 1/8 in, as it does at the page's edge, to spare a piece tiling.
          const clash = ([a, b]) => {
            const bleed = a.side === b.side ? options.bleed : Math.min(options.bleed, 3175);
            return overlaps(outset(a.trim, bleed), outset(b.trim, bleed));
          };
          expect(pairsOf(placements).some(clash)).toBe(false);
        }
        if (pages.some(({ kind }) => kind === 'backs')) expect(pages.length % 2).toBe(0);
        for (const piece of pieces) {
          const own = pages.flatMap(({ placements }) => placements).filter((each) => each.piece === piece);
          const { columns = 1, rows = 1 } = own[0]?.part?.tiling ?? {};
          const sides = piece.back && (options.backs !== 'none' || piece.component.twoSided) ? 2 : 1;
          expect(own.length).toBe(piece.copies * columns * rows * sides);
          for (const { trim, turn } of own.filter(({ part }) => !part)) {
            const [width, height] = turn % 180 === 0 ? [trim.width, trim.height] : [trim.height, trim.width];
            expect({ width, height }).toEqual({ ...piece.component.size });
          }
        }
      }),
    );
  });

  it('prints each secret piece once, lying like its fellows and clear of other backs, whatever a first game needs', () => {
    fc.assert(
      fc.property(games, settings, (plain, options) => {
        const backs = new Map(plain.map(({ component, back }) => [component, back]));
        for (const component of backs.keys()) Object.assign(component, { isSecret: true, fields: new Map() });
        const pieces = plain.map((piece) => ({ ...piece, back: backs.get(piece.component) }));
        const copies = new Map(pieces.map(({ row }, index) => [row, [index % 2, index % 3]]));
        const { pages } = impose(pieces, { ...options, firstGame: { players: [2, 3], copies } });
        const whole = pages.map(({ placements }) =>
          placements.filter(({ part, isLooseBack }) => !part && !isLooseBack),
        );
        for (const piece of pieces) {
          const fronts = whole.flat().filter((each) => each.piece === piece && each.side === 'front');
          if (fronts.length > 0) expect(fronts.length).toBe(piece.copies);
        }
        const isSecret = ({ piece, side }) =>
          side === 'back' && pieces.filter(({ component }) => component === piece.component).length > 1;
        for (const component of backs.keys()) {
          const own = whole.flat().filter((each) => each.piece.component === component && isSecret(each));
          expect(new Set(own.map(({ turn }) => turn % 180)).size).toBeLessThan(2);
        }
        const shows = ([a, b]) =>
          (isSecret(a) || isSecret(b)) &&
          !(a.side === b.side && a.block === b.block) &&
          overlaps(outset(a.trim, 2000), outset(b.trim, 2000));
        expect(whole.flatMap(pairsOf).some(shows)).toBe(false);
      }),
      { numRuns: Number(process.env.FUZZ_RUNS ?? 25) },
    );
  });

  it('puts each back behind its front, upright, after the printer flips the sheet and shifts it', () => {
    const offsets = fc.record({ x: fc.integer({ min: -4000, max: 4000 }), y: fc.integer({ min: -4000, max: 4000 }) });
    const edges = fc.constantFrom('duplex-long', 'duplex-short');
    fc.assert(
      fc.property(games, settings, edges, offsets, (pieces, options, backs, backOffset) => {
        const { document, pages, problems } = impose(pieces, { ...options, backs, backOffset });
        const backed = new Set(pieces.filter(({ back, copies }) => back && copies).map(({ row }) => `F:${row.id}`));
        const onPaper = ([x, y]) => throughPaper([x - backOffset.x, y - backOffset.y], options.paper, backs);
        for (let index = 0; backed.size > 0 && index < pages.length; index += 2) {
          const fronts = facesIn(document.pages[index].nodes).filter(({ key }) => backed.has(key));
          const behind = facesIn(document.pages[index + 1]?.nodes ?? []);
          expect(behind.map(({ key }) => key.replace('B:', 'F:'))).toEqual(fronts.map(({ key }) => key));
          expect(fronts.every((front, at) => isBehind(front, behind[at], onPaper))).toBe(true);
        }
        const strays = pages.some(({ placements }) =>
          placements.some(({ trim }) => !contains(printable(options.paper), trim)),
        );
        expect(problems.some(({ code }) => code === 'back-offset-margin')).toBe(strays);
      }),
    );
  });

  it('puts each back behind its front, upright, after folding along the line that is drawn', () => {
    fc.assert(
      fc.property(games, settings, (pieces, options) => {
        const { document } = impose(pieces, { ...options, backs: 'fold' });
        const backed = new Set(pieces.filter(({ back }) => back).map(({ row }) => `F:${row.id}`));
        for (const { nodes } of document.pages) {
          const faces = facesIn(nodes);
          const fronts = faces.filter(({ key }) => backed.has(key));
          const behind = faces.filter(({ key }) => key.startsWith('B:'));
          expect(behind.map(({ key }) => key.replace('B:', 'F:'))).toEqual(fronts.map(({ key }) => key));
          const dashed = nodes.flatMap((node) => node.drawing?.nodes ?? []).find((node) => node.stroke?.dash);
          expect(dashed !== undefined).toBe(fronts.length > 0);
          if (!dashed) continue;
          const [x1, y1, x2] = dashed.d.match(/[\d.]+/g).map((points) => (points * 25_400) / 72);
          const folded = ([x, y]) => (x1 === x2 ? [2 * x1 - x, y] : [x, 2 * y1 - y]);
          expect(fronts.every((front, at) => isBehind(front, behind[at], folded))).toBe(true);
        }
      }),
    );
  });
});

describe('any packed page', () => {
  const batches = fc.array(fc.record({ size: sizeWithin(8000, 80_000), count: fc.nat(20), backed: fc.boolean() }), {
    maxLength: 6,
  });
  const layouts = fc.tuple(batches, settings).map(([all, options]) => {
    const paper = { width: options.paper.width + 100_000, height: options.paper.height + 100_000 };
    const items = all.flatMap(({ size, count, backed }) =>
      Array.from({ length: count }, () => ({
        size,
        gutter: 2 * options.bleed,
        back: backed || undefined,
        hasGuides: true,
      })),
    );
    return pack(items, { ...options, paper }).map((page) => ({
      slots: frontSlots(page, paper),
      guides: guidesOf(page, paper),
      paper,
    }));
  });

  /** Some cut from edge to edge misses every piece, and the same holds on both sides of it. */
  function partsByStraightCuts(trims) {
    if (trims.length < 2) return true;
    for (const [near, far] of [
      ['left', 'right'],
      ['top', 'bottom'],
    ]) {
      for (const cut of new Set(trims.map((trim) => trim[far]))) {
        const [before, after] = [trims.filter((trim) => trim[far] <= cut), trims.filter((trim) => trim[near] >= cut)];
        if (after.length > 0 && before.length + after.length === trims.length) {
          return partsByStraightCuts(before) && partsByStraightCuts(after);
        }
      }
    }
    return false;
  }

  it('comes apart by straight cuts, with no bleed, guide or footer on another piece', () => {
    fc.assert(
      fc.property(layouts, (pages) => {
        for (const { slots, guides, paper } of pages) {
          const trims = slots.map(({ trim }) => trim);
          expect(partsByStraightCuts(trims.map(edgesOf))).toBe(true);
          expect(pairsOf(slots).some(([a, b]) => overlaps(a.clip, b.trim) || overlaps(b.clip, a.trim))).toBe(false);
          const lines = guides.map((ends) => boundsOf(ends.map(([x, y]) => ({ x, y, width: 0, height: 0 }))));
          expect(lines.some((line) => trims.some((trim) => overlaps(line, trim)))).toBe(false);
          const footer = footerStrip(paper, boundsOf(trims), 3175);
          expect(contains(printable(paper), footer) && !trims.some((trim) => overlaps(trim, footer))).toBe(true);
        }
      }),
    );
  });
});

it('tiles cover the whole piece, and each lies exactly on the seam of the one before', () => {
  fc.assert(
    fc.property(sizeWithin(20_000, 2_000_000), papers, fc.boolean(), (size, paper, isFolded) => {
      const tiling = bestTiling(size, paper, isFolded);
      const tiles = tilesOf(size, tiling);
      const byLabel = new Map(tiles.map((tile) => [tile.label, tile.window]));
      expect(byLabel.size).toBe(tiling.columns * tiling.rows);
      expect(boundsOf([...byLabel.values()])).toEqual(rectOf(size));
      const meets = ({ window, right, below }) =>
        (!right || (byLabel.get(right.label).x === window.x + right.at && window.width - right.at >= 5000)) &&
        (!below || (byLabel.get(below.label).y === window.y + below.at && window.height - below.at >= 5000));
      expect(tiles.every(meets)).toBe(true);
    }),
  );
});
