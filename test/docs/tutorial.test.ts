import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { beforeAll, describe, expect, it } from 'vitest';
import { check } from '../../src/index.ts';
import { commandLine } from '../support/command.ts';
import { commandsIn, examplesIn } from '../support/docs.ts';
import { folderWith } from '../support/folder.ts';
import { readPdf } from '../support/pdf.ts';

const PAGE = 'docs/tutorial.md';
const FONT = '@expo-google-fonts/zilla-slab/700Bold_Italic/ZillaSlab_700Bold_Italic.ttf';
const QUOTED = { csv: 'creatures.csv', yaml: 'game.yaml', html: 'templates/creature.hbs', markdown: 'rules.md' };

const blocks = examplesIn(PAGE);
const [gapMessage, reprintMessage] = blocks.filter(({ language }) => language === 'text').map(({ text }) => text);
const original = (name) => readFileSync(join('docs/tutorial', name), 'utf8');

/** What a reader has after following the page's first lines, with the rows as a spreadsheet program saves them. */
function readersFolder() {
  const folder = folderWith({ 'low-tide/fonts/title.ttf': readFileSync(createRequire(import.meta.url).resolve(FONT)) });
  cpSync('docs/tutorial', join(folder, 'low-tide'), { recursive: true });
  writeFileSync(join(folder, 'low-tide/creatures.csv'), original('creatures.csv').replaceAll('\n', '\r\n'));
  return folder;
}

it('quotes its files as they are', () => {
  const excerpts = blocks.filter(({ language }) => language !== 'sh' && language !== 'text');
  expect(excerpts.length).toBeGreaterThan(5);
  for (const { language, text } of excerpts) expect(original(QUOTED[language])).toContain(text);
});

it('shows the message that its mistake brings', async () => {
  const game = join(readersFolder(), 'low-tide');
  writeFileSync(join(game, 'game.yaml'), original('game.yaml').replace('5-8', '6-8'));
  const { diagnostics } = await check(game, { dataOnly: true });
  expect(diagnostics.map(({ severity, code, message }) => `${severity}[${code}]: ${message}\n`)).toEqual([gapMessage]);
});

describe('its commands', () => {
  const folder = readersFolder();
  const bytesOf = (path) => readFileSync(join(folder, path));
  const pdf = (path) => readPdf(bytesOf(path));
  const times = (text, word) => text.split(word).length - 1;
  const runs = [];

  beforeAll(async () => {
    // The studio runs until it is stopped; the `set` commands after it make the same changes.
    const commands = commandsIn(PAGE).filter(([command]) => command !== 'studio');
    for (const args of commands) runs.push({ args, ...(await commandLine(args, folder)) });
  }, 400_000);

  it('succeed, with no warnings but those that it foretells', () => {
    const [first, ...others] = runs;
    expect(first.status).toBe(0);
    expect(new Set(first.stderr.match(/^\w+\[.*/gm))).toEqual(new Set(['warning[icon-unknown]: unknown icon `shell`']));
    const table = others.find(({ args }) => args.includes('tts'));
    expect([table.status, ...new Set(table.stderr.match(/^\w+\[.*?]/gm))]).toEqual([0, 'note[export-omitted]']);
    expect(others.filter((run) => run !== table && (run.status !== 0 || run.stderr !== ''))).toEqual([]);
  });

  it('print the spreadsheet alone', async () => {
    expect(times((await pdf('out/creatures/sheets.pdf')).text, 'Holds on tight')).toBe(5);
  });

  it('print the whole game folded on Letter, in the reader’s font', async () => {
    const { pages, text, stored } = await pdf('first-print/sheets.pdf');
    expect(pages.map(({ width, height }) => [width, height])).toEqual(Array(12).fill([612, 792]));
    expect(times(text, 'Octopus 8')).toBe(2);
    expect(text).toContain('First to 20');
    expect(stored.fonts.join()).toContain('ZillaSlab-BoldItalic');
    expect((await pdf('first-print/how-to-print.pdf')).text).toContain('fold pages 1–10');
  });

  it('set a rulebook of four pages from the game', async () => {
    const { pages, text } = await pdf('first-print/rules.pdf');
    expect(pages).toHaveLength(4);
    expect(text).toContain('reach 20 wins');
    expect(text).toContain('Big wave');
  });

  it('change three cells, and reprint those ten cards at their new costs', async () => {
    const edited = original('creatures.csv')
      .replace('Octopus,2,Rock,5', 'Octopus,2,Rock,4')
      .replace('Blenny,4,Weed,2', 'Blenny,4,Weed,3')
      .replace('Shrimp,4,Sand,2', 'Shrimp,4,Sand,1');
    expect(bytesOf('low-tide/creatures.csv').toString()).toBe(edited.replaceAll('\n', '\r\n'));
    expect(runs.find(({ args }) => args.includes('--changed-since')).stdout).toContain(reprintMessage);
    const { text } = await pdf('second-print/sheets.pdf');
    expect(['Octopus 7', 'Blenny 5', 'Shrimp 3', '★'].map((word) => times(text, word))).toEqual([2, 4, 4, 10]);
  });

  it('export the cards for a print service, and the game for a virtual table', () => {
    const pictures = Object.entries(unzipSync(bytesOf('upload/low-tide-png.zip'))).filter(([name]) =>
      name.endsWith('.png'),
    );
    const sizes = pictures.map(([, png]) => [16, 20].map((at) => Buffer.from(png).readUInt32BE(at)));
    expect(sizes).toEqual(Array(11).fill([825, 1125]));
    const { ObjectStates } = JSON.parse(bytesOf('out/low-tide/tts/low-tide.json').toString());
    expect(ObjectStates.flatMap(({ DeckIDs }) => DeckIDs?.length ?? [])).toEqual([40, 9]);
  });
});
