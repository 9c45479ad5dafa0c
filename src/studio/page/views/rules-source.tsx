import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { Problem, Snapshot } from '../../api.ts';
import type { TypedGame } from '../../setup-api.ts';
import { CodePane, type CodePaneProps } from '../code/code-pane.tsx';
import { PicturePicker } from '../form/pickers.tsx';
import { completeRules } from '../game/completion.ts';
import { HeldDialog, Obstacle, useSetup } from '../game/setup.tsx';
import { type Choices, Empty, Select } from '../parts/controls.tsx';
import { useSession } from '../state/session.ts';

interface RulesSourceProps extends Pick<CodePaneProps, 'jump'> {
  readonly file: string;
  readonly outline: TypedGame;
  readonly problems: readonly Problem[];
  onJump(place: NonNullable<CodePaneProps['jump']>): void;
  onCursor(line: number): void;
}

/** Blocks to start from, filled in with the game's own names so that each works as it is. */
function blocksFor({ collections }: Snapshot, open: string | undefined): [label: string, text: string][] {
  const printed = collections.filter(({ size, rows }) => size && rows.length > 0);
  const own = printed.find(({ key }) => key === open) ?? printed[0];
  const ofRows: [string, string][] = own?.rows[0]
    ? [
        ['Card picture', `::figure[${own.key}/${own.rows[0].id}]`],
        ['All the cards', `::cards[${own.key}]{gallery}`],
      ]
    : [];
  return [
    ['Heading', '# A new chapter'],
    ['Steps', '1. First do this.\n2. Then do that.'],
    ['Example', ':::example\nYour words here.\n:::'],
    ...ofRows,
  ];
}

/** A rulebook's Markdown, in the log like any other edit. */
export function RulesSource({ file, outline, problems, jump, onJump, onCursor }: RulesSourceProps): VNode {
  const { snapshot, collection, textOf, editTexts } = useSession();
  const cursor = useRef(Number.POSITIVE_INFINITY);
  const text = textOf(file) ?? '';
  const [isPicking, setPicking] = useState(false);
  function insertPicture(name: string): void {
    setPicking(false);
    insert(`![A caption](${/[\s()]/.test(name) ? `<${name}>` : name})`);
  }
  function insert(block: string): void {
    const lines = text.split(/\r?\n/);
    const gap = lines.findIndex((line, index) => index >= cursor.current - 1 && line.trim() === '');
    const at = gap < 0 ? lines.length : gap;
    const added = ['', ...block.split('\n')];
    editTexts({ [file]: lines.toSpliced(at, 0, ...added).join(text.includes('\r\n') ? '\r\n' : '\n') });
    onJump({ line: at + 2, column: Number.MAX_SAFE_INTEGER });
  }
  return (
    <section class="rules-source" aria-label="The rules’ text">
      <div class="tools">
        <span class="help">Add</span>
        {blocksFor(snapshot, collection?.key).map(([label, block]) => (
          <button type="button" key={label} onClick={() => insert(block)}>
            {label}
          </button>
        ))}
        <button type="button" onClick={() => setPicking(true)}>
          Picture…
        </button>
      </div>
      {isPicking && <PicturePicker chosen="" onPick={insertPicture} onClose={() => setPicking(false)} />}
      <CodePane
        key={file}
        label="Rules"
        text={text}
        language="markdown"
        problems={problems.filter((problem) => problem.file === file)}
        jump={jump}
        onChange={(typed) => editTexts({ [file]: typed }, file)}
        onCursor={(line) => {
          cursor.current = line;
          onCursor(line);
        }}
        complete={(before, all) => completeRules(before, all, { snapshot, outline })}
      />
      <p class="help rules-help">
        Type <code>[[</code> for a card or heading, <code>{'{'}</code> for an icon, <code>`=</code> for a value, or{' '}
        <code>::</code> for more. Click the page to find its text.
      </p>
    </section>
  );
}

const LOOKS: Choices = [
  ['classic', 'Classic'],
  ['modern', 'Modern'],
  ['tome', 'Tome'],
];
const COLUMNS: Choices = [
  ['1', 'One'],
  ['2', 'Two'],
  ['3', 'Three'],
];

export function BookDesignForm({ book, outline }: { book: string; outline: TypedGame }): VNode {
  const setup = useSetup();
  const { look = 'classic', columns = 1 } = outline.books[book] ?? {};
  const setter = (key: string) => (typed: string) =>
    setup.make({ action: 'set', path: ['rulebooks', book, key], typed });
  return (
    <div class="book-design off-phone">
      <Select label="Look" value={look} choices={LOOKS} onChange={setter('look')} />
      <Select label="Columns in print" value={String(columns)} choices={COLUMNS} onChange={setter('columns')} />
      <HeldDialog setup={setup} />
    </div>
  );
}

export function NoRulebook({ outline }: { outline?: TypedGame }): VNode {
  const setup = useSetup();
  return (
    <section class="browser">
      <h1 class="unseen">Rulebook</h1>
      {outline && <Obstacle outline={outline} />}
      <Empty title="This game has no rulebook yet">
        <p>It starts as a short outline, with a picture of everything in the box.</p>
        <p>
          <button
            type="button"
            class="button primary"
            disabled={!outline || !!outline.obstacle}
            onClick={() => setup.make({ action: 'book' })}
          >
            Start a rulebook
          </button>
        </p>
      </Empty>
      <HeldDialog setup={setup} />
    </section>
  );
}
