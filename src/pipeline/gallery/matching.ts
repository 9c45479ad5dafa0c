// Finds a picture, or else an icon, for each row.
import { posix } from 'node:path';
import { bundledIconNames, ICON_SET_PREFIX } from '../../assets/icon-set.ts';
import { groupBy } from '../../diagnostics/group-by.ts';
import { PICTURE_FILE } from '../../source/picture-names.ts';

/** What a row offers to find its picture by, surest first. */
export interface Clues {
  /** What its column of pictures holds. */
  readonly typed?: string;
  readonly name: string;
  readonly id: string;
}

function wordsOf(text: string): string[] {
  const plain = text
    .replace(/(?<=\p{Ll})(?=\p{Lu})|(?<=\p{L})(?=\d)/gu, ' ')
    .toLowerCase()
    .normalize('NFD');
  const words = plain.replace(/(?<=\p{Script=Latin})\p{M}+|['’]/gu, '').match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  return words.map((word) => word.replace(/^0+(?=\d)/, ''));
}

function stemOf(path: string): string {
  return posix.basename(path.replaceAll('\\', '/')).replace(PICTURE_FILE, '');
}

/**
 * A row's picture is the one that its cell names, in any folder, case or format; else the one called after it; else
 * the only one whose name holds its own, as `03_ogre_final.png` holds Ogre. Where two fit, it gets none.
 */
export function matchPictures(rows: readonly Clues[], files: readonly string[]): (string | undefined)[] {
  const spelt = (text: string): string => wordsOf(text).join('');
  const byStem = groupBy(files, (file) => spelt(stemOf(file)));
  byStem.delete('');
  const only = (found: readonly string[] = []): string | undefined => (found.length === 1 ? found[0] : undefined);
  const exact = rows.map(({ typed, name, id }) => {
    const path = `/${typed?.replaceAll('\\', '/').replace(/^\.\//, '').toLowerCase()}`;
    const alike = typed ? (byStem.get(spelt(stemOf(typed))) ?? []) : [];
    const named = only(alike.filter((file) => `/${file.toLowerCase()}`.endsWith(path))) ?? only(alike);
    return named ?? only(byStem.get(spelt(name))) ?? only(byStem.get(spelt(id)));
  });
  const taken = new Set(exact);
  const rowsByName = groupBy([...rows.keys()], (index) => spelt(rows[index]?.name ?? ''));
  // A file goes to the longest name in it, so that `ogre king 2.png` is not the Ogre's.
  const claims = groupBy(
    files.filter((file) => !taken.has(file)),
    (file) => runsOf(wordsOf(stemOf(file))).find((run) => rowsByName.has(run)),
  );
  return rows.map(({ name }, index) => exact[index] ?? only(claims.get(spelt(name))));
}

/** Every run of neighbouring words, joined up, longest first. */
function runsOf(words: readonly string[]): string[] {
  const runs = words.flatMap((_, start) =>
    words.slice(start).map((_, end) => words.slice(start, start + end + 1).join('')),
  );
  return runs.sort((a, b) => b.length - a.length);
}

/** Words of card text for which the icon set's nearest name is not the usual picture. */
const USUAL = new Map(
  Object.entries({
    ...{ coin: 'two-coins', coins: 'two-coins', gold: 'two-coins', money: 'two-coins', star: 'round-star' },
    ...{ vp: 'laurels', point: 'round-star', points: 'round-star', heart: 'hearts', health: 'hearts', hp: 'hearts' },
    ...{ life: 'hearts', attack: 'broadsword', sword: 'broadsword', damage: 'broadsword', defence: 'shield' },
    ...{ defense: 'shield', mana: 'water-drop', water: 'water-drop', energy: 'electric', card: 'card-draw' },
    ...{ wood: 'wood-pile', stone: 'stone-pile', food: 'meat', die: 'rolling-dices', dice: 'rolling-dices' },
    ...{ time: 'hourglass', gem: 'cut-diamond', skull: 'skull-crossed-bones', knight: 'mounted-knight' },
    ...{ dragon: 'dragon-head', drake: 'dragon-head', king: 'crown', queen: 'queen-crown', mage: 'wizard-face' },
    ...{ wizard: 'wizard-face', thief: 'robber', storm: 'lightning-storm', tree: 'oak', bolt: 'focused-lightning' },
  }),
);
const SMALL_WORDS = new Set([
  'the',
  'and',
  'for',
  'with',
  'from',
  'old',
  'new',
  'big',
  'der',
  'die',
  'das',
  'les',
  'los',
]);

/** More than these make a sentence, which no one word sums up. */
const MOST_WORDS = 5;

let iconsByWord: Map<string, string> | undefined;

/** A bundled icon that shows what these words name. The last word counts most, as in Ember Drake. */
export function guessIcon(text: string): string | undefined {
  if (!iconsByWord) {
    // A later entry takes an earlier one's place: so an icon's whole name wins, then a head, then a last word.
    const names = bundledIconNames().toSorted((a, b) => b.length - a.length);
    const heads = names.filter((name) => /^\w+-(?:head|face)$/.test(name));
    iconsByWord = new Map([
      ...names.map((name) => [name.slice(name.lastIndexOf('-') + 1), name] as const),
      ...heads.map((name) => [name.slice(0, name.indexOf('-')), name] as const),
      ...names.map((name) => [name.replaceAll('-', ''), name] as const),
      ...USUAL,
    ]);
  }
  const words = wordsOf(text);
  if (words.length > MOST_WORDS) return undefined;
  const telling = words.filter((word) => /^\p{L}{3}/u.test(word) && !SMALL_WORDS.has(word)).reverse();
  const tried = [words.join(''), ...telling.flatMap((word) => [word, word.replace(/s$/, '')])];
  const [name] = tried.flatMap((word) => (/^\d*$/.test(word) ? [] : (iconsByWord?.get(word) ?? [])));
  return name && ICON_SET_PREFIX + name;
}
