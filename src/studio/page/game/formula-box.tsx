import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import { counted } from '../../../diagnostics/wording.ts';
import type { FormulaTrial, FormulaTrialResult, TypedGame } from '../../setup-api.ts';
import { CodePane } from '../code/code-pane.tsx';
import { Icon } from '../parts/icon.tsx';
import { ProblemList, ProblemWords } from '../parts/problems.tsx';
import { useLatest } from '../state/latest.ts';
import { useSession } from '../state/session.ts';
import { completeFormula } from './completion.ts';

const PAUSE_MS = 150;
const LINE_END = { line: 1, column: Number.MAX_SAFE_INTEGER };

interface FormulaBoxProps {
  readonly label: string;
  readonly text: string;
  readonly outline?: TypedGame;
  /** The collection whose fields it sees, where no trial names one. */
  readonly of?: string;
  /** Absent while there is nothing to work out. */
  readonly trial?: FormulaTrial;
  /** Shown until there is. */
  readonly help: string;
  /** It takes the cursor when it opens. */
  readonly isFirst?: boolean;
  onChange(text: string): void;
}

/** A line with completion, and under it what the formula comes to in the game as it is on screen. */
export function FormulaBox({ label, text, outline, of, trial, help, isFirst, onChange }: FormulaBoxProps): VNode {
  const { snapshot, changes, revision } = useSession();
  const { reply, error, isCurrent } = useLatest('tryFormula', trial && { changes, trial }, revision, PAUSE_MS);
  const earlier = useRef<string[]>([]).current;
  const row = trial?.each
    ?.match(/[\p{L}\p{N}_]+/gu)
    ?.find((word) => snapshot.collections.some(({ key }) => key === word));
  const vocabulary = { snapshot, outline, row: row ?? of, inputs: Object.keys(trial?.inputs ?? {}) };
  /** What is typed here is not in the log yet, so Undo must not reach that. */
  function onKeyDown(event: KeyboardEvent): void {
    const key = event.key?.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || (key !== 'z' && key !== 'y')) return;
    event.preventDefault();
    event.stopPropagation();
    if (key === 'z' && !event.shiftKey) onChange(earlier.pop() ?? text);
  }
  return (
    <div class="labelled formula-box" onKeyDownCapture={onKeyDown}>
      <span>{label}</span>
      <CodePane
        label={label}
        text={text}
        isOneLine
        jump={isFirst ? LINE_END : undefined}
        onChange={(typed) => {
          earlier.push(text);
          onChange(typed);
        }}
        complete={(before) => completeFormula(before, vocabulary)}
      />
      <div class="trial" role="status" aria-busy={trial && !isCurrent && !error}>
        {!trial && (
          <p class="help">
            <ProblemWords text={help} />
          </p>
        )}
        {trial && error && <p class="fault">{error}</p>}
        {trial && reply && !error && <TrialView result={reply} isCheck={trial.isCheck} />}
      </div>
    </div>
  );
}

export function TrialView({
  result: { problems, results, count },
  isCheck,
}: {
  result: FormulaTrialResult;
  isCheck?: boolean;
}): VNode {
  if (problems.some(({ severity }) => severity === 'error')) return <ProblemList problems={problems.slice(0, 1)} />;
  const verdict =
    count === 0 ? 'It holds' : results[0]?.row === undefined ? 'It fails' : `It fails for ${counted(count, 'row')}`;
  return (
    <div class="results">
      {isCheck && (
        <p class={count === 0 ? 'verdict holds' : 'verdict fault'}>
          <Icon name={count === 0 ? 'check' : 'error'} />
          {verdict}
        </p>
      )}
      {results.map(({ row, text }, index) => (
        <p key={index}>
          {row !== undefined && <span class="help">{row} </span>}
          {isCheck ? <ProblemWords text={text} /> : <b>{row === undefined ? `= ${text}` : text || '(blank)'}</b>}
        </p>
      ))}
      {count > results.length && <p class="help">And {count - results.length} more.</p>}
    </div>
  );
}
