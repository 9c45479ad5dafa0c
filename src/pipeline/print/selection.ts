import { Problems } from '../../diagnostics/problems.ts';
import { didYouMean } from '../../diagnostics/suggest.ts';
import type { Piece } from '../../face/face.ts';
import { runFormula } from '../../formula/formula.ts';
import { isRow } from '../../game/collections.ts';
import { printedCopies } from '../../game/dice.ts';
import type { Component, Game } from '../../game/game.ts';
import { matchingRows } from '../../game/references.ts';

export type Wanted = Pick<Piece, 'component' | 'row' | 'copies'>;

/** What no name of a component holds. */
const FORMULA_SIGN = /\swhere\s|[=<>([]|\w\.\w/i;

/** Every row that the full kit prints. */
export function allWanted(game: Game): Wanted[] {
  return game.components
    .filter(({ kind }) => kind !== 'supply')
    .flatMap((component) =>
      component.rows
        .map((row) => ({ component, row, copies: printedCopies(component, row) }))
        .filter(({ copies }) => copies > 0),
    );
}

/** What players must bring, beyond what they have for `base`. */
export function suppliesOf(game: Game, base?: Game): Wanted[] {
  const owned = (key: string, id: string): number =>
    base?.components.find((component) => component.key === key)?.rows.find((row) => row.id === id)?.copies ?? 0;
  return game.components
    .filter(({ kind }) => kind === 'supply')
    .flatMap((component) =>
      component.rows.map((row) => ({ component, row, copies: row.copies - owned(component.key, row.id) })),
    )
    .filter(({ copies }) => copies > 0);
}

/** Keeps what `--only` names, in the game's order. Each is `COMPONENT`, `COMPONENT/ID` or a formula that gives rows. */
export function narrowWanted(
  wanted: readonly Wanted[],
  game: Game,
  options: { readonly only?: readonly string[] },
  problems: Problems,
): Wanted[] | undefined {
  if (options.only === undefined) return [...wanted];
  const names = options.only.map((name) => name.trim()).filter((name) => name !== '');
  if (names.length === 0) return refuse('`--only` names nothing', didYouMean('', keysIn(wanted)), problems);
  const found = names.map((name) => wantedBy(name, wanted, game, problems));
  if (found.includes(undefined)) return undefined;
  const chosen = new Set(found.flat());
  // One side of a paper die cannot be printed without the rest.
  const nets = new Set(
    [...chosen].map((each) => each?.component).filter((component) => component?.die?.style === 'net'),
  );
  return wanted.filter((each) => chosen.has(each) || nets.has(each.component));
}

export function componentNamed(name: string, game: Game): Component | undefined {
  return (
    game.components.find(({ key }) => key === name) ??
    game.components.find((component) => isSame(component.key, name) || isSame(component.name, name))
  );
}

function wantedBy(name: string, wanted: readonly Wanted[], game: Game, problems: Problems): Wanted[] | undefined {
  const [key = '', ...rest] = name.split('/');
  const component = componentNamed(key, game);
  const named = `\`--only\` names \`${name}\``;
  if (!component) {
    const [meant] = matching(name, wanted);
    if (!meant && FORMULA_SIGN.test(name)) return wantedByFormula(name, wanted, game, problems);
    const hint = meant ? `did you mean \`${meant.component.key}/${meant.row.id}\`?` : didYouMean(key, keysIn(wanted));
    return refuse(`${named}, but the game has no component \`${key}\``, hint, problems);
  }
  const own = wanted.filter((each) => each.component.key === component.key);
  if (component.incomplete) return own;
  if (own.length === 0) {
    const reason = component.kind === 'supply' ? 'is a supply, which is not printed' : 'has nothing to print';
    return refuse(`${named}, but \`${component.key}\` ${reason}`, didYouMean('', keysIn(wanted)), problems);
  }
  if (rest.length === 0) return own;

  const id = rest.join('/');
  const found = matching(id, own);
  if (found.length > 0) return found;
  if (matchingRows([component], id).length > 0) {
    return refuse(`${named}, which has no copies to print`, 'give it at least 1 copy, or leave it out', problems);
  }
  const paths = own.map(({ row }) => `${component.key}/${row.id}`);
  const hint = didYouMean(`${component.key}/${id}`, paths, '`cutsheet list` shows every id');
  return refuse(`${named}, but \`${component.key}\` has no row \`${id}\``, hint, problems);
}

function wantedByFormula(
  formula: string,
  wanted: readonly Wanted[],
  game: Game,
  problems: Problems,
): Wanted[] | undefined {
  const found = new Problems();
  const value = runFormula({ value: formula, span: { file: '--only', line: 1, column: 1 } }, game.scope, found);
  const named = `\`--only\` has the formula \`${formula}\``;
  for (const { message, hint } of found.errors) refuse(`${named}: ${message}`, hint, problems);
  if (value === undefined) {
    const hint = 'mend the error in the value that it reads, or name the rows as `COMPONENT/ID`';
    // The game is at fault then, and not the command line.
    if (!found.hasErrors) problems.error('formula-value', undefined, `${named}, which needs a faulty value`, { hint });
    return undefined;
  }
  const items = [value].flat(Number.POSITIVE_INFINITY as 1).filter((item) => item !== null);
  if (!items.every(isRow)) {
    const hint = `choose among a component’s rows, as in \`${keysIn(wanted)[0] ?? 'cards'} where copies > 1\``;
    return refuse(`${named}, which does not give rows`, hint, problems);
  }
  const paths = new Set(items.map(({ collection, id }) => `${collection}/${id}`));
  const chosen = wanted.filter(({ component, row }) => paths.has(`${component.key}/${row.id}`));
  if (chosen.length > 0) return chosen;
  const fault = items.length === 0 ? 'no row meets' : 'gives no row that is printed';
  return refuse(`${named}, which ${fault}`, '`cutsheet list` shows every row’s values', problems);
}

/** Looks among what is wanted, which for a custom deck holds rows that the game lacks. */
function matching(typed: string, wanted: readonly Wanted[]): Wanted[] {
  const rows = new Set(matchingRows([{ key: '', rows: wanted.map(({ row }) => row), incomplete: false }], typed));
  return wanted.filter(({ row }) => rows.has(row));
}

function isSame(a: string, b: string): boolean {
  return a.normalize().toLowerCase() === b.normalize().toLowerCase();
}

function keysIn(wanted: readonly Wanted[]): string[] {
  return wanted.map(({ component }) => component.key);
}

function refuse(message: string, hint: string | undefined, problems: Problems): undefined {
  problems.error('option-invalid', undefined, message, { hint });
}
