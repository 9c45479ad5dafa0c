import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { counted } from '../../../diagnostics/wording.ts';
import { sum } from '../../../units/numbers.ts';
import type { CollectionInfo } from '../../api.ts';
import { AddComponentButton } from '../game/component-dialog.tsx';
import { Empty, Search, Select } from '../parts/controls.tsx';
import { Icon, IconButton, once } from '../parts/icon.tsx';
import { worstOf } from '../parts/problems.tsx';
import { newRow, type ViewRow } from '../state/edits.ts';
import { useSession } from '../state/session.ts';
import { AddPictures } from './add-pictures.tsx';
import { RowEditor } from './editor.tsx';
import { CardGallery } from './gallery.tsx';
import { usePasting } from './paste.ts';
import { matching, type Order, sorted } from './rows.ts';
import { Table } from './table.tsx';

export function CardsView(): VNode {
  const { collection } = useSession();
  if (!collection) {
    return (
      <Empty title="There is nothing to show yet">
        <p>This page follows the game’s files. Its cards will appear as soon as they can be read.</p>
      </Empty>
    );
  }
  return (
    <div class="columns cards">
      <Collections />
      <Browser key={collection.key} collection={collection} />
    </div>
  );
}

function Collections(): VNode {
  const { snapshot, collection: open, changes, rowsOf, goTo } = useSession();
  const groups = [
    ['Components', snapshot.collections.filter(({ isTable }) => !isTable)],
    ['Tables', snapshot.collections.filter(({ isTable }) => isTable)],
  ] as const;
  return (
    <nav class="sidebar" aria-label="Components and tables">
      {groups.map(([title, collections]) => (
        <section key={title} hidden={collections.length === 0}>
          <h2 class="overline">{title}</h2>
          {collections.map((collection) => (
            <button
              type="button"
              key={collection.key}
              title={collection.name}
              aria-current={collection === open}
              onClick={() => goTo({ collection: collection.key, row: undefined })}
            >
              <span class="name">{collection.name}</span>
              {changes.some((change) => change.home === collection.key) && <UnsavedDot />}
              <span class="count">{rowsOf(collection).length}</span>
            </button>
          ))}
        </section>
      ))}
      <AddComponentButton />
    </nav>
  );
}

function UnsavedDot(): VNode {
  return <span class="dot" role="img" aria-label="unsaved" title="Unsaved" />;
}

function Browser({ collection }: { collection: CollectionInfo }): VNode {
  const { snapshot, spot, row: open, problems, edit, rowsOf, goTo, jumpTo } = useSession();
  const [search, setSearch] = useState('');
  const [order, setOrder] = useState<Order>();
  const all = rowsOf(collection);
  const rows = sorted(matching(all, search), order);
  const isTable = spot.isTable || !collection.size;
  const [column, setColumn] = useState<string>();
  usePasting(collection, rows, isTable ? column : undefined);

  function add(): void {
    const added = newRow(collection, all);
    edit(added);
    setSearch('');
    jumpTo({ row: added.key, path: [collection.namedBy] }, collection.key);
  }
  function badgeOf({ key, change, copies }: ViewRow): VNode {
    const worst = worstOf(problems.filter(({ row }) => row === key));
    return (
      <>
        {worst && <Icon name={worst} />}
        {change && <UnsavedDot />}
        {!isTable && copies !== 1 && <span class="count">×{copies}</span>}
      </>
    );
  }
  const shared = { collection, rows, badgeOf, openKey: open?.key, onChoose: ({ key }: ViewRow) => goTo({ row: key }) };
  const pictureField = collection.fields.find(({ type }) => type === 'image');
  const pieces = sum(all.map(({ copies }) => copies));
  const facts = collection.isTable
    ? [counted(all.length, 'row')]
    : [`${all.length} different`, `${pieces} in all`, collection.sizeLabel];
  return (
    <>
      <section class="browser" aria-label="Rows">
        <header class="toolbar stacked">
          <div class="switcher">
            <Select
              label="Component or table"
              value={collection.key}
              choices={snapshot.collections.map(({ key, name }) => [key, name])}
              onChange={(key) => goTo({ collection: key, row: undefined })}
            />
          </div>
          <div class="heading">
            <h1>{collection.name}</h1>
            <p>{facts.filter(Boolean).join(' · ')}</p>
          </div>
          <div class="tools">
            <Search label="Search" value={search} onChange={setSearch} />
            {collection.size && (
              <div class="segments">
                <IconButton icon="grid" label="Gallery" isPressed={!isTable} onClick={() => goTo({ isTable: false })} />
                <IconButton icon="table" label="Table" isPressed={isTable} onClick={() => goTo({ isTable: true })} />
              </div>
            )}
            {pictureField && collection.canAdd && <AddPictures collection={collection} field={pictureField.key} />}
            <button type="button" class="button" disabled={!collection.canAdd} onClick={once(add)}>
              <Icon name="plus" />
              Add
            </button>
          </div>
        </header>
        {rows.length === 0 && <Empty title={search ? `Nothing matches “${search}”` : 'There are no rows yet'} />}
        {rows.length > 0 && isTable && (
          <Table {...shared} order={order} onSort={setOrder} column={column} onColumn={setColumn} />
        )}
        {rows.length > 0 && !isTable && <CardGallery {...shared} isChosen={({ key }) => key === open?.key} />}
      </section>
      {open && <RowEditor collection={collection} row={open} listed={rows} />}
    </>
  );
}
