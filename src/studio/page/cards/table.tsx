import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { sum } from '../../../units/numbers.ts';
import type { CollectionInfo, FieldInfo } from '../../api.ts';
import { textAt } from '../../values.ts';
import { Icon } from '../parts/icon.tsx';
import { linesInView, useViewport } from '../parts/viewport.ts';
import type { ViewRow } from '../state/edits.ts';
import { cellOf, columnsOf, type Order } from './rows.ts';

const LINE = 34;
const SPARE_LINES = 2;
const SAMPLED_ROWS = 50;

interface TableProps {
  readonly collection: CollectionInfo;
  readonly rows: readonly ViewRow[];
  readonly order?: Order;
  readonly openKey?: string;
  /** With the open row, the cell that a pasted block starts at. */
  readonly column?: string;
  onColumn(field: string): void;
  badgeOf(row: ViewRow): ComponentChildren;
  onSort(order: Order | undefined): void;
  onChoose(row: ViewRow): void;
}

export function Table({
  collection,
  rows,
  order,
  openKey,
  column,
  badgeOf,
  onSort,
  onChoose,
  onColumn,
}: TableProps): VNode {
  const viewport = useViewport();
  const { namedBy } = collection;
  const columns = columnsOf(collection);
  const others = columns.filter(({ key }) => key !== namedBy);
  const [firstInView, end] = linesInView(viewport, LINE);
  const first = Math.max(0, firstInView - SPARE_LINES);
  const shown = rows.slice(first, end + SPARE_LINES);
  useLayoutEffect(() => {
    const index = rows.findIndex(({ key }) => key === openKey);
    if (index >= 0) viewport.reveal(index * LINE, (index + 2) * LINE);
  }, [openKey]);

  /** Up, down, then back to the file's order. */
  const sortBy = (field: string): void =>
    onSort(order?.field === field && order.isDescending ? undefined : { field, isDescending: order?.field === field });
  const widthOf = ({ key, label }: FieldInfo): number => {
    const lengths = collection.rows
      .slice(0, SAMPLED_ROWS)
      .map(({ shown, typed }) => cellOf({ shown, values: typed }, key).length);
    return Math.min(340, Math.max(label.length + 3, ...lengths) * 6.5 + (key === namedBy ? 64 : 30));
  };
  const widths = columns.map(widthOf);
  return (
    <div ref={viewport.ref} class="table">
      <table aria-label={collection.name} aria-rowcount={rows.length + 1} style={{ width: `${sum(widths)}px` }}>
        <thead>
          <tr>
            {columns.map(({ key, label }, index) => {
              const direction = order?.field !== key ? undefined : order.isDescending ? 'descending' : 'ascending';
              return (
                <th key={key} scope="col" aria-sort={direction} style={{ width: `${widths[index]}px` }}>
                  <button type="button" onClick={() => sortBy(key)}>
                    {label}
                    {direction && <Icon name={direction === 'ascending' ? 'up' : 'down'} />}
                  </button>
                </th>
              );
            })}
            <td />
          </tr>
        </thead>
        <tbody>
          <tr style={{ height: `${first * LINE}px` }} />
          {shown.map((row, offset) => (
            <tr
              key={row.key}
              class={row.key === openKey ? 'line open' : 'line'}
              aria-rowindex={first + offset + 2}
              onClick={() => onChoose(row)}
            >
              <th scope="row">
                <button type="button" onKeyDown={moveFocus} onClick={() => onColumn(namedBy)}>
                  <span class="name">{row.name}</span>
                  {badgeOf(row)}
                </button>
              </th>
              {others.map(({ key }) => (
                <td key={key} class={row.key === openKey && key === column ? 'chosen' : undefined}>
                  <button type="button" tabIndex={-1} onKeyDown={moveFocus} onClick={() => onColumn(key)}>
                    <span class="name">{shownIn(row, key) || <span class="unseen">blank</span>}</span>
                  </button>
                </td>
              ))}
              <td />
            </tr>
          ))}
          <tr style={{ height: `${Math.max(0, rows.length - first - shown.length) * LINE}px` }} />
        </tbody>
      </table>
      <p class="help table-help">
        To paste cells from a spreadsheet, choose the first cell and press Ctrl-V. A block with headers goes by those.
      </p>
    </div>
  );
}

/** A value that has just been typed or pasted shows at once, before the game has been checked with it. */
function shownIn(row: ViewRow, field: string): string {
  const typed = textAt(row.values, [field]);
  const isNew = typed !== '' && !typed.startsWith('=') && typed !== textAt(row.saved?.typed ?? '', [field]);
  return isNew ? typed : cellOf(row, field);
}

/** The arrow keys go from cell to cell, and Enter chooses one. */
function moveFocus(event: KeyboardEvent): void {
  const cell = (event.currentTarget as HTMLElement).closest<HTMLTableCellElement>('th, td');
  const line = cell?.parentElement;
  const next = {
    ArrowDown: line?.nextElementSibling?.children[cell?.cellIndex ?? 0],
    ArrowUp: line?.previousElementSibling?.children[cell?.cellIndex ?? 0],
    ArrowRight: cell?.nextElementSibling,
    ArrowLeft: cell?.previousElementSibling,
  }[event.key];
  if (event.key.startsWith('Arrow')) event.preventDefault();
  next?.querySelector('button')?.focus();
}
