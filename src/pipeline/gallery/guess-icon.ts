import { bundledIconNames, ICON_SET_PREFIX } from '../../assets/icon-set.ts';
import { wordsOf } from './matching.ts';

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
