// The charts of a playtest's page. They are plain boxes, so their words stay one size at any width.
import { counted } from '../../diagnostics/wording.ts';
import { escapeXml } from '../../drawing/svg/tree.ts';
import type { Spread, Wins } from '../../play/report/report.ts';
import { interval, range } from '../../play/report/wording.ts';

const MOST_BARS = 30;
/** The second run of a comparison, or the players who went without a card, are drawn hollow. */
const SERIES = ['own', 'other'];

const share = (part: number): string => `${(100 * part).toFixed(1)}%`;
const rounded = (value: number): number => Number(value.toPrecision(10));

export function legend(names: readonly string[]): string {
  const keys = names.map((name, index) => `<span><i class="${SERIES[index]}"></i>${escapeXml(name)}</span>`);
  return `<p class="legend">${keys.join('')}</p>`;
}

/** A bar for each value, as a share of the largest on the page. */
export function bars(values: readonly number[], most: number): string {
  const drawn = values.map(
    (value, index) => `<i class="${SERIES[index]}" style="width:${share(value / most || 0)}"></i>`,
  );
  return `<div class="bars" aria-hidden="true">${drawn.join('')}</div>`;
}

/** A dot for each share of wins, on its interval. A line marks what is `fair`. */
export function intervals(series: readonly (Wins | undefined)[], fair: number): string {
  const drawn = series.map((wins, index) => {
    if (!wins) return '<div></div>';
    const whisker = `<b style="left:${share(wins.low)};width:${share(wins.high - wins.low)}"></b>`;
    return `<div title="${interval(wins)}">${whisker}<i class="${SERIES[index]}" style="left:${share(wins.wins)}"></i></div>`;
  });
  return `<div class="intervals" aria-hidden="true"><u style="left:${share(fair)}"></u>${drawn.join('')}</div>`;
}

export const SHARES_AXIS =
  '<div class="axis" aria-hidden="true"><span>0%</span><span>50%</span><span>100%</span></div>';

/** The share of games at each value. All the spreads of `scale` share its axis. */
export function histogram(title: string, series: readonly Spread[], scale = series): string {
  const values = scale.flatMap(({ counts }) => counts.map(({ value }) => value));
  const [least, most] = [Math.min(...scale.map(({ min }) => min)), Math.max(...scale.map(({ max }) => max))];
  const isWhole = values.every(Number.isInteger);
  const sorted = [...new Set(values)].sort((a, b) => a - b);
  const nearest = sorted.reduce((gap, value, at) => Math.min(gap, (sorted[at + 1] ?? Infinity) - value), most - least);
  const step = stepFor(rounded(Math.max((most - least) / MOST_BARS, Math.min(1, nearest))));
  const binOf = (value: number): number => Math.floor(rounded(value / step)) - Math.floor(rounded(least / step));
  const startOf = (bin: number): number => rounded((Math.floor(rounded(least / step)) + bin) * step);
  const tallies = series.map(({ counts }) => {
    const games = new Array<number>(binOf(most) + 1).fill(0);
    for (const count of counts) games[binOf(count.value)] = (games[binOf(count.value)] ?? 0) + count.games;
    return { games, total: games.reduce((sum, each) => sum + each, 0) };
  });
  const tallest = Math.max(...tallies.map(({ games, total }) => Math.max(...games) / total));
  const every = Math.ceil((binOf(most) + 1) / 7);
  const columns = Array.from({ length: binOf(most) + 1 }, (_, bin) => {
    const end = isWhole ? startOf(bin + 1) - 1 : startOf(bin + 1);
    const name = end === startOf(bin) ? `${end}` : `${startOf(bin)} to ${end}`;
    const drawn = tallies.map(({ games, total }, index) => {
      const count = games[bin] ?? 0;
      const height = share(count / total / tallest);
      return `<i class="${count > 0 ? SERIES[index] : ''}" style="height:${height}" title="${name}: ${counted(count, 'game')}"></i>`;
    });
    return `<div>${drawn.join('')}${bin % every === 0 ? `<span>${startOf(bin)}</span>` : ''}</div>`;
  });
  const caption = `<figcaption><b>${escapeXml(title)}</b> ${series.map(range).join(', against ')}</figcaption>`;
  return `<figure>${caption}<div class="histogram" aria-hidden="true">${columns.join('')}</div></figure>`;
}

/** The smallest of 1, 2 and 5 times a power of ten that is enough. */
function stepFor(least: number): number {
  if (least === 0) return 1;
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 5].find((times) => times * power >= least) ?? 10);
}
