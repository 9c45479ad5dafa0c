import type { VNode } from 'preact';

interface ChartBar {
  readonly label: string;
  readonly total: number;
  /** What is written beside it, where that is not the total. */
  readonly figure?: string;
  readonly tip?: string;
  /** Its share of each series, in order. */
  readonly parts?: readonly number[];
}

export const SERIES_COLORS = ['#5563de', '#f0a132', '#2aa891', '#dc5679', '#67b7ea', '#8f5bb8', '#94b53f', '#7b8497'];

interface BarsProps {
  readonly bars: readonly ChartBar[];
  readonly isUpright?: boolean;
  /** What a full bar stands for. Default: the longest. */
  readonly most?: number;
  readonly colors?: readonly (string | undefined)[];
}

/** A chart made of text and boxes, so that a screen reader reads its figures. */
export function Bars({ bars, isUpright, most, colors = SERIES_COLORS }: BarsProps): VNode {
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
                    <span key={index} style={{ backgroundColor: colors[index], flexGrow: String(part / total) }} />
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
