import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { CollectionInfo, Faces } from '../../api.ts';
import { SmallPicture, SvgPicture } from '../parts/picture.tsx';
import { useLastGood } from '../state/latest.ts';

type Size = NonNullable<CollectionInfo['size']>;

interface StageProps {
  /** Which row this is. Its last good picture stays up while it cannot be drawn. */
  readonly scope: string;
  readonly name: string;
  readonly size: Size;
  readonly faces?: Faces;
  /** An answer has come, so no `faces` means a fault. */
  readonly isAnswered: boolean;
  readonly children?: ComponentChildren;
}

/** One side of a piece large, and both small. */
export function Stage({ scope, name, size, faces: newest, isAnswered, children }: StageProps): VNode {
  const faces = useLastGood(newest, scope);
  const [wantsBack, setWantsBack] = useState(false);
  const isBack = wantsBack && faces?.back !== undefined;
  const isStale = isAnswered && !newest;
  const bleed = faces?.guides?.bleed ?? 0;
  const ratio = (size.width + 2 * bleed) / (size.height + 2 * bleed);
  return (
    <section class="stage" aria-label="Preview">
      <div class="stage-main">
        <div class={`piece ${faces ? '' : 'blank'} ${isStale ? 'stale' : ''}`} style={{ '--ratio': ratio }}>
          {faces && (
            <SvgPicture svg={(isBack && faces.back) || faces.front} alt={`${isBack ? 'Back' : 'Front'} of ${name}`} />
          )}
          {faces?.guides && <Guides size={size} guides={(isBack && faces.backGuides) || faces.guides} />}
        </div>
        <p class="stage-note" role="status">
          {isStale && <span>{faces ? 'Showing the last good preview' : 'Mend the errors to see a preview'}</span>}
        </p>
      </div>
      <div class="stage-foot">
        {faces?.back !== undefined &&
          [faces.front, faces.back].map((svg, index) => (
            <button
              type="button"
              key={index}
              class="side"
              aria-pressed={isBack === (index === 1)}
              onClick={() => setWantsBack(index === 1)}
            >
              <SmallPicture key={scope} svg={svg} />
              {index === 1 ? 'Back' : 'Front'}
            </button>
          ))}
        <div class="stage-tools">{children}</div>
      </div>
    </section>
  );
}

function Guides({
  size,
  guides: { bleed, cut, safe, folds },
}: {
  size: Size;
  guides: NonNullable<Faces['guides']>;
}): VNode {
  const [width, height] = [size.width + 2 * bleed, size.height + 2 * bleed];
  return (
    <svg
      class="guides"
      viewBox={`${-bleed} ${-bleed} ${width} ${height}`}
      role="img"
      aria-label="Cut line and safe zone"
    >
      <path class="bleed" d={`M${-bleed} ${-bleed}h${width}v${height}h${-width}z${cut}`} />
      <path class="cut" d={cut} />
      <path class="safe" d={safe} />
      {folds && <path class="cut folds" d={folds} />}
    </svg>
  );
}
