import type { ComponentChildren, VNode } from 'preact';
import { useId, useLayoutEffect, useState } from 'preact/hooks';
import { clamp } from '../../../units/numbers.ts';
import type { CollectionInfo } from '../../api.ts';
import { Icon } from '../parts/icon.tsx';
import { SmallPicture } from '../parts/picture.tsx';
import { linesInView, useViewport } from '../parts/viewport.ts';
import type { ViewRow } from '../state/edits.ts';
import { useSession } from '../state/session.ts';
import { useThumbnails } from './thumbnails.ts';

const GAP = 16;
const CAPTION = 26;
const LEAST_WIDTH = 136;
const LEAST_WIDTH_BESIDE_EDITOR = 110;
const TALLEST = 1.7;

interface GalleryProps {
  readonly collection: CollectionInfo;
  readonly rows: readonly ViewRow[];
  /** The row that is being edited, whose picture follows its preview. */
  readonly openKey?: string;
  /** Several rows may be chosen. */
  readonly isPicker?: boolean;
  isChosen(row: ViewRow): boolean;
  badgeOf(row: ViewRow): ComponentChildren;
  onChoose(row: ViewRow): void;
}

export function CardGallery({ collection, rows, openKey, isPicker, isChosen, badgeOf, onChoose }: GalleryProps): VNode {
  const { revision, changes, otherChanges, preview } = useSession();
  const [viewport, id] = [useViewport(), useId()];
  const [cursorKey, setCursor] = useState(openKey);
  const { width = 1, height = 1 } = collection.size ?? {};
  const least = Math.min(
    (openKey ? LEAST_WIDTH_BESIDE_EDITOR : LEAST_WIDTH) * Math.max(1, (width / height) ** 1.5, width / 400),
    2 * LEAST_WIDTH,
  );
  const columns = Math.max(1, Math.floor((viewport.width - GAP) / (least + GAP)));
  const tileWidth = Math.max(1, (viewport.width - GAP) / columns - GAP);
  const faceHeight = tileWidth * Math.min(TALLEST, height / width);
  const lineHeight = faceHeight + CAPTION + GAP;
  const [firstLine, endLine] = linesInView({ ...viewport, top: viewport.top - GAP }, lineHeight);
  const shown = viewport.width === 0 ? [] : rows.slice(firstLine * columns, endLine * columns);

  // The open row is left out of `otherChanges`, so its picture comes from its preview instead.
  const isLive = (row: ViewRow): boolean => row.key === openKey && row.change !== undefined;
  const keys = shown.filter((row) => !isLive(row)).map(({ key }) => key);
  const thumbnails = useThumbnails(keys, openKey ? otherChanges : changes, revision);
  if (openKey && preview?.faces && shown.some(isLive)) {
    thumbnails.set(openKey, { svg: preview.faces.cutFront ?? preview.faces.front, state: '', isFaulty: false });
  }

  const cursor = Math.max(
    0,
    rows.findIndex(({ key }) => key === cursorKey),
  );
  const reveal = (index: number): void => {
    const top = Math.floor(index / columns) * lineHeight;
    viewport.reveal(top, top + lineHeight + GAP);
  };
  useLayoutEffect(() => {
    const index = rows.findIndex(({ key }) => key === openKey);
    if (index < 0) return;
    setCursor(openKey);
    reveal(index);
  }, [openKey, columns]);

  function onKeyDown(event: KeyboardEvent): void {
    const steps = new Map(
      Object.entries({
        ArrowLeft: -1,
        ArrowRight: 1,
        ArrowUp: -columns,
        ArrowDown: columns,
        Home: -rows.length,
        End: rows.length,
      }),
    );
    const index = clamp(cursor + (steps.get(event.key) ?? 0), 0, rows.length - 1);
    const [row, isChoice] = [rows[index], event.key === 'Enter' || event.key === ' '];
    if (!row || !(isChoice || steps.has(event.key))) return;
    event.preventDefault();
    setCursor(row.key);
    reveal(index);
    if (isChoice || openKey) onChoose(row);
  }

  return (
    <div
      ref={viewport.ref}
      class="gallery"
      role="listbox"
      tabIndex={0}
      aria-label={collection.name}
      aria-multiselectable={isPicker}
      aria-activedescendant={`${id}-${cursor}`}
      onKeyDown={onKeyDown}
    >
      <div style={{ height: `${Math.ceil(rows.length / columns) * lineHeight + GAP}px` }} />
      {shown.map((row, offset) => {
        const index = firstLine * columns + offset;
        const [left, top] = [
          GAP + (index % columns) * (tileWidth + GAP),
          GAP + Math.floor(index / columns) * lineHeight,
        ];
        const { svg, isFaulty } = thumbnails.get(row.key) ?? {};
        const choose = (): void => {
          setCursor(row.key);
          onChoose(row);
        };
        return (
          // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the listbox has the focus and the keys.
          <div
            key={row.key}
            id={`${id}-${index}`}
            class={`tile ${index === cursor ? 'cursor' : ''}`}
            role="option"
            aria-selected={isChosen(row)}
            aria-posinset={index + 1}
            aria-setsize={rows.length}
            style={{ left: `${left}px`, top: `${top}px`, width: `${tileWidth}px` }}
            onClick={choose}
          >
            <div class={`face ${svg ? '' : 'blank'} ${isFaulty ? 'stale' : ''}`} style={{ height: `${faceHeight}px` }}>
              {svg ? <SmallPicture svg={svg} /> : isFaulty && <Icon name="warning" />}
            </div>
            <div class="caption">
              <span class="name">{row.name}</span>
              {badgeOf(row)}
            </div>
          </div>
        );
      })}
    </div>
  );
}
