// What is to be played, as plain data, so that each thread can read the same game for itself.
import type { Span } from '../../diagnostics/diagnostic.ts';
import { Problems } from '../../diagnostics/problems.ts';
import { didYouMean } from '../../diagnostics/suggest.ts';
import type { Game } from '../../game/game.ts';
import type { GameFile } from '../../game/game-file.ts';
import { asScalar, child, describeNode, entriesOf, isBlank, isFormula, quoted } from '../../game/nodes.ts';
import { compileRules, type Rules } from '../../play/rules.ts';
import type { FilesOptions } from '../../source/files.ts';
import type { SourceNode } from '../../source/node.ts';
import { parseYaml } from '../../source/yaml.ts';
import { readDeckOf } from '../deck/open.ts';
import { openGame } from '../open.ts';

export interface Trial extends FilesOptions {
  /** Of the game's own file. */
  readonly path: string;
  readonly players: number;
  /** New values as typed, by name or by a path such as `research.draw`. */
  readonly values?: Readonly<Record<string, string>>;
  readonly deck?: { readonly path: string; readonly kind?: string; readonly text?: string };
}

/** A changed value may break what the game says of itself, and that is no reason not to try it. */
const OUTDATED = ['check-failed', 'example-mismatch'];
const OPTION: Span = { file: '(--set)', line: 1, column: 1 };

export async function openTrial(trial: Trial, problems: Problems): Promise<Rules | undefined> {
  const { path, root, players, values = {} } = trial;
  const [found, overlay] = [new Problems(), new Map(trial.overlay)];
  const revise = (file: GameFile): GameFile => ({ ...file, root: withValues(file.root, values, found) });
  const { game } = await openGame(path, { root, overlay, revise }, found);
  for (const error of found.errors)
    problems.add(OUTDATED.includes(error.code) ? { ...error, severity: 'warning' } : error);
  if (!game || problems.hasErrors) return undefined;
  if (!trial.deck) return compileRules(game, { players }, problems);
  const name = game.files.admit(trial.deck.path);
  if (trial.deck.text !== undefined) overlay.set(name, Buffer.from(trial.deck.text));
  const { deck } = readDeckOf(game, name, trial.deck.kind, problems) ?? {};
  if (!deck || problems.hasErrors) return undefined;
  const copies = new Map(deck.cards.flatMap(({ row, copies = 0 }) => (row ? [[row, copies]] : [])));
  const rules = compileRules(deck.game, { players, deck: { component: deck.component.key, copies } }, problems);
  if (!rules || rules.table.families.has(deck.component.key)) return rules;
  return problems.error(
    'play-name',
    game.play[0]?.span,
    `no zone holds \`${deck.component.key}\`, so the deck would not be played`,
    {
      hint: 'name that component under `holds`, in a zone',
    },
  );
}

export function trialOf({ files, span }: Game, players: number, { root, overlay }: FilesOptions): Trial {
  return { path: files.absolutePath(span.file), players, root, overlay };
}

function withValues(root: SourceNode, values: Readonly<Record<string, string>>, problems: Problems): SourceNode {
  return Object.entries(values).reduce((tree, [name, typed]) => {
    const refuse = (message: string, hint?: string): undefined =>
      problems.error('option-invalid', undefined, `\`--set ${name}\`: ${message}`, { hint });
    const changed = (node: SourceNode | undefined, [key, ...rest]: readonly string[]): SourceNode | undefined => {
      if (key === undefined) return node && replacement(node, typed, refuse);
      const inner = child(node, key);
      if (node?.kind !== 'map' || (!inner && key !== 'values')) {
        const names = entriesOf(node).map((entry) => entry.key);
        const otherwise = 'name an entry of `values`, or a row’s field as in `cards/ogre.cost=3`';
        return refuse(`the game has no value called ${quoted(key)}`, didYouMean(key, names, otherwise));
      }
      const value = changed(inner, rest);
      return (
        value && { ...node, entries: node.entries.map((entry) => (entry.key === key ? { ...entry, value } : entry)) }
      );
    };
    return changed(tree, ['values', ...name.split('.')]) ?? tree;
  }, root);
}

function replacement(
  old: SourceNode,
  typed: string,
  refuse: (message: string, hint: string) => undefined,
): SourceNode | undefined {
  const node = parseYaml(typed, OPTION, new Problems());
  if (!node || isBlank(node)) return refuse(`${quoted(typed)} is no value`, 'write it as it would stand in game.yaml');
  const sortOf = (each: SourceNode): string => (each.kind === 'scalar' ? typeof asScalar(each)?.value : each.kind);
  if (isFormula(node) || isFormula(old) || sortOf(old) === 'string' || sortOf(node) === sortOf(old)) return node;
  return refuse(
    `it is ${describeNode(old)} now, and ${quoted(typed)} is not of that kind`,
    'give it a value like the present one',
  );
}
