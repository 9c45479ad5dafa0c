import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { CollectionInfo, DeckDraft, DeckKind } from '../../api.ts';
import { textAt, type Values } from '../../values.ts';
import { Gallery } from '../cards/gallery.tsx';
import { matching } from '../cards/rows.ts';
import { Stage } from '../cards/stage.tsx';
import { RowForm } from '../form/row-form.tsx';
import { Dialog, Empty, Search } from '../parts/controls.tsx';
import { Icon } from '../parts/icon.tsx';
import { freeName, starterValues, type ViewRow } from '../state/edits.ts';
import type { History } from '../state/history.ts';
import { useLatest } from '../state/latest.ts';
import { useSession } from '../state/session.ts';
import { DeckFiles } from './deck-files.tsx';
import { DeckList } from './deck-list.tsx';
import { DeckOutput } from './deck-output.tsx';
import { DeckReport } from './deck-report.tsx';

const CHECK_DELAY_MS = 60;

export const EMPTY_DECK: DeckDraft = { kind: '', name: 'My deck', cards: [], custom: [] };

export function DeckView({ history }: { history: History<DeckDraft> }): VNode {
  const { decks, collections } = useSession().snapshot;
  const kind = decks.find(({ key }) => key === history.value.kind) ?? decks[0];
  const collection = collections.find(({ key }) => key === kind?.from);
  if (kind && collection) return <Builder history={history} kind={kind} collection={collection} />;
  return (
    <Empty title="This game has no custom decks">
      <p>
        Say what makes a deck legal under <code>decks:</code> in game.yaml, and players can build theirs here.
      </p>
    </Empty>
  );
}

interface BuilderProps {
  readonly history: History<DeckDraft>;
  readonly kind: DeckKind;
  readonly collection: CollectionInfo;
}

function Builder({ history, kind, collection }: BuilderProps): VNode {
  const { snapshot, changes, rowsOf } = useSession();
  const [search, setSearch] = useState('');
  const [editing, setEditing] = useState<number>();
  const deck = { ...history.value, kind: kind.key };
  const change = (part: Partial<DeckDraft>, group?: string): void =>
    history.change(() => ({ ...deck, ...part }), group);
  const { reply: verdict, isCurrent } = useLatest('checkDeck', { changes, deck }, snapshot.revision, CHECK_DELAY_MS);
  const rows = rowsOf(collection).filter(({ saved }) => saved);
  const entryOf = ({ saved }: ViewRow): DeckDraft['cards'][number] | undefined =>
    deck.cards.find(({ id }) => id === saved?.id);
  const usualCopies = (row: ViewRow | undefined): number => kind.copies ?? Math.max(1, row?.copies ?? 1);

  function toggle(row: ViewRow): void {
    const entry = entryOf(row);
    const added = { id: row.saved?.id ?? '', copies: usualCopies(row) };
    change({ cards: entry ? deck.cards.filter((other) => other !== entry) : [...deck.cards, added] });
  }
  function invent(): void {
    const name = freeName(
      'My card',
      deck.custom.map(({ values }) => textAt(values, ['name'])),
    );
    const values = { name, ...starterValues(collection.fields, rows[0]?.values ?? {}) };
    change({ custom: [...deck.custom, { values, copies: usualCopies(rows[0]) }] });
    setEditing(deck.custom.length);
  }
  const homeMade = editing === undefined ? undefined : deck.custom[editing];
  const drawn = editing === undefined ? undefined : verdict?.custom[editing];
  const editHomeMade = (values: Values, typedAt?: string): void =>
    change({ custom: deck.custom.map((card) => (card === homeMade ? { ...card, values } : card)) }, typedAt);

  return (
    <div class="columns">
      <section class="browser" aria-label="Cards to pick from">
        <header class="toolbar stacked">
          <div class="heading">
            <h1>{kind.name}</h1>
            <p>Pick a card to put it in the deck, and again to take it out.</p>
          </div>
          <div class="tools">
            <Search label="Search" value={search} onChange={setSearch} />
            <button type="button" class="button" onClick={invent}>
              <Icon name="plus" /> Home-made card
            </button>
          </div>
        </header>
        <Gallery
          collection={collection}
          rows={matching(rows, search)}
          isPicker
          isChosen={(row) => entryOf(row) !== undefined}
          badgeOf={(row) => entryOf(row) && <span class="picked">×{entryOf(row)?.copies}</span>}
          onChoose={toggle}
        />
      </section>
      <section class="panel slim" aria-label="Deck">
        <DeckFiles deck={deck} onChange={change} />
        <DeckList deck={deck} rows={rows} problems={verdict?.problems ?? []} onChange={change} onEdit={setEditing} />
      </section>
      <section class="panel slim" aria-label="Report">
        <DeckReport deck={deck} verdict={verdict} onEdit={setEditing} />
        <DeckOutput
          deck={deck}
          verdict={isCurrent ? verdict : undefined}
          onSaved={(file) => history.amend((old) => ({ ...old, file }))}
        />
      </section>
      {homeMade && collection.size && (
        <Dialog
          title="Home-made card"
          isWide
          onClose={() => setEditing(undefined)}
          actions={
            <button type="button" class="button primary" onClick={() => setEditing(undefined)}>
              Done
            </button>
          }
        >
          <div class="columns home-made">
            <Stage
              scope={String(editing)}
              name={textAt(homeMade.values, ['name'])}
              size={collection.size}
              faces={drawn?.faces}
              isAnswered={drawn !== undefined}
            />
            <div class="panel-body">
              <RowForm
                collection={{ ...collection, namedBy: 'name', fields: homeMadeFields(collection) }}
                values={homeMade.values}
                shown={drawn?.resolved?.shown ?? {}}
                problems={verdict?.problems.filter(({ row }) => row === String(editing)) ?? []}
                onChange={editHomeMade}
              />
            </div>
          </div>
        </Dialog>
      )}
    </div>
  );
}

/** It always needs a `name`, and its copies are set in the deck's list. */
function homeMadeFields({ fields }: CollectionInfo): CollectionInfo['fields'] {
  const others = fields.filter(({ key }) => key !== 'copies' && key !== 'name');
  return [{ key: 'name', label: 'Name', type: 'text', isRequired: true }, ...others];
}
