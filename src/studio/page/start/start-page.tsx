import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Problem } from '../../api.ts';
import type { Home } from '../../start-api.ts';
import { messageOf, startCall } from '../client.ts';
import { Select, TextInput, Toggle } from '../parts/controls.tsx';
import { ProblemList } from '../parts/problems.tsx';
import { ColumnsPanel, LayoutGallery, RowsPanel, useChooser } from './chooser.tsx';
import { DropZone, faultOf, type Tray, useTray } from './tray.tsx';

interface Opening {
  readonly isBusy: boolean;
  readonly faults: readonly Problem[];
  /** Goes to the game, unless the call says why not. */
  open(calling: () => Promise<{ readonly problems: readonly Problem[] }>): void;
}

function useOpening(): Opening {
  const [state, setState] = useState<Omit<Opening, 'open'>>({ isBusy: false, faults: [] });
  async function open(calling: Parameters<Opening['open']>[0]): Promise<void> {
    if (state.isBusy) return;
    setState({ isBusy: true, faults: [] });
    const { problems } = await calling().catch((error) => ({ problems: [faultOf(messageOf(error))] }));
    const faults = problems.filter(({ severity }) => severity === 'error');
    if (faults.length === 0) location.replace('/');
    else setState({ isBusy: false, faults });
  }
  return { ...state, open };
}

export function StartPage(): VNode {
  const [home, setHome] = useState<Home | null>();
  const [isBegun, setBegun] = useState(false);
  const [tray, opening] = [useTray(), useOpening()];
  useEffect(() => void startCall('home', {}).then(setHome), []);
  useEffect(() => {
    if (tray.version > 0) setBegun(true);
  }, [tray.version]);
  function goBack(): void {
    tray.clear();
    setBegun(false);
  }
  return (
    <>
      <header class="top start-top">
        <div class="brand">
          <img src="/favicon.svg" alt="" />
          <span class="name">cutsheet studio</span>
        </div>
      </header>
      {isBegun ? (
        <NewGame tray={tray} opening={opening} folder={home?.folder ?? ''} onBack={goBack} />
      ) : (
        <Welcome home={home} tray={tray} opening={opening} onBegin={() => setBegun(true)} />
      )}
    </>
  );
}

interface StepProps {
  readonly tray: Tray;
  readonly opening: Opening;
}

function Welcome({ home, tray, opening, onBegin }: StepProps & { home?: Home | null; onBegin(): void }): VNode {
  return (
    <main class="welcome">
      <div>
        <h1>Make a game you can print</h1>
        <DropZone tray={tray}>
          <span class="drop-art" aria-hidden="true">
            <i />
            <i />
            <i />
          </span>
          <h2>Drop a spreadsheet and your pictures here</h2>
          <p>
            A row for each card, in Excel, CSV or ODS. Pictures are matched to rows by their names. Either will do
            alone.
          </p>
        </DropZone>
        <p class="otherwise">
          Nothing to hand?
          <button type="button" class="button primary" onClick={onBegin}>
            New game
          </button>
        </p>
        <div role="alert">
          <ProblemList problems={opening.faults} />
        </div>
        {home && home.games.length > 0 && (
          <section>
            <h2 class="overline">Your games</h2>
            <div class="game-list">
              {home.games.map(({ path, name }) => (
                <button
                  type="button"
                  key={path}
                  title={path}
                  onClick={() => opening.open(() => startCall('openGame', { path }))}
                >
                  <b class="name">{name}</b>
                  <span class="help name">{path.split(/[\\/]/).slice(-2).join('/')}</span>
                </button>
              ))}
            </div>
          </section>
        )}
        {home && (
          <section>
            <h2 class="overline">Start from a copy of a finished game</h2>
            <div class="game-list">
              {home.bundled.map(({ key, name, tagline }) => (
                <button type="button" key={key} onClick={() => opening.open(() => startCall('copyGame', { key }))}>
                  <b class="name">{name}</b>
                  <span class="help">{tagline}</span>
                </button>
              ))}
            </div>
          </section>
        )}
      </div>
    </main>
  );
}

function NewGame({ tray, opening, folder, onBack }: StepProps & { folder: string; onBack(): void }): VNode {
  const [name, setName] = useState('');
  const [board, setBoard] = useState('');
  const [hasTokens, setTokens] = useState(false);
  const chooser = useChooser(tray, name.trim() || 'My Game');
  const { source, layout } = chooser;
  useEffect(() => document.querySelector<HTMLElement>('.choices input')?.focus(), []);
  function create(): void {
    const extras = [board, hasTokens ? 'token' : ''].filter(Boolean);
    if (layout) opening.open(() => startCall('createGame', { source, layout: layout.key, extras }));
  }
  return (
    <main class="chooser">
      <div class="choices">
        <h1>A new game</h1>
        <TextInput label="Name of the game" value={name} hint="My Game" onChange={setName} />
        <RowsPanel tray={tray} chooser={chooser} />
        <fieldset class="extras">
          <legend class="overline">Also in the box</legend>
          <Select
            label="Board"
            value={board}
            choices={[
              ['', 'None'],
              ['track-board', 'A track round the edge'],
              ['grid-board', 'A grid of squares'],
              ['hex-board', 'A folding map of hexagons'],
            ]}
            onChange={setBoard}
          />
          <Toggle label="Tokens" value={hasTokens} onChange={setTokens} />
          <p class="help">A rulebook is begun for you. You can add more of anything later.</p>
        </fieldset>
        <ColumnsPanel chooser={chooser} />
      </div>
      <div class="looks">
        <h2>Choose a look</h2>
        <LayoutGallery chooser={chooser} hasBoards={false} />
      </div>
      <div class="chooser-actions">
        <div role="alert">
          <ProblemList problems={opening.faults} />
        </div>
        <p class="help name" title={folder}>
          It gets a new folder in {folder}
        </p>
        <button type="button" class="button" onClick={onBack}>
          Back
        </button>
        <button
          type="button"
          class="button primary"
          disabled={!layout || !chooser.isCurrent || opening.isBusy}
          onClick={create}
        >
          Make the game
        </button>
      </div>
    </main>
  );
}
