// How the time to read a data file grows with its rows, in each format.
import { join } from 'node:path';
import { strToU8, zipSync } from 'fflate';
import writeExcelFile from 'write-excel-file/node';
import { cardsOf, cardsYaml, writeFiles } from './deck.mjs';
import { cutsheet, sideBySide } from './measure.mjs';
import { figure, printTargets, target } from './report.mjs';

const tableOf = (cards) => [Object.keys(cards[0]), ...cards.map(Object.values)];

function odsOf(cards) {
  const cell = (value) => {
    const stored = typeof value === 'number' ? `"float" office:value="${value}"` : '"string"';
    return `<table:table-cell office:value-type=${stored}><text:p>${value}</text:p></table:table-cell>`;
  };
  const rows = tableOf(cards).map((row) => `<table:table-row>${row.map(cell).join('')}</table:table-row>`);
  const body = `<office:spreadsheet><table:table table:name="cards">${rows.join('')}</table:table></office:spreadsheet>`;
  return zipSync({
    'content.xml': strToU8(`<office:document-content><office:body>${body}</office:body></office:document-content>`),
  });
}

const WRITERS = {
  csv: (cards) => tableOf(cards).join('\n'),
  xlsx: (cards) => writeExcelFile(tableOf(cards)).toBuffer(),
  ods: odsOf,
  json: (cards) => JSON.stringify(cards, null, 1),
  yaml: cardsYaml,
};

export async function measure(work) {
  const targets = [];
  for (const [format, write] of Object.entries(WRITERS)) {
    const file = `cards.${format}`;
    const check = async (count) =>
      cutsheet(
        writeFiles(join(work, `${format}-${count}`), { [file]: await write(cardsOf(count)) }),
        'check',
        file,
        '--data-only',
      );
    const { small, large } = sideBySide({ small: await check(1000), large: await check(10_000) });
    const name = `${format.toUpperCase()}, 10,000 rows (${figure(large.seconds, 's')}), against 1,000`;
    targets.push(target(name, large.seconds / small.seconds, '×', { most: 12 }));
  }
  printTargets('Reading data', targets);
}
