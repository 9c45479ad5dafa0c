import { expect, it } from 'vitest';
import { stamp } from '../../src/impose/art/marks.ts';
import { imposeBooklet } from '../../src/impose/booklet.ts';
import { A4, parsePaper } from '../../src/units/print-settings.ts';
import { readPdf } from '../support/pdf.ts';
import { faceOf, facesIn, mm, pdfOf } from './fakes.ts';

function bookOf(count: number) {
  const pages = Array.from({ length: count }, (_, index) => {
    const { drawing } = faceOf(`P:${index + 1}`, mm(148, 210));
    return { width: drawing.width, height: drawing.height, nodes: [stamp(drawing)] };
  });
  return { title: 'Rules', pages };
}

/** Leafs through the folded stack: down through the right halves to the centre, then up through the left ones. */
function readFolded({ pages }) {
  const numberOn = (side: number, isRight: boolean) => {
    const face = facesIn(pages[side].nodes).find(({ at }) => at(0.5, 0.5)[0] > 148_500 === isRight);
    return face ? Number(face.key.slice(2)) : 0;
  };
  const sides = pages.map((_, index) => index);
  const inward = sides.map((side) => numberOn(side, side % 2 === 0));
  return [...inward, ...sides.toReversed().map((side) => numberOn(side, side % 2 === 1))];
}

it.each([1, 2, 3, 4, 5, 8, 13, 22])('%i pages read in order once folded, padded to a multiple of four', (count) => {
  const expected = Array.from({ length: Math.ceil(count / 4) * 4 }, (_, index) => (index < count ? index + 1 : 0));
  expect(readFolded(imposeBooklet(bookOf(count), A4))).toEqual(expected);
});

it('keeps a back cover last', () => {
  expect(readFolded(imposeBooklet(bookOf(6), A4, { hasBackCover: true }))).toEqual([1, 2, 3, 4, 5, 0, 0, 6]);
});

it('scales pages to meet at the fold of the chosen paper, and asks for a short-edge flip', async () => {
  const { pages, preferences } = await readPdf(await pdfOf(imposeBooklet(bookOf(4), parsePaper('letter'))));
  expect([pages[0].width, pages[0].height, pages[0].text]).toEqual([792, 612, 'P:4 P:1']);
  const [left, right] = await pages[0].forms();
  expect([left.x, left.width, right.x, right.width].map((value) => Math.round(value) + 0)).toEqual([0, 396, 396, 396]);
  expect(preferences.Duplex).toBe('DuplexFlipShortEdge');
});
