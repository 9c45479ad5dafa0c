import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { sum } from '../../../units/numbers.ts';
import type { CollectionInfo, DeckKind } from '../../api.ts';
import { isConflict } from '../../log/log.ts';
import { textAt, type Values } from '../../values.ts';
import { CardGallery } from '../cards/gallery.tsx';
import { matching } from '../cards/rows.ts';
import { Stage } from '../cards/stage.tsx';
import { RowForm } from '../form/row-form.tsx';
import { Dialog, Empty, Search } from '../parts/controls.tsx';
import { Icon, once } from '../parts/icon.tsx';
import { worstOf } from '../parts/problems.tsx';
import { freeName, starterValues, type ViewRow } from '../state/edits.ts';
import { useLatest } from '../state/latest.ts';
import { useSession } from '../state/session.ts';
import { DeckHeader, DeckList } from './deck-list.tsx';
import { DeckOutput } from './deck-output.tsx';
import { DeckReport, deckCopies, type Standing } from './deck-report.tsx';
import { type OpenDeck, openDeckOf } from './open-deck.ts';

const CHECK_DELAY_MS = 60;

export function DeckView(): VNode {
  const session = useSession();
  const { decks, collections, isBroken } = session.snapshot;
  const open = decks[0] && openDeckOf(session, decks[0]);
  const kind = decks.find(({ key }) => key === open?.home);
  const collection = collections.find(({ key }) => key === kind?.from);
  if (open && kind && collection) return <Builder open={open} kind={kind} collection={collection} />;
  if (isBroken) return <Empty title="Mend the errors to build a deck" />;
  return (
    <Empty title="This game has no custom decks">
      <p>
        Say what makes a deck legal under <code>decks:</code> in game.yaml, and players can build theirs here.
      </p>
    </Empty>
  );
}

interface BuilderProps {
  readonly open: OpenDeck;
  readonly kind: DeckKind;
  readonly collection: CollectionInfo;
}

function Builder({ open, kind, collection }: BuilderProps): VNode {
  const { revision, isConnected, changes, conflicts, rowsOf } = useSession();
  const [search, setSearch] = useState('');
  const [editing, setEditing] = useState<number>();
  const { key, home, values: deck, edit: change } = open;
  const draft = { key, home, values: deck };
  const { reply, request, isCurrent, error } = useLatest(
    'checkDeck',
    { changes, deck: draft },
    revision,
    CHECK_DELAY_MS,
  );
  const verdict = request?.deck.key === key ? reply : undefined;
  function standing(): Standing {
    if (error || conflicts.some(({ kind }) => kind === 'row') || (open.change && isConflict(open.change)))
      return 'Not checked';
    if (!isCurrent || !verdict) return isConnected ? 'Checking…' : 'Not checked';
    return verdict.isGameFaulty
      ? 'The game has errors'
      : worstOf(verdict.problems) === 'error'
        ? 'Not legal yet'
        : 'Legal';
  }
  const ownProblems = verdict && !verdict.isGameFaulty ? verdict.problems : [];
  const rows = rowsOf(collection);
  const entryOf = (row: ViewRow): (typeof deck.cards)[number] | undefined =>
    deck.cards.find((card) => card.row === row.key && card.copies !== '0');
  const usualCopies = (row: ViewRow | undefined): string => String(kind.copies ?? Math.max(1, row?.copies ?? 1));

  function toggle(row: ViewRow): void {
    const others = deck.cards.filter((card) => card.row !== row.key);
    change({ cards: entryOf(row) ? others : [...others, { name: row.name, row: row.key, copies: usualCopies(row) }] });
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
    <div class="columns decks">
      <section class="browser" aria-label="Cards to pick from">
        <header class="toolbar stacked">
          <div class="heading">
            <h1>{kind.name}</h1>
            <p>Pick a card to put it in the deck, and again to take it out.</p>
            <p class="on-phone">
              {sum(deckCopies(deck))} in the deck · {standing()}
            </p>
          </div>
          <div class="tools">
            <Search label="Search" value={search} onChange={setSearch} />
            <button type="button" class="button" onClick={once(invent)}>
              <Icon name="plus" /> Home-made card
            </button>
          </div>
        </header>
        <CardGallery
          collection={collection}
          rows={matching(rows, search)}
          isPicker
          isChosen={(row) => entryOf(row) !== undefined}
          badgeOf={(row) => entryOf(row) && <span class="picked">×{entryOf(row)?.copies}</span>}
          onChoose={toggle}
        />
      </section>
      <section class="panel slim" aria-label="Deck">
        <DeckHeader deck={open} file={key === '' ? undefined : verdict?.file} />
        <DeckList deck={open} rows={rows} problems={ownProblems} onEdit={setEditing} />
      </section>
      <section class="panel slim" aria-label="Report">
        <DeckReport deck={deck} verdict={verdict} standing={standing()} onEdit={setEditing} />
        <DeckOutput deck={draft} isLegal={standing() === 'Legal'} />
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
                problems={ownProblems.filter(({ row }) => row === String(editing))}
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
