import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { base64Of, call, messageOf } from '../client.ts';
import { Dialog, Empty, Search } from '../parts/controls.tsx';
import { ProblemWords } from '../parts/problems.tsx';
import { useLatest } from '../state/latest.ts';
import { useSession } from '../state/session.ts';

const SEARCH_DELAY_MS = 120;
const MOST_SHOWN = 200;

interface PickerProps {
  readonly chosen: string;
  onPick(name: string): void;
  onClose(): void;
}

export function iconUrl(name: string): string {
  return `/icon?name=${encodeURIComponent(name)}`;
}

export function pictureUrl(name: string): string {
  return `/picture?name=${encodeURIComponent(name)}`;
}

export function IconPicker(props: PickerProps): VNode {
  const [search, setSearch] = useState('');
  const { reply } = useLatest('icons', { search }, '', search ? SEARCH_DELAY_MS : 0);
  return (
    <Dialog title="Choose an icon" isWide onClose={props.onClose}>
      <div class="tools">
        <Search label="Search your icons and the bundled set" value={search} onChange={setSearch} />
      </div>
      <Options {...props} names={reply} urlOf={iconUrl} />
    </Dialog>
  );
}

export function PicturePicker(props: PickerProps): VNode {
  const [search, setSearch] = useState('');
  const [fault, setFault] = useState('');
  const isForDeck = useSession().spot.view === 'Decks';
  const { reply } = useLatest('pictures', { isForDeck }, '');
  const folder = props.chosen.slice(0, props.chosen.lastIndexOf('/') + 1);
  const found = reply
    ?.filter((name) => name.toLowerCase().includes(search.toLowerCase()))
    .sort((a, b) => Number(b.startsWith(folder)) - Number(a.startsWith(folder)));
  async function add(file: File): Promise<void> {
    const { name, problems } = await call('addPicture', { name: file.name, base64: await base64Of(file), isForDeck });
    if (name === undefined)
      throw new Error(problems.flatMap(({ message, hint }) => [message, ...(hint ? [hint] : [])]).join('; '));
    props.onPick(name);
  }
  return (
    <Dialog title="Choose a picture" isWide onClose={props.onClose}>
      <div class="tools">
        <Search label="Search the game’s pictures" value={search} onChange={setSearch} />
        <label class="button">
          Add a picture…
          <input
            class="unseen"
            type="file"
            accept="image/*"
            onChange={({ currentTarget: { files } }) =>
              files?.[0] && add(files[0]).catch((error) => setFault(messageOf(error)))
            }
          />
        </label>
      </div>
      {fault && (
        <p class="fault" role="alert">
          <ProblemWords text={fault} />
        </p>
      )}
      <Options {...props} names={found} urlOf={pictureUrl} />
    </Dialog>
  );
}

function Options({
  names,
  chosen,
  urlOf,
  onPick,
}: PickerProps & { names?: string[]; urlOf(name: string): string }): VNode {
  if (names?.length === 0) return <Empty title="Nothing found" />;
  return (
    <div class={urlOf === iconUrl ? 'options icons' : 'options'}>
      {names?.slice(0, MOST_SHOWN).map((name) => (
        <button
          type="button"
          key={name}
          title={name}
          aria-label={name}
          aria-pressed={name === chosen}
          onClick={() => onPick(name)}
        >
          <img src={urlOf(name)} alt="" loading="lazy" />
          <span class="name">{name.split(/[:/]/).at(-1)}</span>
        </button>
      ))}
    </div>
  );
}
