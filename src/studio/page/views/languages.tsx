import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { counted } from '../../../diagnostics/wording.ts';
import type { Problem, Snapshot } from '../../api.ts';
import type { EntryInfo } from '../../language-api.ts';
import { isUnicodePo, translationIn, withRemark, withTranslation } from '../../po-text.ts';
import { Stage } from '../cards/stage.tsx';
import { call, messageOf } from '../client.ts';
import { Dialog, Empty, Search, TextInput, Toggle } from '../parts/controls.tsx';
import { ProblemList } from '../parts/problems.tsx';
import { faultOf } from '../start/tray.tsx';
import { useLastGood, useLatest } from '../state/latest.ts';
import { useSession } from '../state/session.ts';

const SHOWN_AT_ONCE = 60;
const PAUSE_MS = 250;
const STATES = { done: '', missing: 'Not translated', stale: 'To revise', faulty: 'Has a fault' };

export function nameOfLanguage(language: string): string {
  return new Intl.DisplayNames('en', { type: 'language' }).of(language) ?? language;
}

/** Runs `translate`, and puts what it would save in the log. */
function useGathering(onDone?: () => void): {
  isBusy: boolean;
  problems: readonly Problem[];
  gather(language: string): void;
} {
  const session = useSession();
  const [state, setState] = useState<{ isBusy: boolean; problems: readonly Problem[] }>({
    isBusy: false,
    problems: [],
  });
  async function gather(language: string): Promise<void> {
    setState({ isBusy: true, problems: [] });
    await session.flush();
    const plan = await call('planTranslation', { changes: session.changesNow(), language }).catch((error) => ({
      ...{ language: undefined, texts: {} },
      problems: [faultOf(messageOf(error))],
    }));
    setState({ isBusy: false, problems: plan.problems });
    if (plan.language === undefined) return;
    session.editTexts(plan.texts);
    session.goTo({ language: plan.language });
    onDone?.();
  }
  return { ...state, gather };
}

export function LanguagesView(): VNode {
  const { snapshot, spot } = useSession();
  const [isAdding, setAdding] = useState(false);
  const chosen = snapshot.translations.find(({ language }) => language === spot.language) ?? snapshot.translations[0];
  const add = (
    <button type="button" class={chosen ? 'button' : 'button primary'} onClick={() => setAdding(true)}>
      Add a language…
    </button>
  );
  return (
    <>
      {chosen ? (
        <Entries key={chosen.language} {...chosen} add={add} />
      ) : (
        <section class="browser">
          <h1 class="unseen">Languages</h1>
          <Empty title="This game has no translation yet">
            <p>
              Every printed word is gathered for you. The rules stay in one place, and each language is checked against
              them.
            </p>
            <p>{add}</p>
          </Empty>
        </section>
      )}
      {isAdding && <AddDialog onClose={() => setAdding(false)} />}
    </>
  );
}

function AddDialog({ onClose }: { onClose(): void }): VNode {
  const [typed, setTyped] = useState('');
  const { isBusy, problems, gather } = useGathering(onClose);
  const actions = (
    <button type="button" class="button primary" disabled={isBusy || typed.trim() === ''} onClick={() => gather(typed)}>
      {isBusy ? 'Gathering the words…' : 'Add'}
    </button>
  );
  return (
    <Dialog title="Add a language" actions={actions} onClose={onClose}>
      <TextInput label="The language’s code" hint="Such as de, pt-BR or ja" value={typed} onChange={setTyped} />
      <ProblemList problems={problems} hasPlaces />
    </Dialog>
  );
}

