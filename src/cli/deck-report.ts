import { counted, percent } from '../diagnostics/wording.ts';
import type { DeckReportPart } from '../game/deck/report.ts';
import type { CheckDeckResult } from '../pipeline/deck/check.ts';

const LONGEST_BAR = 40;

/** The report on a legal deck, as lines for the terminal. */
export function describeDeck({ deck, report = [] }: CheckDeckResult): string[] {
  if (!deck) return [];
  const homeMade = deck.cards.filter((card) => card.homeMade).length;
  const size = `${counted(deck.total, 'card')}, ${deck.cards.length} different${homeMade > 0 ? `, ${homeMade} of them home-made` : ''}`;
  return [
    `${deck.name} is a legal ${deck.kind} for ${deck.game}: ${size}.`,
    ...report.flatMap((part) => ['', ...describePart(part)]),
  ];
}

function describePart(part: DeckReportPart): string[] {
  if (part.kind === 'value')
    return [`${part.title}: ${typeof part.value === 'number' ? Number(part.value.toFixed(2)) : part.value}`];
  if (part.kind === 'chart') {
    const scale = Math.min(1, LONGEST_BAR / Math.max(...part.bars.map(({ copies }) => copies)));
    const rows = part.bars.map(({ label, copies }) => [label, String(copies), '█'.repeat(Math.ceil(copies * scale))]);
    return [part.title, ...aligned(rows)];
  }
  const rows = part.chances.map(({ label, chance }) => [label, percent(chance)]);
  if (part.chanceOfAll && part.chances.every(({ chance }) => chance > 0))
    rows.push(['all of these', percent(part.chanceOfAll)]);
  return [`${part.title}: the chance of at least one in ${counted(part.draw, 'card')}`, ...aligned(rows)];
}

function aligned(rows: readonly (readonly string[])[]): string[] {
  const widthOf = (column: number): number => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  const [labels, figures] = [widthOf(0), widthOf(1)];
  return rows.map(([label = '', figure = '', bar = '']) =>
    `  ${label.padEnd(labels)}  ${figure.padStart(figures)} ${bar}`.trimEnd(),
  );
}
