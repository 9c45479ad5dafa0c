import type { VNode } from 'preact';
import { counted } from '../../../diagnostics/wording.ts';
import { type DiffStretch, type GameChange, passagesOf, shownValue } from '../../../pipeline/diff/change.ts';

const MOST_SHOWN = 500;

export function ChangeList({ changes }: { changes: readonly GameChange[] }): VNode | null {
  if (changes.length === 0) return null;
  return (
    <table class="change-list">
      <thead>
        <tr>
          <th scope="col">What</th>
          <th scope="col">Before</th>
          <th scope="col">Now</th>
        </tr>
      </thead>
      <tbody>
        {changes.slice(0, MOST_SHOWN).flatMap(({ kind, path, before, after }) => {
          const found = passagesOf(shownValue(before), shownValue(after));
          const note = kind === 'changed' && path.includes('#') ? 'Its pictures have changed.' : '';
          const passages = found.length > 0 ? found : [{ before: [], after: [{ text: note, isChanged: false }] }];
          return passages.map((passage, index) => (
            <tr key={`${kind} ${path} ${index}`}>
              {index === 0 && (
                <th scope="row" rowSpan={passages.length}>
                  {path} <span class="kind">{kind}</span>
                </th>
              )}
              <td>{marked(passage.before, 'del')}</td>
              <td>{marked(passage.after, 'ins')}</td>
            </tr>
          ));
        })}
        {changes.length > MOST_SHOWN && (
          <tr>
            <td colSpan={3}>… and {counted(changes.length - MOST_SHOWN, 'more change')}.</td>
          </tr>
        )}
      </tbody>
    </table>
  );
}

function marked(stretches: readonly DiffStretch[], Mark: 'del' | 'ins'): (VNode | string)[] {
  return stretches.flatMap(({ text, isChanged }, index) =>
    isChanged ? [text === text.trimStart() ? '' : ' ', <Mark key={index}>{text.trimStart()}</Mark>] : text,
  );
}
