// The gallery of layouts, and what it has made of the designer's rows.
import type { VNode } from 'preact';
import { useEffect, useId, useState } from 'preact/hooks';
import { counted, joined } from '../../../diagnostics/wording.ts';
import type { Part } from '../../../pipeline/gallery/parts.ts';
import type { DrawnLayout, LayoutInfo, RowSource, RowSummary } from '../../start-api.ts';
import { messageOf, startCall } from '../client.ts';
import { type Choices, Select } from '../parts/controls.tsx';
import { Icon } from '../parts/icon.tsx';
import { SvgPicture } from '../parts/picture.tsx';
import { ProblemList, ProblemWords } from '../parts/problems.tsx';
import { DropZone, faultOf, type Tray } from './tray.tsx';

const PAUSE_MS = 400;
const MOST_NAMED = 3;
const PART_NAMES: Readonly<Record<Part, string>> = {
  ...{ cost: 'Cost or rank', kind: 'Type or suit', text: 'Main text', flavour: 'Flavour text', picture: 'Picture' },
  ...{ icon: 'Icon', color: 'Colour', stat: 'A figure', detail: 'A labelled line', none: 'Not shown' },
};
const ENCODINGS: Choices = [
  ['', 'Not sure'],
  ['windows-1252', 'Western European'],
  ['windows-1250', 'Central European'],
  ['windows-1251', 'Cyrillic'],
  ['windows-1253', 'Greek'],
  ['windows-1254', 'Turkish'],
  ['macintosh', 'Old Mac'],
  ['shift_jis', 'Japanese'],
  ['gbk', 'Chinese'],
  ['euc-kr', 'Korean'],
];
const HEADERS: Choices = [
  ['', 'Found by itself'],
  ['none', 'There is none'],
  ...[1, 2, 3, 4, 5, 6].map((row) => [`${row}`, `Row ${row}`] as const),
];

type Settings = Pick<RowSource, 'parts' | 'worksheet' | 'encoding' | 'header'>;

export interface Chooser {
  readonly source: RowSource;
  readonly summary?: RowSummary;
  readonly drawn: Readonly<Record<string, DrawnLayout>>;
  /** Absent until the rows have been read, and while they cannot be. */
  readonly layout?: LayoutInfo;
  /** The summary is that of the files and choices as they are now. */
  readonly isCurrent: boolean;
  choose(layout: string): void;
  settle(settings: Partial<Settings>): void;
}

