import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { Problems } from '../../../src/diagnostics/problems.ts';
import { calibrationSheet } from '../../../src/impose/calibration.ts';
import { calibrate } from '../../../src/pipeline/print/calibrate.ts';
import { printSettings } from '../../../src/pipeline/print-options.ts';
import { parsePaper } from '../../../src/units/print-settings.ts';
import { facesIn, fonts, impose, piecesOf } from '../../impose/fakes.ts';
import { folderWith } from '../../support/folder.ts';
import { readPdf } from '../../support/pdf.ts';

const POINTS = 72 / 25.4;

const linesOf = (page, width: number) =>
  page.nodes
    .filter((node) => node.stroke?.width === width)
    .flatMap((node) => node.d.split('M').slice(1))
    .map((line) => line.split(/[L ]/).map(Number));

/** What a person reads off the back of the sheet, from a printer that puts backs `drift` mm right and down. */
function readScales(paper, backs, drift) {
  const [front, back] = calibrationSheet(paper, fonts).pages;
  const showingThrough = linesOf(front, 1).map((line) =>
    line.map((value, index) => {
      const axis = index % 2;
      const isMirrored = (backs === 'duplex-long') === (axis === 0);
      return (isMirrored ? [front.width, front.height][axis] - value : value) - drift[axis] * POINTS;
    }),
  );
  return [0, 1].map((axis) => {
    const isAcross = (line) => line[axis] === line[axis + 2];
    const middle = (line) => (line[1 - axis] + line[3 - axis]) / 2;
    const line = showingThrough.find(isAcross);
    const mark = linesOf(back, 0.8).find((each) => isAcross(each) && Math.abs(each[axis] - line[axis]) < 0.1);
    expect(Math.abs(middle(mark) - middle(line))).toBeLessThan(Math.abs(line[1 - axis] - middle(line)));
    const distance = ({ x, y, width }) => {
      const centre = [x + width / 2, y - 2.3];
      return Math.abs(centre[1 - axis] - middle(mark)) + Math.abs(centre[axis] - mark[axis]) / 100;
    };
    const numbers = back.nodes.filter(({ text }) => /^-?[\d.]+$/.test(text ?? ''));
    return numbers.sort((a, b) => distance(a) - distance(b))[0].text;
  });
}

it.each([
  ['a4', 'duplex-long', [1.5, -2]],
  ['a4', 'duplex-short', [-3, 0.5]],
  ['letter', 'duplex-long', [-4, 4]],
  ['a5', 'duplex-short', [2.5, 3.5]],
])('on %s, %s, the numbers read undo a drift of %j mm', (name, backs, drift) => {
  const paper = parsePaper(name);
  const [x, y] = readScales(paper, backs, drift);
  const settings = printSettings({ paper: name, backs, backOffset: `${x}mm,${y}mm` }, {}, new Problems());
  const backAt = (options) =>
    facesIn(impose(piecesOf('a', { backed: true }), options).document.pages[1].nodes)[0].at(0, 0);
  expect(backAt(settings).map((value, axis) => value + drift[axis] * 1000)).toEqual(backAt({ paper, backs }));
});

it('writes two pages, with a true ruler', async () => {
  const out = folderWith();
  expect(await calibrate({ paper: 'letter', out })).toMatchObject({ ok: true, files: [join(out, 'calibrate.pdf')] });
  const { pages, preferences } = await readPdf(readFileSync(join(out, 'calibrate.pdf')));
  expect([pages.length, pages[0].width, preferences.PrintScaling]).toEqual([2, 612, 'None']);
  const inch = (label: string) => pages[0].texts.find(({ text }) => text === label).x;
  expect(inch('4 in') - inch('0 in')).toBeCloseTo(288, 1);
});

it('refuses paper too small for its scales', async () => {
  const { files, diagnostics } = await calibrate({ paper: 'a6', out: folderWith() });
  expect([files, diagnostics[0].code]).toEqual([[], 'option-invalid']);
});
