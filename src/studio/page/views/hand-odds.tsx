import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Bars } from '../parts/bars.tsx';
import { type Choices, Select, TextInput } from '../parts/controls.tsx';
import { ProblemText } from '../parts/problems.tsx';
import { useLatest } from '../state/latest.ts';
import { useSession } from '../state/session.ts';
import { type HandQuestion, oddsBars } from './hand-questions.ts';

const DELAY_MS = 250;
const USUAL_HAND = 5;
const MOST_DRAWN = 20;
const OWN = 'Your own formula';

interface HandOddsProps {
  /** The key of the component or table. */
  readonly deck: string;
  readonly cards: number;
  readonly questions: readonly HandQuestion[];
}

/** A question is shown as its formula, which can be changed here or copied into a check. */
export function HandOdds({ deck, cards, questions }: HandOddsProps): VNode {
  const { changes, revision } = useSession();
  const [wanted, setSize] = useState(USUAL_HAND);
  const [label, setLabel] = useState<string>();
  const [typed, setTyped] = useState<string>();
  const size = Math.min(wanted, cards);
  const question = questions.find((each) => each.label === label) ?? questions[0];
  const formula = typed ?? question?.formula(`hand(${deck}, ${size})`) ?? '';
  const { reply, error, isCurrent } = useLatest('odds', { changes, formula }, revision, DELAY_MS);
  const sizes = Array.from({ length: Math.min(cards, MOST_DRAWN) }, (_, index) => String(index + 1));
  const labels = [...questions.map((each) => each.label), ...(typed === undefined ? [] : [OWN])];
  const choicesOf = (texts: readonly string[]): Choices => [...new Set(texts)].map((text) => [text, text]);
  const bars = reply ? oddsBars(reply) : [];

  function draw(count: string): void {
    setSize(Number(count));
    setTyped(typed?.replaceAll(`hand(${deck}, ${size})`, `hand(${deck}, ${count})`));
  }
  function ask(chosen: string): void {
    if (chosen === OWN) return;
    setLabel(chosen);
    setTyped(undefined);
  }
  return (
    <figure class="chart odds" aria-label="Odds of a hand">
      <figcaption>
        <h2>Odds of a hand</h2>
        {reply?.mean !== undefined && isCurrent && <span>mean {Number(reply.mean.toFixed(2))}</span>}
      </figcaption>
      <div class="question">
        <Select label="Cards drawn" value={String(size)} choices={choicesOf(sizes)} onChange={draw} />
        <Select
          label="Question"
          value={typed === undefined ? (question?.label ?? '') : OWN}
          choices={choicesOf(labels)}
          onChange={ask}
        />
        <TextInput label="As a formula" value={formula} onChange={setTyped} />
      </div>
      <div class={isCurrent ? 'answer' : 'answer stale'} role="status" aria-busy={!isCurrent}>
        {bars.length > 0 && <Bars bars={bars} most={1} isUpright={reply?.mean !== undefined} />}
        {reply?.text !== undefined && <p>{reply.text}</p>}
        {reply?.problems.map((problem) => (
          <ProblemText key={problem.message} problem={problem} />
        ))}
        {error && <p>{error}</p>}
        {reply?.problems.length === 0 && !reply.results && reply.text === undefined && (
          <p>Mend the game’s errors to see the odds.</p>
        )}
      </div>
    </figure>
  );
}
