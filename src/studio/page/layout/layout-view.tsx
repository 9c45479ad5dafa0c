import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { CollectionInfo } from '../../api.ts';
import type { Drawn, TextChange } from '../../layout-api.ts';
import { call, messageOf } from '../client.ts';
import { IconPicker, PicturePicker } from '../form/pickers.tsx';
import { Dialog, Empty, Select, Toggle } from '../parts/controls.tsx';
import { Icon, IconButton, once } from '../parts/icon.tsx';
import { SvgPicture } from '../parts/picture.tsx';
import { ProblemList } from '../parts/problems.tsx';
import type { ViewRow } from '../state/edits.ts';
import { useLatest } from '../state/latest.ts';
import { useSession } from '../state/session.ts';
import { LayoutCanvas } from './canvas.tsx';
import { DeskContext, logTexts, useDesk, useNewDesk } from './desk.ts';
import { Inspector } from './inspector.tsx';
import { Fields, focusCanvas, Layers } from './layers.tsx';
import { HardRowStrip } from './strip.tsx';
import { TemplateCode } from './template-code.tsx';

const ZOOMS = [1, 1.5, 2, 3, 4, 6, 8];
const TOOLS = { text: 'Text', picture: 'Picture', icon: 'Icon', shape: 'Shape', pips: 'Pips' } as const;

export function LayoutView(): VNode {
  const { snapshot, collection: open, row: chosen, rowsOf } = useSession();
  const components = snapshot.collections.filter(({ size }) => size);
  const collection = open?.size ? open : components[0];
  const row = collection === open && chosen ? chosen : collection && rowsOf(collection)[0];
  if (collection && row) return <Workbench components={components} collection={collection} row={row} />;
  return (
    <Empty title="There is nothing to lay out yet">
      <p>Add a row under Cards, and its face will show here.</p>
    </Empty>
  );
}

function Workbench({
  components,
  collection,
  row,
}: {
  components: CollectionInfo[];
  collection: CollectionInfo;
  row: ViewRow;
}): VNode {
  const session = useSession();
  const { spot, goTo } = session;
  const { side = 'front' } = spot;
  const desk = useNewDesk(session, { collection: collection.key, side, key: row.key });
  const [zoom, setZoom] = useState(0);
  const [hasGuides, setGuides] = useState(true);
  const { drawn, code } = desk;
  const codeFile = drawn?.sketch.file ?? desk.problems.find(({ file }) => /\.(?:hbs|css)$/.test(file ?? ''))?.file;
  return (
    <DeskContext.Provider value={{ desk }}>
      <div class={code ? 'designer with-code' : 'designer'}>
        <header class="toolbar">
          <h1 class="unseen">Layout of {collection.name}</h1>
          <div class="tools">
            <Select
              label="Component"
              value={collection.key}
              choices={components.map(({ key, name }) => [key, name])}
              onChange={(key) => goTo({ collection: key, row: undefined })}
            />
            <div class="segments">
              {(['front', 'back'] as const).map((each) => (
                <button type="button" key={each} aria-pressed={side === each} onClick={() => goTo({ side: each })}>
                  {each === 'front' ? 'Front' : 'Back'}
                </button>
              ))}
            </div>
          </div>
          <Tools />
          <div class="tools">
            <IconButton icon="minus" label="Zoom out" disabled={zoom === 0} onClick={() => setZoom(zoom - 1)} />
            <button type="button" class="zoom" title="Fit the window" onClick={() => setZoom(0)}>
              {zoom === 0 ? 'Fit' : `×${ZOOMS[zoom]}`}
            </button>
            <IconButton
              icon="plus"
              label="Zoom in"
              disabled={zoom === ZOOMS.length - 1}
              onClick={() => setZoom(zoom + 1)}
            />
            <Toggle label="Guides" value={hasGuides} onChange={setGuides} />
            <button
              type="button"
              class="button"
              aria-pressed={!!code}
              disabled={!codeFile}
              onClick={() =>
                desk.showCode(code || !codeFile ? undefined : (desk.selected[0]?.place ?? { file: codeFile }))
              }
            >
              <Icon name="code" />
              Code
            </button>
          </div>
        </header>
        {drawn && (
          <aside class="outline" aria-label="Layers and fields">
            <Layers />
            {drawn.isEditable && <Fields columns={drawn.columns} />}
          </aside>
        )}
        <div class="easel">
          {drawn && <Notices drawn={drawn} />}
          {drawn && (
            <LayoutCanvas
              drawn={drawn}
              name={`${side === 'front' ? 'Front' : 'Back'} of ${row.name}`}
              zoom={ZOOMS[zoom] ?? 1}
              hasGuides={hasGuides}
            />
          )}
          {!drawn && <NoFace name={collection.name} />}
          {drawn && <RowBar rows={session.rowsOf(collection)} row={row} />}
          {drawn && (
            <HardRowStrip key={`${collection.key} ${side}`} width={drawn.sketch.width} height={drawn.sketch.height} />
          )}
        </div>
        {code && <TemplateCode />}
        {drawn && <Inspector drawn={drawn} />}
      </div>
    </DeskContext.Provider>
  );
}

