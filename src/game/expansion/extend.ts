// Finds the game that `extends` names, and lays the expansion's tree over that game's.
import { posix } from 'node:path';
import { describeSpan } from '../../diagnostics/diagnostic.ts';
import { LIMITS, reportLimit } from '../../diagnostics/limits.ts';
import type { Problems } from '../../diagnostics/problems.ts';
import { didYouMean } from '../../diagnostics/suggest.ts';
import type { Files } from '../../source/files.ts';
import type { SourceEntry, SourceMap, SourceNode, SourceScalar } from '../../source/node.ts';
import { type GameFile, readGameTree, slugOf, stemOf } from '../game-file.ts';
import { checkGameFileSize } from '../game-file-size.ts';
import { child, entriesOf, isBlank, isFaulty, itemsOf, mapsOf, quoted, scalarAt, scalarsOf } from '../nodes.ts';
import { GAME_SCHEMA } from '../schema/game-schema.ts';
import { validated } from '../schema/validate.ts';

const BUNDLED_GAMES = 'cutsheet:content';
const YAML_FILE = /\.ya?ml$/i;
/** What a file says of itself, and so hands down to no expansion. */
const OWN_KEYS = ['name', 'extends', 'waive', 'first_game', 'translations'];
const JOINED_KEYS = ['credits', 'checks', 'rulings'];
const RANGE_KEYS = ['players', 'minutes'];

/** The expansion whose file holds `typed`. `later` are the `extends` lines that led to it. */
export function extended(
  files: Files,
  typed: SourceMap,
  named: SourceScalar,
  later: readonly SourceScalar[],
  problems: Problems,
): GameFile | undefined {
  const file = named.span.file;
  const chain = [...later, named];
  const baseName = findBase(files, named, problems);
  if (baseName === undefined || !isSoundChain(files, chain, baseName, problems)) return undefined;
  files.addBase(baseName);
  const baseTree = readGameTree(files, baseName, named.span, problems);
  const base = baseTree && readBase(files, baseName, baseTree, chain, problems);
  if (!base) return undefined;
  const own = validated(withDeckSources(typed, base.root), GAME_SCHEMA, problems);
  const root = mergedMap(handedDown(base.root, own, problems), own, (key) => mergerFor(key, problems));
  if (!checkGameFileSize(root, problems)) return undefined;
  const stem = stemOf(files, file);
  // The two kits must not share a folder.
  const isTaken = slugOf(stem, 'game').toLowerCase() === slugOf(base.stem, 'game').toLowerCase();
  const span = { file, line: 1, column: 1 };
  return { root, own, base, span, isLoneFile: false, stem: isTaken ? `${stem}-expansion` : stem };
}

function readBase(
  files: Files,
  file: string,
  tree: SourceMap,
  chain: readonly SourceScalar[],
  problems: Problems,
): GameFile | undefined {
  const named = scalarAt(tree, 'extends');
  if (named) return extended(files, tree, named, chain, problems);
  const span = { file, line: 1, column: 1 };
  return { root: validated(tree, GAME_SCHEMA, problems), span, isLoneFile: false, stem: stemOf(files, file) };
}

/** A game on disk wins over a bundled one of the same name, as on the command line. */
function findBase(files: Files, { text, span }: SourceScalar, problems: Problems): string | undefined {
  const typed = text.trim().replaceAll('\\', '/');
  const path = YAML_FILE.test(typed) ? typed : `${typed.replace(/\/$/, '')}/game.yaml`;
  const isWord = !/[/.:]/.test(typed);
  const bundled = `${BUNDLED_GAMES}/${typed.toLowerCase().replaceAll(' ', '-')}/game.yaml`;
  const found = files.find(path, span.file) ?? (isWord && files.has(bundled) ? bundled : undefined);
  if (found !== undefined) return found;
  if (files.find(typed, span.file) !== undefined) {
    return problems.error('base-invalid', span, `${quoted(typed)} is not a game’s file, so it cannot be extended`, {
      hint: `write a game.yaml whose component has \`items: ${typed}\`, and extend that`,
    });
  }
  if (!isWord) return files.resolve(path, span, problems);
  const names = [...files.list(''), ...files.list(BUNDLED_GAMES)].flatMap((name) => {
    if (name.startsWith(BUNDLED_GAMES)) return name.endsWith('/game.yaml') ? posix.basename(posix.dirname(name)) : [];
    return YAML_FILE.test(name) && name !== span.file ? name : [];
  });
  const meant = names.find((name) => posix.parse(name).name === typed) ?? typed;
  return problems.error('base-invalid', span, `there is no folder or bundled game called ${quoted(typed)}`, {
    hint: didYouMean(meant, names, 'name the base’s file, as in `extends: game.yaml`, or a bundled game'),
  });
}

function isSoundChain(files: Files, chain: readonly SourceScalar[], base: string, problems: Problems): boolean {
  const start = chain.findIndex(({ span }) => files.absolutePath(span.file) === files.absolutePath(base));
  const [first, ...others] = start < 0 ? [] : chain.slice(start);
  if (first) {
    problems.error('base-cycle', first.span, `\`${first.span.file}\` extends itself`, {
      notes: others.map(({ text, span }) => `${describeSpan(span)} extends ${quoted(text)}`),
      hint: 'remove `extends` from the base game, or name the game that it really builds on',
    });
    return false;
  }
  if (chain.length <= LIMITS.bases.most) return true;
  reportLimit(problems, 'bases', chain[0]?.span, 'this expansion', 'extend the base game itself');
  return false;
}

