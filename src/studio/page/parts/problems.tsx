import type { VNode } from 'preact';
import { counted, joined } from '../../../diagnostics/wording.ts';
import type { Problem } from '../../api.ts';
import { forStudio, withMenus } from './advice.ts';
import { Icon } from './icon.tsx';

const SEVERITIES = ['error', 'warning', 'note'] as const;

export function tallyOf(problems: readonly Problem[]): string {
  const counts = SEVERITIES.map(
    (severity) => [severity, problems.filter((one) => one.severity === severity).length] as const,
  );
  return (
    joined(counts.filter(([, count]) => count > 0).map(([severity, count]) => counted(count, severity))) ||
    'No problems'
  );
}

export function worstOf(problems: readonly Problem[]): Problem['severity'] | undefined {
  return SEVERITIES.find((severity) => problems.some((problem) => problem.severity === severity));
}

/** A diagnostic's words, with what stands in backticks set as code. */
export function ProblemWords({ text }: { text: string }): VNode {
  const sentence = text.replace(/^\p{Ll}/u, (letter) => letter.toUpperCase());
  return <>{sentence.split('`').map((part, index) => (index % 2 === 1 ? <code key={index}>{part}</code> : part))}</>;
}

export function ProblemText({ problem, hasPlace }: { problem: Problem; hasPlace?: boolean }): VNode {
  const { severity, message, notes = [], hint, file, line, excerpt } = problem;
  return (
    <span class={`problem ${severity}`}>
      <Icon name={severity} />
      <span class="problem-words">
        <span class="message">
          <span class="unseen">{severity}: </span>
          <ProblemWords text={withMenus(message)} />
        </span>
        {hasPlace && excerpt && <code class="excerpt">{excerpt.text}</code>}
        {[...(hasPlace ? notes : notes.slice(0, 1)), hint ?? '']
          .map(forStudio)
          .filter(Boolean)
          .map((advice) => (
            <span class="advice" key={advice}>
              <ProblemWords text={advice} />
            </span>
          ))}
      </span>
      {hasPlace && file && <span class="place">{line ? `${file}:${line}` : file}</span>}
    </span>
  );
}

interface ProblemListProps {
  readonly problems: readonly Problem[];
  readonly hasPlaces?: boolean;
  /** The name of the row that a problem can jump to, if there is one. */
  nameOf?(problem: Problem): string | undefined;
  onJump?(problem: Problem): void;
}

export function ProblemList({ problems, hasPlaces, nameOf, onJump }: ProblemListProps): VNode | null {
  if (problems.length === 0) return null;
  const ordered = SEVERITIES.flatMap((severity) => problems.filter((problem) => problem.severity === severity));
  return (
    <ul class="problems">
      {ordered.map((problem, index) => {
        const [name, text] = [nameOf?.(problem), <ProblemText key="text" problem={problem} hasPlace={hasPlaces} />];
        return (
          <li key={index}>
            {name === undefined ? (
              text
            ) : (
              <button type="button" onClick={() => onJump?.(problem)}>
                {text}
                <span class="row-name">{name}</span>
              </button>
            )}
          </li>
        );
      })}
    </ul>
  );
}
