import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { DeckDraft, PlaytestRequest, PrintJob, Problem } from '../../api.ts';
import type { TypedGame } from '../../setup-api.ts';
import { CodePane } from '../code/code-pane.tsx';
import { HeldDialog, Obstacle, useOutline, useSetup } from '../game/setup.tsx';
import { type Choices, Dialog, Empty, ProgressBar, Select, TextInput, Toggle } from '../parts/controls.tsx';
import { ProblemList } from '../parts/problems.tsx';
import { useJob } from '../state/printing.ts';
import { useJumps, useSession } from '../state/session.ts';
import { Downloads } from './downloads.tsx';

const GAMES: Choices = [
  ['', 'As the rules say'],
  ...[20, 100, 1_000, 10_000].map((count) => [`${count}`, count.toLocaleString('en')] as const),
];
const BOTS: Choices = [
  ['', 'As the rules say'],
  ['random', 'Random: fastest'],
  ['greedy', 'Greedy: one move ahead'],
  ['search', 'Search: strong, and slow'],
];

export function PlaytestView(): VNode {
  const outline = useOutline();
  const { isBroken } = useSession().snapshot;
  if (!outline) return <Empty title={isBroken ? 'Mend the errors to playtest' : 'Reading the game…'} />;
  return outline.play ? <Playtest outline={outline} /> : <NoRulesThatRun outline={outline} />;
}

export function PlaytestButton({ deck, isLegal }: { deck: DeckDraft; isLegal: boolean }): VNode | null {
  const outline = useOutline();
  const [isOpen, setOpen] = useState(false);
  if (!outline?.play) return null;
  return (
    <>
      <button type="button" class="button" disabled={!isLegal} onClick={() => setOpen(true)}>
        Playtest…
      </button>
      {isOpen && (
        <Dialog title="Playtest this deck" isFull onClose={() => setOpen(false)}>
          <Playtest outline={outline} deck={deck} />
        </Dialog>
      )}
    </>
  );
}

function requestOf({ players, games, bots, seed, name, value }: Record<string, string>, log: boolean): PlaytestRequest {
  const count = (typed = ''): number | undefined => (typed.trim() === '' ? undefined : Number(typed) || -1);
  const set = name?.trim() && value?.trim() ? { [name.trim()]: value } : undefined;
  return {
    players: count(players),
    games: count(games),
    seed: seed === '0' ? 0 : count(seed),
    bots: bots || undefined,
    set,
    log,
  };
}

function Playtest({ outline, deck }: { outline: TypedGame; deck?: DeckDraft }): VNode {
  const { changes, conflicts, problems: known, textOf, editTexts } = useSession();
  const jumps = useJumps();
  const [typed, setTyped] = useState<Record<string, string>>({});
  const [isLogged, setLogged] = useState(false);
  const [isEditing, setEditing] = useState(false);
  const [jump, setJump] = useState<{ line: number; column?: number }>();
  const { job, progress, error, start, stop } = useJob({ playtest: requestOf(typed, isLogged), deck }, 'playtest');
  const { file = '', players = [] } = outline.play ?? {};
  const text = deck || outline.obstacle ? undefined : textOf(file);
  const problems = (job?.problems ?? known.filter((problem) => problem.file === file)).filter(
    ({ severity }) => severity !== 'note',
  );
  const isInRules = (problem: Problem): boolean => text !== undefined && problem.file === file;
  const box = (key: string): { value: string; onChange(value: string): void } => ({
    value: typed[key] ?? '',
    onChange: (value) => setTyped({ ...typed, [key]: value }),
  });
  function follow(problem: Problem): void {
    if (isInRules(problem)) {
      setEditing(true);
      setJump({ line: problem.line ?? 1, column: problem.column });
    } else jumps.onJump(problem);
  }
  return (
    <div class="columns print playtest">
      <section class="settings" aria-label="Playtest settings">
        <Select
          label="Players"
          choices={players.map((count, index) => [index > 0 ? `${count}` : '', `${count}`])}
          {...box('players')}
        />
        <Select label="Games" choices={GAMES} {...box('games')} />
        <Select label="Bots" choices={BOTS} {...box('bots')} />
        <TextInput label="Seed" hint="1" {...box('seed')} />
        <TextInput label="Try a change to" hint={outline.values[0]?.key ?? 'cards/ogre.cost'} {...box('name')} />
        {typed.name?.trim() && <TextInput label="Its new value" {...box('value')} />}
        <Toggle label="Tell the first game in full" value={isLogged} onChange={setLogged} />
        {text !== undefined && <Toggle label={`Edit ${file}`} value={isEditing} onChange={setEditing} />}
        <button
          type="button"
          class={progress || job ? 'button' : 'button primary'}
          disabled={conflicts.length > 0}
          onClick={progress ? stop : start}
        >
          {progress ? 'Stop' : 'Play'}
        </button>
        {conflicts.length > 0 && <p class="fault">Choose between your changes and the file’s first.</p>}
        {job && <Downloads job={job} />}
        <p class="help" role="status">
          {job && job.files.length > 0 && changes.length > 0 && 'Played with your unsaved changes.'}
        </p>
      </section>
      <div class="rules">
        {isEditing && text !== undefined && (
          <section class="rules-source" aria-label="The rules that run">
            <CodePane
              key={file}
              label={file}
              text={text}
              language="yaml"
              problems={problems.filter(isInRules)}
              jump={jump}
              onChange={(edited) => editTexts({ [file]: edited }, file)}
            />
          </section>
        )}
        <section class="browser">
          {!deck && <h1 class="unseen">Playtest</h1>}
          <div class="strip">
            <ProblemList
              problems={problems}
              hasPlaces
              nameOf={(problem) => (isInRules(problem) ? `Line ${problem.line}` : jumps.nameOf(problem))}
              onJump={follow}
            />
          </div>
          {progress && (
            <div class="empty">
              <ProgressBar progress={progress} />
            </div>
          )}
          {!progress && <Report job={job} error={error} />}
        </section>
      </div>
    </div>
  );
}

function Report({ job, error }: { job?: PrintJob; error?: string }): VNode {
  if (job && job.files.length > 0)
    return (
      <iframe
        key={job.id}
        class="book"
        src={`/print/${job.id}/report`}
        title="The report"
        sandbox="allow-same-origin"
      />
    );
  if (job || error) return <Empty title={error ?? 'Mend the errors to playtest'} />;
  return (
    <Empty title="Let bots play the game">
      <p>They find a player who gets stuck, a seat that wins too often, and a card that is never played.</p>
    </Empty>
  );
}

function NoRulesThatRun({ outline }: { outline: TypedGame }): VNode {
  const setup = useSetup();
  return (
    <section class="browser">
      <h1 class="unseen">Playtest</h1>
      <Obstacle outline={outline} />
      <Empty title="This game has no rules that run yet">
        <p>Bots can play it once its rules are written as short steps. These start as “play a card, and draw one”.</p>
        <p>
          <button
            type="button"
            class="button primary"
            disabled={!!outline.obstacle}
            onClick={() => setup.make({ action: 'play' })}
          >
            Start the rules
          </button>
        </p>
      </Empty>
      <HeldDialog setup={setup} />
    </section>
  );
}
