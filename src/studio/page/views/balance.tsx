import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { parseColor } from '../../../units/color.ts';
import { sum } from '../../../units/numbers.ts';
import type { CollectionInfo } from '../../api.ts';
import { textAt } from '../../values.ts';
import { Bars, SERIES_COLORS } from '../parts/bars.tsx';
import { type Choices, Empty, Select, Toggle } from '../parts/controls.tsx';
import type { ViewRow } from '../state/edits.ts';
import { useSession } from '../state/session.ts';
import { HandOdds } from './hand-odds.tsx';
import { questionsOf } from './hand-questions.ts';
import { barsOf, meanOf, measuresOf, partsOf, samplesOf } from './tally.ts';

const MOST_NAMED = 12;

/** The colours of the rows that a reference names, where those tell them apart. */
function ownColors(
  names: readonly string[],
  { fields }: CollectionInfo,
  rows: readonly ViewRow[],
): string[] | undefined {
  const field = fields.find(({ type }) => type === 'color')?.key ?? '';
  const colors = names.flatMap(
    (name) => parseColor(textAt(rows.find((row) => row.name === name)?.shown ?? '', [field])) ?? [],
  );
  return new Set(colors).size === names.length ? colors : undefined;
}

export function BalanceView(): VNode {
  const { snapshot, collection, rowsOf, goTo, isResolved, isConnected } = useSession();
  const [splitLabel, setSplit] = useState<string>();
  const [isWeighted, setWeighted] = useState(true);
  if (!collection) return <Empty title="There is nothing to chart yet" />;
  const once = rowsOf(collection).map((row) => ({ ...row, copies: 1 }));
  const rows = isWeighted ? rowsOf(collection) : once;
  const all = measuresOf(collection.fields, rows).filter((measure) =>
    rows.some((row) => samplesOf(row, measure).length > 0),
  );
  const isSpecial = ({ path }: (typeof all)[number]): boolean => ['copies', 'provenance'].includes(path.join());
  const varies = (measure: (typeof all)[number]): boolean =>
    new Set(rows.flatMap((row) => partsOf(row, measure))).size > 1;
  const measures = [...all.filter((measure) => !isSpecial(measure)), ...all.filter(isSpecial).filter(varies)];
  const splits = measures.filter(
    (measure) =>
      !measure.isNumeric && new Set(rows.flatMap((row) => partsOf(row, measure))).size <= SERIES_COLORS.length,
  );
  const split = splitLabel === undefined ? splits[0] : splits.find(({ label }) => label === splitLabel);
  const series = split ? [...new Set(rows.flatMap((row) => partsOf(row, split)))] : [''];
  const target = snapshot.collections.find(({ key }) => key === split?.field.to);
  const colors = (target && ownColors(series, target, rowsOf(target))) ?? SERIES_COLORS;
  const splitChoices: Choices = [['', 'Nothing'], ...splits.map(({ label }) => [label, label] as const)];
  const cards = sum(rowsOf(collection).map(({ copies }) => copies));
  const isDeck = !collection.isTable && rows.length > 1 && cards > 1;

  return (
    <section class="browser">
      <header class="toolbar inline">
        <Select
          label="Component"
          value={collection.key}
          choices={snapshot.collections.map(({ key, name }) => [key, name])}
          onChange={(key) => goTo({ collection: key, row: undefined })}
        />
        <Select label="Colour by" value={split?.label ?? ''} choices={splitChoices} onChange={setSplit} />
        <Toggle label="Count every copy" value={isWeighted} onChange={setWeighted} />
        {!isResolved && <span role="status">{isConnected && !snapshot.isBroken ? 'Updating…' : 'Out of date'}</span>}
        {split && (
          <ul class="key aside" aria-label="Key">
            {series.map((name, index) => (
              <li key={name}>
                <span style={{ backgroundColor: colors[index] }} />
                {name}
              </li>
            ))}
          </ul>
        )}
      </header>
      {measures.length === 0 && !isDeck && (
        <Empty title={`${collection.name}: nothing to chart`}>
          <p>Numbers, choices, words that repeat and yes-or-no fields each get a chart here.</p>
        </Empty>
      )}
      <div class="charts" hidden={measures.length === 0 && !isDeck}>
        {isDeck && (
          <HandOdds key={collection.key} deck={collection.key} cards={cards} questions={questionsOf(measures, rows)} />
        )}
        {measures.map((measure) => {
          const counted = measure.path.join() === 'copies' ? once : rows;
          const mean = measure.isNumeric ? meanOf(counted, measure) : undefined;
          const bars = barsOf(counted, measure, split).map(({ label, total, parts, names }) => ({
            label,
            total,
            parts: series.map((name) => parts.get(name) ?? 0),
            tip: names.slice(0, MOST_NAMED).join('\n') + (names.length > MOST_NAMED ? '\n…' : ''),
          }));
          return (
            <figure key={measure.label} class="chart" aria-label={measure.label}>
              <figcaption>
                <h2>{measure.label}</h2>
                {mean !== undefined && <span>mean {Number(mean.toFixed(2))}</span>}
              </figcaption>
              <Bars bars={bars} colors={colors} isUpright={measure.isNumeric} />
            </figure>
          );
        })}
      </div>
    </section>
  );
}
