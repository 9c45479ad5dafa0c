import { describe, expect, it } from 'vitest';
import { playtest } from '../../src/index.ts';
import { histogram } from '../../src/output/playtest/charts.ts';
import { fileEdit } from '../../src/studio/log/text.ts';
import { studioOn } from '../studio/support.ts';
import { contentsOf, folderWith } from '../support/folder.ts';
import { resvgPixels } from '../support/painting.ts';

const NAME = '<img src=x> & Co';
const FILES = {
  'game.yaml': `name: "${NAME}"
players: { min: 2, max: 3 }
play: play.yaml
components:
  tiles:
    kind: tokens
    size: 30mm
    front: tile.hbs
    items: [{ name: "${NAME}", color: "#ff0000" }, { name: Blue, color: "#0000ff" }]
`,
  'tile.hbs': '<div style="background: {{color}}"></div>',
  'play.yaml': `zones:
  bag: { holds: tiles }
  cells: { holds: tiles, grid: 2x2 }
setup: move tiles to bag
actions:
  Lay:
    choose: [tile from bag, cell from cells where blank(top) and column = row and (row = 1) = (tile.name = "Blue")]
    do: move tile to cell
`,
};

function centreOf({ width, data }, color: number[]) {
  const points = [];
  for (let at = 0; at < data.length; at += 4)
    if (color.every((value, channel) => data[at + channel] === value))
      points.push([(at / 4) % width, Math.floor(at / 4 / width)]);
  return [0, 1].map((axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length);
}

describe('a playtest’s page', () => {
  it('shows a stuck table with each face in its place, and keeps names as text', async () => {
    const out = folderWith();
    const result = await playtest(folderWith(FILES), { games: 4, out });
    expect([result.diagnostics, result.stuck]).toEqual([[], 4]);
    const files = contentsOf(out);
    const pixels = await resvgPixels(files['stuck.svg']);
    const [red, blue] = [centreOf(pixels, [255, 0, 0]), centreOf(pixels, [0, 0, 255])];
    // b2 is one cell up and one to the right of a1.
    expect(red[0] - blue[0]).toBeGreaterThan(100);
    expect(red[0] - blue[0]).toBeCloseTo(blue[1] - red[1], -1);
    const page = files['playtest.html'];
    expect(page).toContain(files['stuck.svg']);
    expect(page).toContain('Player 1 is stuck in turn 3');
    expect(page).toMatch(/The cells, b2: &(lt|#60);img/);
    expect(page).not.toMatch(/<img|<script/);
  });

  it.each([
    ['a few whole numbers', [3, 4, 6]],
    ['one value', [200]],
    ['halves', [0, 0.5, 2]],
    ['fractions', [0.01, 0.07, 0.29, 0.57]],
    ['a wide range through zero', [-1e6, -1, 0, 12_345]],
  ])('charts every game once, for %s', (_, values) => {
    const counts = values.map((value, index) => ({ value, games: 2 ** index }));
    const spread = { min: values[0], max: values.at(-1), p10: 0, median: 0, p90: 0, mean: 0, counts };
    const bars = [...histogram('Turns', [spread]).matchAll(/title="(\S+?)(?: to (\S+))?: (\d+) game/g)];
    expect(bars.length).toBeLessThanOrEqual(32);
    expect(bars.reduce((sum, bar) => sum + Number(bar[3]), 0)).toBe(2 ** values.length - 1);
    for (const [index, value] of values.entries()) {
      const [, from, to = from] = bars.find((bar) => Number(bar[3]) & (2 ** index));
      expect(value >= Number(from) && value <= Number(to)).toBe(true);
    }
  });

  it('comes in the studio from rules that are not saved yet', async () => {
    const { 'play.yaml': _, ...rest } = FILES;
    const game = FILES['game.yaml'].replace('play: play.yaml\n', '').replace('name: Blue,', 'name: Blue, copies: 11,');
    const folder = folderWith({ ...rest, 'game.yaml': game });
    const { call, send, link } = await studioOn(folder);
    const { problems, texts } = await call('planSetup', { changes: [], edit: { action: 'play' } });
    expect(problems).toEqual([]);
    await link.edit(texts.map(({ name, from, to }) => fileEdit(name, from, to)));
    const request = { tab: 'a', changes: link.changes, options: {}, playtest: { games: 10, players: 3 } };
    const { job } = (await call('print', request)).at(-1);
    const page = await send(`/print/${job.id}/report`);
    expect(String(page.bytes)).toContain('10 games for 3 players');
    expect(page.headers['content-security-policy']).toContain('sandbox');
    const report = JSON.parse(String((await send(`/print/${job.id}/files/playtest.json`)).bytes));
    expect(report).toMatchObject({ finished: 10, turns: { median: 3 } });
    expect(contentsOf(folder)).toEqual({ ...rest, 'game.yaml': game });
  });
});
