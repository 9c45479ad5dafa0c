import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Empty, Select, TextInput } from '../parts/controls.tsx';
import { Icon } from '../parts/icon.tsx';
import { useSession } from '../state/session.ts';
import { AddComponentButton, apart } from './component-dialog.tsx';
import { CollectionPart, GAME_PARTS } from './parts.tsx';
import { Obstacle, SetupDialog, useOutline } from './setup.tsx';

/** All that game.yaml says: the game's facts, values, icons, formulas and checks, and each component's fields. */
export function GameView(): VNode {
  const { snapshot, spot, collection, goTo } = useSession();
  const outline = useOutline();
  const part = GAME_PARTS.find(({ title }) => title === spot.part) ?? (collection ? undefined : GAME_PARTS[0]);
  // No key has a space, so the two cannot be confused.
  const places = [
    ['The game', GAME_PARTS.map(({ title }) => [` ${title}`, title] as const)],
    ['Components', snapshot.collections.flatMap(({ key, name, isTable }) => (isTable ? [] : [[key, name] as const]))],
    ['Tables', snapshot.collections.flatMap(({ key, name, isTable }) => (isTable ? [[key, name] as const] : []))],
  ] as const;
  const current = part ? ` ${part.title}` : (collection?.key ?? '');
  const open = (place: string): void =>
    goTo(place.startsWith(' ') ? { part: place.slice(1) } : { part: undefined, collection: place, row: undefined });
  return (
    <div class="columns game">
      <nav class="sidebar" aria-label="Parts of the game">
        {places.map(([title, entries]) => (
          <section key={title}>
            <h2 class="overline">{title}</h2>
            {entries.map(([place, name]) => (
              <button type="button" key={place} aria-current={place === current} onClick={() => open(place)}>
                <span class="name">{name}</span>
              </button>
            ))}
            {title === 'Components' && <AddComponentButton />}
            {title === 'Tables' && <AddTableButton />}
          </section>
        ))}
      </nav>
      <div class="setup">
        <div class="setup-switcher">
          <Select
            label="Part of the game"
            value={current}
            choices={places.flatMap(([, entries]) => entries)}
            onChange={open}
          />
          <AddComponentButton />
          <AddTableButton />
        </div>
        {!outline && <Empty title={snapshot.isBroken ? 'Mend the errors first' : 'Reading the game…'} />}
        {outline && <Obstacle outline={outline} />}
        {outline && (
          <fieldset key={current} class="setup-part" disabled={!!outline.obstacle}>
            {part ? (
              <part.View outline={outline} />
            ) : (
              collection && <CollectionPart outline={outline} collection={collection} />
            )}
          </fieldset>
        )}
      </div>
    </div>
  );
}

function AddTableButton(): VNode {
  const { goTo } = useSession();
  const [name, setName] = useState<string>();
  return (
    <>
      <button type="button" class="link add-entry" onClick={() => setName('')}>
        <Icon name="plus" />
        New table…
      </button>
      {name !== undefined &&
        apart(
          <SetupDialog
            title="A new table"
            verb="Add"
            edit={name.trim() ? { action: 'table', name: name.trim() } : undefined}
            onDone={({ key }) => goTo({ part: undefined, collection: key, row: undefined })}
            onClose={() => setName(undefined)}
          >
            <TextInput label="Name" value={name} hint="Factions" onChange={setName} />
            <p class="help">
              A table holds rows that are not printed as pieces. Cards and the rules can refer to them.
            </p>
          </SetupDialog>,
        )}
    </>
  );
}