export function useChooser(tray: Tray, gameName: string, component?: string): Chooser {
  const [settings, setSettings] = useState<Settings>({ parts: {} });
  const [summary, setSummary] = useState<RowSummary & { signature: string }>();
  const [drawn, setDrawn] = useState<Chooser['drawn']>({});
  const [chosen, choose] = useState<string>();
  const [shownName, setShownName] = useState(gameName);
  useEffect(() => {
    const timer = setTimeout(() => setShownName(gameName), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [gameName]);
  useEffect(() => setSettings({ parts: {} }), [tray.key, summary?.sheet]);
  const source = { ...settings, tray: tray.key, component, gameName };
  const signature = JSON.stringify([settings, tray.key, tray.version]);

  useEffect(() => {
    let isCurrent = true;
    async function draw(): Promise<void> {
      const found = await startCall('describeRows', { source });
      if (!isCurrent) return;
      setSummary({ ...found, signature });
      // One at a time, so that the first shows at once and a change waits for no more than one.
      for (const layout of new Set([found.suggested, ...found.layouts.map(({ key }) => key)])) {
        const faces = found.layouts.length > 0 && (await startCall('drawLayout', { source, layout }));
        if (!faces || !isCurrent) return;
        setDrawn((old) => ({ ...old, [layout]: faces }));
      }
    }
    draw().catch((error) => {
      const nothing = { layouts: [], suggested: '', worksheets: [], rows: 0, pictures: 0, spare: [], unpictured: [] };
      if (isCurrent) setSummary({ ...nothing, columns: [], signature, problems: [faultOf(messageOf(error))] });
    });
    return () => {
      isCurrent = false;
    };
  }, [signature, shownName]);
  useEffect(() => setDrawn({}), [tray.key, tray.version]);

  const find = (wanted?: string): LayoutInfo | undefined => summary?.layouts.find(({ key }) => key === wanted);
  return {
    ...{ source, summary, drawn, choose },
    isCurrent: summary?.signature === signature && !tray.progress,
    layout: find(chosen) ?? find(summary?.suggested),
    settle: (some) => setSettings((old) => ({ ...old, ...some })),
  };
}

function someOf(names: readonly string[]): string {
  const more = names.length - MOST_NAMED;
  return joined(more > 1 ? [...names.slice(0, MOST_NAMED), `${more} more`] : names);
}

export function RowsPanel({ tray, chooser }: { tray: Tray; chooser: Chooser }): VNode {
  const { summary, source, settle } = chooser;
  const { sheet, pictures = 0, rows = 0, spare = [], unpictured = [], worksheets = [], problems = [] } = summary ?? {};
  const isBrought = sheet !== undefined || pictures > 0;
  const isAsked = (word: string): boolean => problems.some(({ code }) => code.includes(word));
  return (
    <>
      <DropZone tray={tray}>
        {!isBrought && <p>Drop a spreadsheet and pictures here, or go on with sample rows.</p>}
        {isBrought && (
          <ul class="brought">
            {sheet && (
              <li>
                <Icon name="table" />
                <span>
                  <b>{sheet}</b>: {counted(rows, 'row')}
                </span>
              </li>
            )}
            {pictures > 0 && (
              <li>
                <Icon name="grid" />
                <span>
                  <b>{counted(pictures, 'picture')}</b>
                  {sheet && rows > 0 && `: ${pictures - spare.length} matched to rows`}
                </span>
              </li>
            )}
            {unpictured.length > 0 && <li class="help">No picture yet for {someOf(unpictured)}.</li>}
            {spare.length > 0 && <li class="help">Kept for you to place: {someOf(spare)}.</li>}
            <li>
              <button type="button" class="link" onClick={tray.clear}>
                Take them away
              </button>
            </li>
          </ul>
        )}
      </DropZone>
      {worksheets.length > 1 && (
        <Select
          label="Sheet"
          value={source.worksheet ?? ''}
          choices={[['', 'The first with a table'], ...worksheets.map((name) => [name, name] as const)]}
          onChange={(name) => settle({ worksheet: name || undefined, parts: {} })}
        />
      )}
      {(source.encoding || isAsked('encoding')) && (
        <Select
          label="Alphabet"
          value={source.encoding ?? ''}
          choices={ENCODINGS}
          onChange={(name) => settle({ encoding: name || undefined })}
        />
      )}
      {(source.header || isAsked('header')) && (
        <Select
          label="Header row"
          value={source.header ?? ''}
          choices={HEADERS}
          onChange={(row) => settle({ header: row || undefined })}
        />
      )}
      <ProblemList
        problems={problems.map((problem) =>
          /encoding|header/.test(problem.code) ? { ...problem, hint: undefined } : problem,
        )}
        hasPlaces
      />
    </>
  );
}

export function ColumnsPanel({ chooser: { summary, source, settle } }: { chooser: Chooser }): VNode | null {
  if (!summary?.columns.length) return null;
  function place(key: string, part: Part): void {
    // The column that had this part makes way.
    const isShared = part === 'stat' || part === 'detail' || part === 'none';
    const kept = Object.entries(source.parts).filter(([, other]) => isShared || other !== part);
    settle({ parts: { ...Object.fromEntries(kept), [key]: part } });
  }
  return (
    <fieldset class="column-parts">
      <legend class="overline">Where each column goes</legend>
      {summary.columns.map(({ key, label, part, choices }) => (
        <Select
          key={key}
          label={label}
          value={source.parts[key] ?? part}
          choices={choices.map((choice) => [choice, PART_NAMES[choice]])}
          onChange={(choice) => place(key, choice as Part)}
        />
      ))}
    </fieldset>
  );
}

export function LayoutGallery({ chooser, hasBoards }: { chooser: Chooser; hasBoards: boolean }): VNode {
  const { summary, drawn, layout, choose } = chooser;
  const group = useId();
  const layouts = (summary?.layouts ?? []).filter(({ isBoard }) => hasBoards || !isBoard);
  const isSuggested = (key: string): boolean => key === summary?.suggested && summary.rows > 0;
  return (
    <fieldset class="layouts">
      <legend class="unseen">Layout</legend>
      {summary && layouts.length === 0 && (
        <p class="empty">The layouts will show here once the spreadsheet can be read.</p>
      )}
      {layouts.map(({ key, title }) => {
        const { fronts = [], back, size, leftOut = [], problems = [] } = drawn[key] ?? {};
        const fault = problems.find(({ severity }) => severity === 'error') ?? problems[0];
        return (
          <label key={key} class="layout" aria-busy={!drawn[key]}>
            <span class={`fan of-${fronts.length} ${key}`}>
              {fronts.toReversed().map((svg, index) => (
                <SvgPicture key={index} svg={svg} alt="" />
              ))}
            </span>
            <span class="layout-words">
              <input
                type="radio"
                name={group}
                aria-label={title}
                checked={key === layout?.key}
                onChange={() => choose(key)}
              />
              <span>
                <b>{title}</b> {isSuggested(key) && <span class="tag">Suits your rows</span>}
                <span class="help">{size ?? 'Drawing…'}</span>
                {leftOut.length > 0 && <span class="help">Leaves out {someOf(leftOut)}.</span>}
                {fault && (
                  <span class="help caution">
                    <ProblemWords text={fault.message} />
                  </span>
                )}
              </span>
              {back && <SvgPicture svg={back} alt="" />}
            </span>
          </label>
        );
      })}
    </fieldset>
  );
}
