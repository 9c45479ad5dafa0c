import type { VNode } from 'preact';

export interface ChartBar {
  readonly label: string;
  readonly total: number;
  /** What is written beside it, where that is not the total. */
  readonly figure?: string;
  readonly tip?: string;
  /** Its share of each series, in order. */
  readonly parts?: readonly number[];
}

const SERIES_COLORS = 8;

export function seriesClass(index: number): string {
  return `series-${index % SERIES_COLORS}`;
}

/** A chart made of text and boxes, so that a screen reader reads its figures. */
export function Bars({
  bars,
  isUpright,
  most,
}: {
  bars: readonly ChartBar[];
  isUpright?: boolean;
  most?: number;
}): VNode {
  const full = most ?? bars.reduce((highest, { total }) => Math.max(highest, total), 1);
  return (
    <ul class={isUpright ? 'bars upright' : 'bars level'}>
      {bars.map(({ label, total, figure = String(total), tip, parts = [total] }) => (
        <li key={label} title={tip}>
          <span class="bar-label">{label}</span>
          <span class="track">
            <span class="bar" style={{ '--share': total / full }}>
              {parts.map(
                (part, index) =>
                  part > 0 && (
                    <span key={index} class={seriesClass(index)} style={{ flexGrow: String(part / total) }} />
                  ),
              )}
            </span>
            <span class="figure">{figure}</span>
          </span>
        </li>
      ))}
    </ul>
  );
}
