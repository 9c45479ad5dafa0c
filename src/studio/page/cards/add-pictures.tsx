// Pictures that come after the rows, given to them by name as on the start page.
import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import { counted, joined } from '../../../diagnostics/wording.ts';
import { matchPictures } from '../../../pipeline/gallery/matching.ts';
import { PICTURE_FILE } from '../../../source/picture-names.ts';
import type { CollectionInfo } from '../../api.ts';
import { textAt } from '../../values.ts';
import { base64Of, call, messageOf } from '../client.ts';
import { type Brought, chosenIn, useDrops } from '../parts/drops.ts';
import { Icon } from '../parts/icon.tsx';
import { editOf } from '../state/edits.ts';
import { useSession } from '../state/session.ts';

const MOST_NAMED = 3;

async function store(file: File): Promise<string> {
  const { name, problems } = await call('addPicture', {
    name: file.name,
    base64: await base64Of(file),
    isForDeck: false,
  });
  if (name === undefined) throw new Error(problems.map(({ message }) => message).join('; '));
  return name;
}

function namesOf(files: readonly Brought[]): string {
  const names = files.slice(0, MOST_NAMED).map(({ file }) => `\`${file.name}\``);
  return joined(files.length > MOST_NAMED ? [...names, `${files.length - MOST_NAMED} more`] : names);
}

/** `field` takes the pictures. Only those that find a row are stored. */
export function AddPictures({ collection, field }: { collection: CollectionInfo; field: string }): VNode {
  const session = useSession();
  const latest = useRef(session);
  latest.current = session;
  async function bring(files: readonly Brought[]): Promise<void> {
    const { notify, rowsOf, row: open } = session;
    const pictures = files.filter(({ file }) => PICTURE_FILE.test(file.name) && !file.name.startsWith('.'));
    if (pictures.length === 0) return notify({ text: 'There is no picture in that.', isFault: true });
    const rows = rowsOf(collection).filter(({ saved }) => !saved?.readOnly);
    const paths = matchPictures(
      rows.map(({ name, values, saved }) => ({ name, id: saved?.id ?? '', typed: textAt(values, [field]) })),
      pictures.map(({ path }) => path),
    );
    const openAt = rows.findIndex(({ key }) => key === open?.key);
    if (pictures.length === 1 && openAt >= 0 && !paths.some(Boolean)) paths[openAt] = pictures[0]?.path;

    const wanted = pictures.filter(({ path }) => paths.includes(path));
    const [stored, faults] = [new Map<string | undefined, string>(), [] as string[]];
    for (const [done, { path, file }] of wanted.entries()) {
      notify({ text: `Checking picture ${done + 1} of ${wanted.length}…` });
      await store(file).then(
        (name) => stored.set(path, name),
        (error) => faults.push(`${messageOf(error)}.`),
      );
    }
    // The rows may have been edited in the meantime.
    const given = new Map(rows.map(({ key }, at) => [key, stored.get(paths[at])]));
    const edits = latest.current.rowsOf(collection).flatMap((row) => {
      const name = given.get(row.key);
      return name ? editOf(row, { ...row.values, [field]: name }) : [];
    });
    if (edits.length > 0) latest.current.edit(edits);
    const strays = pictures.filter((picture) => !wanted.includes(picture));
    const words = [
      edits.length > 0 && `Gave a picture to ${counted(edits.length, 'row')}.`,
      strays.length > 0 && `No row is called after ${namesOf(strays)}: open a row, and drop its picture alone.`,
      ...faults.slice(0, MOST_NAMED),
    ];
    notify({ text: words.filter(Boolean).join(' '), isFault: strays.length + faults.length > 0 });
  }
  // A dialog may have a place of its own for dropped files.
  useDrops((files) => document.querySelector('dialog[open]') || bring(files));
  return (
    <label class="button" title="Pictures are given to rows by their names. You can also drop them here.">
      <Icon name="picture" />
      Pictures…
      <input
        class="unseen"
        type="file"
        accept="image/*"
        multiple
        onChange={({ currentTarget }) => currentTarget.value && bring(chosenIn(currentTarget))}
      />
    </label>
  );
}