/** A kind of deck that the base declares need not say again where its cards come from. */
function withDeckSources(own: SourceMap, base: SourceNode): SourceMap {
  const withSource = (deck: SourceEntry): SourceEntry => {
    const from = entriesOf(child(child(base, 'decks'), deck.key)).filter(({ key }) => key === 'from');
    if (deck.value.kind !== 'map' || entriesOf(deck.value).some(({ key }) => key === 'from')) return deck;
    return { ...deck, value: { ...deck.value, entries: [...from, ...deck.value.entries] } };
  };
  return changed(own, 'decks', (decks) =>
    decks.kind === 'map' ? { ...decks, entries: decks.entries.map(withSource) } : decks,
  );
}

function changed<Node extends SourceNode>(node: Node, key: string, change: (value: SourceNode) => SourceNode): Node {
  if (node.kind !== 'map') return node;
  const entries = node.entries.map((entry) => (entry.key === key ? { ...entry, value: change(entry.value) } : entry));
  return { ...node, entries };
}

/** The base's tree without what is about the base alone, and without the checks that the expansion waives. */
function handedDown(base: SourceNode, own: SourceNode, problems: Problems): SourceNode {
  const tight = (text = ''): string => text.replace(/^=|\s+/g, '');
  const ruleOf = (check: SourceNode): string | undefined => scalarAt(check, 'rule')?.text;
  const waived = new Set(scalarsOf(child(own, 'waive')).map(({ text }) => tight(text)));
  const rules: string[] = [];
  const sifted = (checks: SourceNode): SourceNode => {
    if (checks.kind !== 'list') return checks;
    rules.push(...checks.items.flatMap((check) => ruleOf(check) ?? []));
    const stays = (check: SourceNode): boolean =>
      scalarAt(check, 'base_only')?.value !== true && !waived.has(tight(ruleOf(check)));
    return { ...checks, items: checks.items.filter(stays) };
  };
  const kept = changed(changed(base, 'checks', sifted), 'decks', (decks) =>
    entriesOf(decks).reduce((node, { key }) => changed(node, key, (deck) => changed(deck, 'checks', sifted)), decks),
  );
  const known = new Set(rules.map(tight));
  for (const { text, span } of scalarsOf(child(own, 'waive'))) {
    if (known.has(tight(text))) continue;
    problems.warning('waiver-unused', span, `the base has no check ${quoted(text)}`, {
      hint: didYouMean(text, rules, 'copy the `rule` of the base’s check, or remove this line'),
    });
  }
  return { kind: 'map', span: kept.span, entries: entriesOf(kept).filter(({ key }) => !OWN_KEYS.includes(key)) };
}

export type Merge = (base: SourceNode, own: SourceNode) => SourceNode;

export const replaced: Merge = (_base, own) => own;
export const joinedList: Merge = (base, own) => ({
  kind: 'list',
  span: own.span,
  items: [...itemsOf(base), ...itemsOf(own)],
});

/** The base's keys in their order, then the new ones. A key that is left blank or is faulty leaves the base's be. */
export function mergedMap(
  base: SourceNode,
  own: SourceNode,
  mergeFor: (key: string) => Merge = () => replaced,
  identityOf = (key: string): string => key,
): SourceMap {
  const entries = new Map(entriesOf(base).map((entry) => [identityOf(entry.key), entry]));
  for (const entry of entriesOf(own)) {
    const earlier = entries.get(identityOf(entry.key));
    if (earlier && (isBlank(entry.value) || isFaulty(entry.value))) continue;
    const value = earlier ? mergeFor(entry.key)(earlier.value, entry.value) : entry.value;
    entries.set(identityOf(entry.key), { ...entry, value });
  }
  return { kind: 'map', span: own.span, entries: [...entries.values()] };
}

function mergerFor(section: string, problems: Problems): Merge {
  if (JOINED_KEYS.includes(section)) return joinedList;
  if (RANGE_KEYS.includes(section)) return replaced;
  if (section === 'formulas')
    return (base, own) => mergedMap(base, own, undefined, (signature) => signature.replace(/\s*\(.*/s, ''));
  if (section === 'components' || section === 'tables')
    return (base, own) => mergedMap(base, own, (key) => (a, b) => mergedCollection(key, a, b, problems));
  if (section === 'decks') {
    const deck: Merge = (a, b) =>
      mergedMap(a, b, (key) => (key === 'checks' || key === 'report' ? joinedList : replaced));
    return (base, own) => mergedMap(base, own, () => deck);
  }
  return (base, own) => (own.kind === 'map' ? mergedMap(base, own) : own);
}

/** Each file's `items` are read from its own tree, so they need no merging here. */
function mergedCollection(key: string, base: SourceNode, own: SourceNode, problems: Problems): SourceNode {
  const fields = entriesOf(own).find((entry) => entry.key === 'fields');
  const isMisplaced = fields && !child(base, 'fields') && mapsOf(base).some((node) => child(node, 'items'));
  if (isMisplaced) {
    problems.error('key-misplaced', fields.keySpan, `the base declares no \`fields\` for \`${key}\``, {
      notes: [`it is declared at ${describeSpan(base.span)}`],
      hint: 'remove `fields`: the rows may hold any column. Or declare them all in the base',
    });
  }
  const entries = entriesOf(own).filter((entry) => !isMisplaced || entry !== fields);
  return mergedMap(base, { kind: 'map', span: own.span, entries }, (name) =>
    name === 'fields' ? mergedMap : replaced,
  );
}