function Entries({ language, file, add }: Snapshot['translations'][number] & { add: VNode }): VNode {
  const { snapshot, changes, revision, textOf, editTexts, goTo } = useSession();
  const [search, setSearch] = useState('');
  // Those that were left when the box was ticked, so that an entry stays in sight while it is typed.
  const [left, setLeft] = useState<ReadonlySet<string>>();
  const [limit, setLimit] = useState(SHOWN_AT_ONCE);
  const [open, setOpen] = useState<EntryInfo>();
  const [updates, setUpdates] = useState(0);
  const { isBusy, problems, gather } = useGathering(() => setUpdates(updates + 1));
  const { reply } = useLatest('translation', { changes, language }, revision, open ? PAUSE_MS : 0);
  // Gathering draws the whole game, so typing a translation does not set it off.
  const ofSource = JSON.stringify(changes.filter(({ home }) => home !== file));
  const request = useMemo(() => ({ changes, language }), [ofSource, revision, updates]);
  const plan = useLatest('planTranslation', request, revision, PAUSE_MS);
  const added = plan.isCurrent ? (plan.reply?.added ?? 0) : 0;

  const po = textOf(file) ?? '';
  const entries = reply?.entries ?? [];
  const undone = entries.filter(({ state }) => state !== 'done');
  const wanted = search.trim().toLowerCase();
  const fits = ({ head, context, source }: EntryInfo): boolean =>
    (!left || left.has(head)) &&
    (wanted === '' || `${context} ${source} ${translationIn(po, head)}`.toLowerCase().includes(wanted));
  const shown = entries.filter(fits);
  const isConverted = po === '' || isUnicodePo(po);
  return (
    <>
      <section class="browser">
        <header class="toolbar stacked">
          <h1 class="unseen">Languages</h1>
          <div class="segments">
            {snapshot.translations.map((each) => (
              <button
                type="button"
                key={each.language}
                aria-pressed={each.language === language}
                onClick={() => goTo({ language: each.language })}
              >
                {nameOfLanguage(each.language)}
              </button>
            ))}
          </div>
          {add}
          <Search label="Search the texts" value={search} onChange={setSearch} />
          <Toggle
            label="Only what is left"
            value={!!left}
            onChange={(isOn) => setLeft(isOn ? new Set(undone.map(({ head }) => head)) : undefined)}
          />
          <p class="aside" role="status">
            {reply?.entries &&
              (undone.length + added === 0
                ? `All ${entries.length} translated`
                : `${undone.length + added} left of ${entries.length}`)}
          </p>
        </header>
        {(added > 0 || !isConverted || (reply && !reply.entries && po === '')) && (
          <p class="outdated" role="status">
            {isConverted
              ? `The game has ${counted(added, 'new or changed text')}.`
              : `${file} is not in UTF-8, and is edited here only once it is updated.`}
            <button type="button" class="button" disabled={isBusy} onClick={() => gather(language)}>
              {isBusy ? 'Updating…' : 'Update the translation'}
            </button>
          </p>
        )}
        <div class="translations" data-logged>
          <ProblemList problems={[...problems, ...(reply?.problems ?? [])]} hasPlaces />
          {shown.slice(0, limit).map((entry) => (
            <Entry
              key={entry.head}
              {...{ entry, language }}
              text={translationIn(po, entry.head)}
              isOpen={open?.head === entry.head}
              isLocked={isBusy || !isConverted}
              onOpen={() => setOpen(entry)}
              onVouch={() => editTexts({ [file]: withRemark(textOf(file) ?? '', entry.head, 'numbers checked') })}
              onChange={(text) =>
                editTexts({ [file]: withTranslation(textOf(file) ?? '', entry.head, text) }, entry.head)
              }
            />
          ))}
          {shown.length > limit && (
            <button type="button" class="button" onClick={() => setLimit(limit + SHOWN_AT_ONCE)}>
              Show more of the {shown.length}
            </button>
          )}
          {reply?.entries && shown.length === 0 && (
            <Empty title={left && wanted === '' ? 'Nothing is left' : 'No text matches'} />
          )}
        </div>
      </section>
      <TranslatedFace language={language} entry={open} />
    </>
  );
}

interface EntryProps {
  readonly entry: EntryInfo;
  readonly language: string;
  /** Absent where the file no longer has the entry. */
  readonly text?: string;
  readonly isOpen: boolean;
  readonly isLocked: boolean;
  onOpen(): void;
  onChange(text: string): void;
  onVouch(): void;
}

function Entry({ entry, language, text, isOpen, isLocked, onOpen, onChange, onVouch }: EntryProps): VNode {
  const { context, source, previous, notes, state, faults } = entry;
  const problems = faults.map(
    ({ message, hint }): Problem => ({ code: 'translation-mismatch', severity: 'error', message, hint }),
  );
  return (
    <div class={`pair ${state === 'faulty' ? 'faulty' : ''} ${isOpen ? 'open' : ''}`}>
      <p class="help where">
        {context} <b>{STATES[state]}</b>
      </p>
      <div>
        <p class="source" dir="auto">
          {source}
        </p>
        {state === 'stale' && previous && <p class="help source">It was: {previous}</p>}
        {isOpen && notes && <p class="help source">{notes}</p>}
      </div>
      <div>
        <textarea
          aria-label={`${context}: ${source}`}
          lang={language}
          dir="auto"
          rows={1}
          value={text ?? ''}
          readOnly={isLocked || text === undefined}
          onFocus={onOpen}
          onInput={(event) => onChange(event.currentTarget.value)}
        />
        {!isLocked && (state === 'stale' || (isOpen && text === '')) && (
          <button type="button" class="link" onClick={() => onChange(text || source)}>
            {text ? 'It is right as it is' : 'Start from the source'}
          </button>
        )}
        <ProblemList problems={problems} />
        {!isLocked && state === 'faulty' && faults.some(({ hint }) => hint.includes('numbers checked')) && (
          <button type="button" class="link" onClick={onVouch}>
            Mark the numbers as checked
          </button>
        )}
      </div>
    </div>
  );
}

function TranslatedFace({ language, entry }: { language: string; entry?: EntryInfo }): VNode {
  const { snapshot, changes, revision } = useSession();
  const request = entry && { changes, language, context: entry.context, source: entry.source };
  const { reply, isAnswered } = useLatest('translatedFace', request, revision);
  const piece = useLastGood(reply?.piece, reply && !reply.piece ? 'none' : 'some');
  const size = snapshot.collections.find(({ key }) => key === piece?.collection)?.size;
  if (!piece || !size) {
    return (
      <section class="stage idle" aria-label="Preview">
        <p>
          {!entry
            ? 'Choose a text to see its piece.'
            : isAnswered
              ? 'No piece prints this text. The Print view makes the whole kit.'
              : 'Drawing…'}
        </p>
      </section>
    );
  }
  return (
    <div class="translated-face">
      <Stage
        scope={`${piece.collection}/${piece.id}`}
        name={piece.name}
        size={size}
        faces={reply?.faces}
        isAnswered={isAnswered}
      />
      <ProblemList problems={reply?.problems ?? []} />
    </div>
  );
}