function Tools(): VNode {
  const desk = useDesk();
  const [picking, setPicking] = useState<'picture' | 'icon'>();
  function add(kind: keyof typeof TOOLS, value?: string): void {
    setPicking(undefined);
    desk.edit({ action: 'add', kind, shows: value === undefined ? undefined : { value } }).then(focusCanvas);
  }
  const Picker = picking === 'icon' ? IconPicker : PicturePicker;
  return (
    <fieldset class="add-tools" disabled={!desk.drawn?.isEditable || desk.isStale}>
      <legend class="unseen">Add</legend>
      {(Object.keys(TOOLS) as (keyof typeof TOOLS)[]).map((kind) => (
        <button
          type="button"
          key={kind}
          aria-label={`Add ${TOOLS[kind].toLowerCase()}`}
          onClick={() => (kind === 'picture' || kind === 'icon' ? setPicking(kind) : add(kind))}
        >
          <Icon name={kind} />
          <span>{TOOLS[kind]}</span>
        </button>
      ))}
      {picking && <Picker chosen="" onPick={(name) => add(picking, name)} onClose={() => setPicking(undefined)} />}
    </fieldset>
  );
}

/** The row on the canvas, and the worst of its faults. */
function RowBar({ rows, row }: { rows: readonly ViewRow[]; row: ViewRow }): VNode {
  const desk = useDesk();
  const go = (by: number): void =>
    desk.session.goTo({ collection: row.collection, row: rows.at((rows.indexOf(row) + by) % rows.length)?.key });
  const faults = desk.drawn?.sketch.faults ?? [];
  const fault = faults.find(({ isError }) => isError) ?? faults[0];
  return (
    <div class="row-bar">
      <IconButton icon="up" label="Previous row" disabled={rows.length < 2} onClick={() => go(-1)} />
      <IconButton icon="down" label="Next row" disabled={rows.length < 2} onClick={() => go(1)} />
      <b class="name">{row.name}</b>
      <span class="help">
        {rows.indexOf(row) + 1} of {rows.length}
      </span>
      <span class="aside" role="status">
        {fault && (
          <button type="button" onClick={() => desk.select([fault.thing])}>
            <Icon name={fault.isError ? 'error' : 'warning'} />
            <span class="name">
              {desk.thing(fault.thing)?.name} {fault.words}
              {faults.length > 1 && `, and ${faults.length - 1} more`}
            </span>
          </button>
        )}
      </span>
    </div>
  );
}

function Faults(): VNode {
  const desk = useDesk();
  const errors = desk.problems.filter(({ severity }) => severity === 'error');
  return (
    <ProblemList
      problems={errors.slice(0, 3)}
      hasPlaces
      nameOf={({ file = '' }) => (/\.(?:hbs|css)$/.test(file) ? 'Show the code' : undefined)}
      onJump={({ file = '', line, column }) => desk.showCode({ file, line, column })}
    />
  );
}

function Notices({ drawn }: { drawn: Drawn }): VNode | null {
  const desk = useDesk();
  const { collection, notify } = useSession();
  const [isChoosing, setChoosing] = useState(false);
  const isBundled = collection?.rows.some(({ readOnly }) => readOnly?.reason === 'bundled');
  if (desk.isStale) {
    return (
      <div class="easel-note broken" role="alert">
        <b>This row cannot be drawn, so this is the face as it last was.</b>
        <Faults />
      </div>
    );
  }
  if (drawn.isEditable) return null;
  const copy = (): unknown =>
    call('copy', { key: desk.target.key }).catch((error) => notify({ text: messageOf(error), isFault: true }));
  return (
    <div class="easel-note">
      <Icon name="lock" />
      {isBundled ? 'This game is part of cutsheet itself.' : 'This template is not the game’s own.'}
      <button type="button" class="button" onClick={isBundled ? copy : () => setChoosing(true)}>
        {isBundled ? 'Make an editable copy' : 'Start a layout of your own'}
      </button>
      {isChoosing && (
        <Dialog title="Choose a layout" isWide onClose={() => setChoosing(false)}>
          <FirstLayouts onChoose={() => setChoosing(false)} />
        </Dialog>
      )}
    </div>
  );
}

function NoFace({ name }: { name: string }): VNode {
  const { lack, isStale, target } = useDesk();
  if (!lack) return <Empty title={isStale ? 'This row cannot be drawn' : 'Drawing…'}>{isStale && <Faults />}</Empty>;
  const states = {
    none: 'There is no back yet.',
    'built-in': 'cutsheet lays these out by itself, until you choose a layout.',
    picture: `The ${target.side} is a picture, which a layout would replace.`,
  };
  return (
    <div class="first-layouts">
      <h2>
        Choose a {target.side} for {name}
      </h2>
      <p>{states[lack]} Everything on it can then be changed.</p>
      <FirstLayouts />
    </div>
  );
}

function FirstLayouts({ onChoose }: { onChoose?(): void }): VNode {
  const { session, target } = useDesk();
  const { changes, revision } = session;
  const { reply, isCurrent } = useLatest(
    'firstLayouts',
    { changes, collection: target.collection, side: target.side },
    revision,
  );
  function choose(texts: readonly TextChange[]): void {
    logTexts(session, texts);
    session.flush();
    onChoose?.();
  }
  return (
    <>
      <ProblemList problems={reply?.problems ?? []} />
      <div class="options">
        {reply?.layouts.map(({ title, svg, texts }) => (
          <button type="button" key={title} disabled={!isCurrent} onClick={once(() => choose(texts))}>
            <SvgPicture svg={svg} alt="" />
            {title}
          </button>
        ))}
      </div>
    </>
  );
}
