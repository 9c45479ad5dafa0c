import type { VNode } from 'preact';
import { Icon } from '../parts/icon.tsx';
import { SvgPicture } from '../parts/picture.tsx';
import { useLatest } from '../state/latest.ts';
import { useSession } from '../state/session.ts';
import { useDesk } from './desk.ts';
import { Outlines } from './overlay.tsx';

const PAUSE_MS = 200;
const MOST_FAULTY = 4;

/** The rows that are most likely to break the layout, and those that the whole game's check has seen it break. */
export function HardRowStrip({ width, height }: { width: number; height: number }): VNode {
  const { changes, revision, problems, collection: open, rowsOf, goTo } = useSession();
  const { collection, side, key: shown } = useDesk().target;
  const faulty = new Set(problems.filter(({ code }) => /^(?:text|art)-/.test(code)).map(({ row }) => row));
  const keys = (open ? rowsOf(open) : []).flatMap(({ key }) => (faulty.has(key) ? key : [])).slice(0, MOST_FAULTY);
  const { reply = [], isCurrent } = useLatest('hardRows', { changes, collection, side, keys }, revision, PAUSE_MS);
  return (
    <section class="hard-rows" aria-label="Hardest rows" aria-busy={!isCurrent}>
      {reply.map(({ key, name, why, svg, faults }) => {
        const fault = faults.find(({ isError }) => isError) ?? faults[0];
        return (
          <button
            type="button"
            key={key}
            aria-pressed={key === shown}
            title={faults.map(({ words }) => words).join('\n') || name}
            onClick={() => goTo({ row: key })}
          >
            <span class="miniature" style={{ '--ratio': width / height }}>
              {svg && <SvgPicture svg={svg} alt="" />}
              <svg class="overlay" viewBox={`0 0 ${width} ${height}`} aria-hidden="true">
                {faults.map(({ outlines, isError }, index) => (
                  <Outlines key={index} kind={isError ? 'at-fault' : 'at-risk'} outlines={outlines} />
                ))}
              </svg>
            </span>
            <span class="why">
              {fault && <Icon name={fault.isError ? 'error' : 'warning'} />}
              <span class="name">{why}</span>
            </span>
            <span class="unseen">
              : {name}. {fault?.words}
            </span>
          </button>
        );
      })}
    </section>
  );
}
