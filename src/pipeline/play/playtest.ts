import { resolve } from 'node:path';
import { Problems } from '../../diagnostics/problems.ts';
import { attempt } from '../../formula/fault.ts';
import type { Game } from '../../game/game.ts';
import { BOT_OF, seedOf } from '../../play/match.ts';
import { checkExpectations } from '../../play/report/expectations.ts';
import { findingsOf } from '../../play/report/findings.ts';
import { gameRecordOf } from '../../play/report/record.ts';
import { CAVEAT, type PlaytestReport } from '../../play/report/report.ts';
import { compileRules } from '../../play/rules.ts';
import type { FilesOptions } from '../../source/files.ts';
import { type DeckOptions, withDeck } from '../deck/open.ts';
import { type GameOptions, withGame } from '../open.ts';
import type { Result, Written } from '../result.ts';
import { botsBySeat, checkPlayOptions, type PlayOptions } from './options.ts';
import { runGames } from './run.ts';
import { openTrial, type Trial, trialOf } from './trial.ts';
import { writeReport } from './write.ts';

export interface PlaytestOptions extends PlayOptions, Pick<GameOptions, 'root' | 'onSources'> {
  /** A custom deck to play with: its file, or the name of a ready-made one. */
  readonly deck?: string;
}

export type PlaytestDeckOptions = PlayOptions & DeckOptions;

/** The report is there whenever the games were played, even if an expectation failed. */
export type PlaytestResult = Result & Partial<PlaytestReport & Written>;

type WrittenReport = PlaytestReport & Written;
type CustomDeck = NonNullable<Trial['deck']> & { readonly name: string };

/** The search bot takes many times as long as the greedy one. */
const MOST_SEARCHED = 50;

export function playtest(path: string | undefined, options: PlaytestOptions & FilesOptions): Promise<PlaytestResult> {
  const { deck, root, overlay, onSources } = options;
  if (deck === undefined) return withGame(path, options, (game, problems) => playGame(game, options, problems));
  return withDeck(deck, { game: path ?? '.', root, overlay, onSources }, ({ game, name }, file, problems) =>
    playGame(game, options, problems, { name, path: resolve(file) }),
  );
}

/** What a game expects of itself is no concern of a player's deck. */
export function playtestDeck(file: string, options: PlaytestDeckOptions & FilesOptions): Promise<PlaytestResult> {
  return withDeck(file, options, ({ game, name, rules }, path, problems) =>
    playGame(game, options, problems, { name, path: resolve(path), kind: rules.key, text: options.text }, false),
  );
}

async function playGame(
  game: Game,
  options: PlayOptions & FilesOptions,
  problems: Problems,
  deck?: CustomDeck,
  isExpecting = true,
): Promise<WrittenReport | undefined> {
  if (game.play.length === 0 && !problems.hasErrors) {
    return problems.error('play-missing', game.span, `${game.name} has no rules that run`, {
      hint: 'write them in play.yaml, and add `play: play.yaml` to game.yaml; `cutsheet init DIR` writes an example',
    });
  }
  const players = checkPlayOptions(game, options, problems);
  if (players === undefined) return undefined;
  const usual = trialOf(game, players, options);
  const present = deck ? await openTrial(usual, problems) : compileRules(game, { players }, problems);
  if (!present || problems.hasErrors) return undefined;
  const changed = Object.fromEntries(Object.entries(options.set ?? {}).map(([name, value]) => [name, String(value)]));
  const isChanged = Object.keys(changed).length > 0;
  const trial = isChanged || deck ? await changedTrial({ ...usual, deck }, game, changed, problems) : usual;
  const rules = trial === usual ? present : trial && (await openTrial(trial, problems));
  if (!trial || !rules) return undefined;

  const { settings } = rules;
  const { seed = 1, bots: typed = settings.bots } = options;
  const bots = botsBySeat(typed, players);
  const usualGames = bots.includes('search') ? Math.min(settings.games, MOST_SEARCHED) : settings.games;
  const { games = options.log ? 1 : usualGames } = options;
  const run = { bots, seed, games };
  const tally = await runGames(rules, trial, { ...run, step: 'playing games' }, options, problems);
  const earlier =
    tally &&
    trial !== usual &&
    (await runGames(present, usual, { ...run, step: 'playing them unchanged' }, options, problems));
  if (!tally || earlier === undefined) return undefined;

  const indexes = new Set([options.log ? 0 : Infinity, tally.shortestStuck?.index ?? Infinity, tally.firstUnfinished]);
  const seats = bots.map((name) => BOT_OF[name]);
  const records = [...indexes]
    .filter(Number.isFinite)
    .flatMap((index) => attempt(() => gameRecordOf(rules, seats, seedOf(seed, index)), problems) ?? []);
  const found = {
    ...findingsOf(tally, rules, bots, seed),
    bots: new Set(bots).size > 1 ? bots.join() : (bots[0] as string),
  };
  // One game that is played in order to be read proves nothing.
  const isJudged = isExpecting && !(options.log && games === 1);
  const report: PlaytestReport = {
    game: game.name,
    players,
    seed,
    turnLimit: settings.turns,
    ...(deck && { deck: deck.name }),
    ...(isChanged && { changed }),
    ...found,
    ...(earlier && { before: findingsOf(earlier, present, bots, seed) }),
    expectations: isJudged ? checkExpectations(rules.expectations, found, problems) : [],
    leftOut: rules.leftOut,
    caveat: CAVEAT,
    records,
  };
  const writing = new Problems();
  const files = await writeReport(report, rules.game, options, writing);
  for (const diagnostic of writing.list) problems.add(diagnostic);
  return { ...report, files };
}

/** A row's field is changed by an edit that is never saved. */
async function changedTrial(
  trial: Trial,
  game: Game,
  changed: Readonly<Record<string, string>>,
  problems: Problems,
): Promise<Trial | undefined> {
  const entries = Object.entries(changed);
  const values = Object.fromEntries(entries.filter(([name]) => !name.includes('/')));
  const edits = entries.flatMap(([name, value]) => {
    const [, component, id, field] = /^([^/]+)\/([^.]+)\.(.+)$/s.exec(name) ?? [];
    if (component && id && field) return { action: 'set', component, id, values: { [field]: value } } as const;
    if (name.includes('/'))
      problems.error('option-invalid', undefined, `\`--set ${name}\` names no field`, {
        hint: 'write it like `cards/ogre.cost=3`',
      });
    return [];
  });
  const plan = edits.length > 0 ? await (await import('../edit/plan.ts')).planEdits(game, edits, problems) : undefined;
  const overlay = new Map([
    ...(trial.overlay ?? []),
    ...(plan?.files.map(({ name, after }) => [name, after] as const) ?? []),
  ]);
  return problems.hasErrors ? undefined : { ...trial, values, overlay };
}
