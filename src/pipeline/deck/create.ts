import { randomInt } from 'node:crypto';
import { basename, dirname, join, parse } from 'node:path';
import { Problems } from '../../diagnostics/problems.ts';
import { chooseRules } from '../../game/deck/check.ts';
import { type ChosenCard, randomCards } from '../../game/deck/random.ts';
import { commented, deckText, listed, starterText } from '../../game/deck/write.ts';
import type { DeckRules, Game } from '../../game/game.ts';
import { readable } from '../../game/names.ts';
import { isTaken } from '../../source/disk.ts';
import { CONTENT } from '../locate.ts';
import { publish } from '../publish.ts';
import { type Result, resultOf, type Written } from '../result.ts';
import { type DeckHead, headOf } from './file.ts';
import { type DeckGameOptions, defaultDeckGame, openDeckGame } from './open.ts';

export interface RandomDeckOptions extends DeckGameOptions {
  /** The same seed gives the same deck. Default: one by chance, which the deck's name then tells. */
  readonly seed?: number;
}

export interface DeckFileResult extends Result, Written {
  /** The deck, as YAML. */
  readonly text?: string;
}

const LARGEST_SEED = 2 ** 32 - 1;

type Compose = (game: Game, rules: DeckRules, head: DeckHead, cards: readonly ChosenCard[]) => string;

/** Writes a legal, commented deck to start from. It overwrites nothing. */
export function newDeck(path: string, options: DeckGameOptions): Promise<DeckFileResult> {
  const typed = (word: string): string => (/^[\w./-]+$/.test(word) ? word : `"${word}"`);
  return createDeck(path, options, 1, (game, rules, head, cards) => {
    const command = `cutsheet deck check ${typed(path)}${head.game === undefined || game.base ? ` --game ${typed(options.game ?? '.')}` : ''}`;
    return starterText(game, rules, { ...head, name: readable(parse(path).name) }, cards, command);
  });
}

/** Gives a legal deck, and writes it to `path` if there is one. It overwrites nothing. */
export function randomDeck(path: string | undefined, options: RandomDeckOptions): Promise<DeckFileResult> {
  const { seed = randomInt(100_000) } = options;
  return createDeck(path, options, seed, (game, rules, head, cards) => {
    const remark = commented(`${rules.name} for ${game.name}, from \`cutsheet deck random --seed ${seed}\`.`);
    return remark + deckText({ ...head, name: `Random ${seed}`, cards: listed(rules, cards) });
  });
}

async function createDeck(
  path: string | undefined,
  options: DeckGameOptions,
  seed: number,
  compose: Compose,
): Promise<DeckFileResult> {
  const problems = new Problems();
  checkRequest(path, seed, problems);
  if (problems.hasErrors) return { ...resultOf(problems), files: [] };
  const { files, game } = await openDeckGame(options.game ?? join(CONTENT, defaultDeckGame()), options, problems);
  const rules = game && chooseRules(game, options.deck, undefined, problems);
  const cards = game && rules && randomCards(game, rules, seed, problems);
  if (!game || !rules || !cards) return { ...resultOf(problems, files), files: [] };
  const text = compose(game, rules, headOf(game, rules), cards);
  const written =
    path === undefined ? [] : await publish({ folder: dirname(path) }, (add) => add(basename(path), text), problems);
  return { ...resultOf(problems, files), files: written ?? [], text };
}

function checkRequest(path: string | undefined, seed: number, problems: Problems): void {
  if (!Number.isInteger(seed) || seed < 0 || seed > LARGEST_SEED) {
    problems.error('option-invalid', undefined, `\`--seed\` must be a whole number from 0 to ${LARGEST_SEED}`, {
      hint: 'try `--seed 7`',
    });
  }
  if (path === undefined) return;
  if (!/\.ya?ml$/i.test(path)) {
    problems.error('option-invalid', undefined, 'the deck is written as YAML, so its name must end in `.yaml`', {
      hint: `call it \`${join(dirname(path), parse(path).name)}.yaml\``,
    });
  } else if (isTaken(path)) {
    problems.error('output-occupied', undefined, `\`${path}\` already exists`, {
      hint: 'a deck is never overwritten: give another name',
    });
  }
}
