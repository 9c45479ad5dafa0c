import { escapeXml } from '../../drawing/svg/tree.ts';
import { allInlines, type BookTable, type BookText, wordsOf } from '../../rulebook/book.ts';
import { textLine } from '../../text/label.ts';
import { sum } from '../../units/numbers.ts';
import { element, idAttribute, line, paragraph, picture, type Writer, within } from './text.ts';

const LONG_CELL = 40;
/** In `rem`: the least room that reads well for a column of sentences, and what the narrowest phone has. */
const LONG_COLUMN = 7;
const NARROWEST_SCREEN = 12;
const MEASURED_WORDS = 4;
/** Where a browser may start a new line. */
const BETWEEN_WORDS = /[ \n\u200b]|(?<=[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]{2}|\p{sc=Thai}{8})/u;

/** Where its columns do not fit side by side, each row becomes a block, in which each cell carries its heading. */
export function tableHtml(table: BookTable, attributes: string, writer: Writer): string {
  const { header, rows } = table;
  const [inHead, inBody] = [within(writer, 'thead'), within(writer, 'tbody')];
  const isLong = header.map((_, index) => rows.some(({ cells }) => wordsOf(cells[index] ?? []).length > LONG_CELL));
  const needed = Math.ceil(leastWidthOf(table, isLong, inBody));
  const mayStack = needed > NARROWEST_SCREEN;
  if (mayStack) writer.tableWidths.add(needed);
  const corner = rows.some((row) => row.picture) ? '<td></td>' : '';
  const labels = header.map((text, index) => {
    const label = [index > 0 && table.overHeader ? wordsOf(table.overHeader) : '', wordsOf(text)].join(' ').trim();
    if (mayStack) writer.fonts.use(label, writer.part.style.text);
    return mayStack && label ? ` data-label="${escapeXml(label)}"` : '';
  });

  function cells(texts: readonly BookText[], row: Writer, isHead: boolean): string {
    const tagOf = (_: unknown, index: number): string => (isHead || (index === 0 && table.hasRowHeaders) ? 'th' : 'td');
    const written = row.part.children(header, tagOf).map((part, index) => {
      const scope = part.name === 'th' ? ` scope="${isHead ? 'col' : 'row'}"` : '';
      const align = table.align?.[index] ? ` data-align="${table.align[index]}"` : '';
      const own = scope + align + (isLong[index] ? ' data-long' : '') + (isHead ? '' : labels[index]);
      return paragraph(part.name, own, texts[index] ?? [], within(row, part));
    });
    return written.join('');
  }

  function head(): string {
    const row = within(inHead, 'tr');
    const spanning = ` data-align="center" colspan="${header.length - 1}"`;
    const over = table.overHeader ? `<td></td>${paragraph('th', spanning, table.overHeader, within(row, 'th'))}` : '';
    return [over, cells(header, row, true)].map((each) => each && element('tr', '', row, () => corner + each)).join('');
  }

  function body(): string {
    const nameOf = (_: unknown, index: number): string =>
      `tr.${index % 2 === 0 ? 'odd' : 'even'}${index === rows.length - 1 ? '.last' : ''}`;
    const parts = inBody.part.children(rows, nameOf);
    const written = rows.map(({ anchor, picture: shown, cells: texts }, index) => {
      const row = within(inBody, parts[index] ?? 'tr');
      const first = shown ? `<td class="pictured">${picture(shown, row, 1)}</td>` : corner;
      return element('tr', idAttribute(anchor), row, () => first + cells(texts, row, false));
    });
    return written.join('\n');
  }

  const hasHead = header.some((cell) => cell.length > 0);
  const content = (): string =>
    line('caption', 'caption', table.caption, writer) +
    (hasHead ? element('thead', '', inHead, head) : '') +
    element('tbody', '', inBody, body);
  return `<div${attributes} class="table" tabindex="0">${element('table', mayStack ? ` data-needs="${needed}"` : '', writer, content)}</div>`;
}

/** In `rem`, with every word whole. It errs on the wide side, as a table that is too wide would be cut off. */
function leastWidthOf({ header, rows }: BookTable, isLong: readonly boolean[], inBody: Writer): number {
  const { size } = inBody.theme;
  const [cell, heading] = [inBody.part.child('tr.odd').child('td'), inBody.part.child('tr.odd').child('th')];
  const widestIn = (texts: readonly BookText[], part: typeof cell): number => {
    const longest = [...new Set(texts.flatMap(unbrokenIn))]
      .sort((a, b) => b.length - a.length)
      .slice(0, MEASURED_WORDS);
    const { family, weight } = part.style.text;
    const widths = longest.map(
      (word) => textLine(inBody.assets.fonts, part.cased(word), { family, weight, size: part.style.fontSize }).width,
    );
    const pictures = texts
      .flatMap((text) => [...allInlines(text)])
      .map((each) => (each.kind === 'picture' && !each.isLetterHigh ? each.picture.drawing.width : 0));
    return [...widths, ...pictures].reduce((most, width) => Math.max(most, width), 0) * 1.05 + part.edges(0).across;
  };
  const columns = header.map((title, index) => {
    const texts = rows.map(({ cells }) => cells[index] ?? []);
    return Math.max(widestIn([title], heading), widestIn(texts, cell), isLong[index] ? LONG_COLUMN * size : 0);
  });
  const pictures = rows.reduce(
    (most, row) => Math.max(most, row.picture ? row.picture.drawing.width + size * 0.7 : 0),
    0,
  );
  return (sum(columns) + pictures) / size;
}

/** The stretches of a text that stay on one line, with a wide letter for each icon. */
function unbrokenIn(text: BookText): string[] {
  const spelt = [...allInlines(text)].map((each) => {
    if (each.kind === 'icon' || (each.kind === 'picture' && each.isLetterHigh)) return '\0';
    return 'children' in each ? '' : wordsOf([each]);
  });
  return spelt
    .join('')
    .replace(/(?<!\0) \0/g, '\u00a0\0')
    .replaceAll('\0', 'Wi')
    .split(BETWEEN_WORDS);
}
