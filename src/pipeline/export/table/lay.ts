// From a game's pieces to what lies on a table.
import { groupBy } from '../../../diagnostics/group-by.ts';
import type { Problems } from '../../../diagnostics/problems.ts';
import { joined } from '../../../diagnostics/wording.ts';
import type { Piece } from '../../../face/face.ts';
import { sidesOfDie } from '../../../game/dice.ts';
import type { Component, ComponentKind, Row } from '../../../game/game.ts';
import {
  type Die,
  type NumberedDie,
  type PieceDesign,
  type Stack,
  USUAL_SIDES,
  type VirtualTable,
} from '../../../output/table/table.ts';
import type { Wanted } from '../../print/selection.ts';
import type { ExportJob } from '../job.ts';
import { CardWords } from './words.ts';

const USUAL_PLAYERS = 2;
const ROLES: Partial<Record<ComponentKind, Stack['role']>> = { cards: 'deck', tiles: 'deck', board: 'board' };
const NUMBER_WORDS = new Map(Object.entries({ four: 4, six: 6, eight: 8, ten: 10, twelve: 12, twenty: 20 }));

/** Names whatever has no place on a table. Gives nothing after an error. */
export async function layVirtualTable(job: ExportJob, problems: Problems): Promise<VirtualTable | undefined> {
  const { game, title, settings } = job;
  const [stacks, dice]: [Stack[][], Die[]] = [[], []];
  for (const [component, pieces] of job.components) {
    const words = new CardWords(component, game);
    if (component.die) {
      dice.push({ component, sides: await sidesOf(component, pieces, words, job), count: component.die.count });
    } else if (component.box) {
      problems.note('export-omitted', component.span, `\`${component.key}\` is left out, as a table needs no box`);
    } else if (job.isCustomDeck) {
      // It is played as one, however the game's own cards are sorted.
      const designs = pieces.map((piece) => words.designOf(piece));
      stacks.push([{ role: 'deck', component, name: title.name, designs, isFaceDown: !component.twoSided }]);
    } else stacks.push(stacksOf(component, pieces, words));
  }
  const numberedDice = numberedDiceIn(job.supplies, problems);
  if (stacks.length + dice.length === 0) {
    problems.error('export-empty', game.span, `this game has no pieces for \`export ${settings.format}\``, {
      hint: 'give it a component that is no box, with at least one copy of a row',
    });
  }
  const players = game.players?.max ?? USUAL_PLAYERS;
  return problems.hasErrors
    ? undefined
    : { name: title.name, words: game.words, players, stacks: stacks.flat(), dice, numberedDice };
}

/** Without `piles:`, cards and tiles make one deck, and other pieces a stack for each row. */
function stacksOf(component: Component, pieces: readonly Piece[], words: CardWords): Stack[] {
  const { kind, piles, twoSided } = component;
  const role = ROLES[kind] ?? 'pieces';
  const designs = pieces.map((piece) => words.designOf(piece));
  if (piles === undefined && role !== 'deck') {
    return designs.map((design) => ({ role, component, name: design.row.name, designs: [design], isFaceDown: false }));
  }
  const groups = groupBy(designs, ({ row }) => words.pileOf(row).normalize().toLowerCase());
  return [...groups.values()].map((own) => {
    const name = (own[0] && words.pileOf(own[0].row)) || component.name;
    // A pile of one design holds no secret, and players must see what it offers.
    const isMixed = own.length > 1 || piles === undefined;
    const hasBacks = role === 'deck' || kind === 'tokens' || own.every(({ back }) => back);
    return { role, component, name, designs: own, isFaceDown: isMixed && hasBacks && !twoSided };
  });
}

/** A die is whole, even where `--only` or an expansion asks for some of its sides. */
async function sidesOf(
  component: Component,
  given: readonly Piece[],
  words: CardWords,
  job: ExportJob,
): Promise<PieceDesign[]> {
  const rows = sidesOfDie(component);
  const lacking = [...new Set(rows)].filter((row) => given.every((piece) => piece.row !== row));
  const more = lacking.length > 0 ? await job.draw(lacking.map((row) => ({ component, row, copies: row.copies }))) : [];
  const designs = new Map([...given, ...more].map((piece) => [piece.row, words.designOf(piece)]));
  return rows.flatMap((row) => designs.get(row) ?? []);
}

function numberedDiceIn(supplies: readonly Wanted[], problems: Problems): NumberedDie[] {
  const others = supplies.filter(({ row }) => numberOfSides(row) === undefined);
  for (const [{ span, key }, own] of groupBy(others, ({ component }) => component)) {
    const names = joined(own.map(({ row }) => `\`${row.name}\``));
    problems.note('export-omitted', span, `the table lacks ${names}, from the supply \`${key}\``, {
      hint: 'if players need one there, make it a component of `kind: tokens`; for an ordinary die, give its row `sides: 6`',
    });
  }
  return supplies.flatMap(({ row, copies }) => {
    const sides = numberOfSides(row);
    return sides === undefined ? [] : [{ name: row.name, sides, count: copies }];
  });
}

/** From its `sides`, or a name such as `d8`, `Six-sided die` or `Red dice`. A dice tray is no die. */
function numberOfSides(row: Row): number | undefined {
  const name = row.name.toLowerCase();
  const typed = row.type.fields.has('sides') ? row.get('sides') : undefined;
  const [, short, long = ''] = /(?:\b|\d)d(\d+)s?\b|(\w+)[- ]sided\b/.exec(name) ?? [];
  const isPlain = /(?:^|\s)di(?:e|ce)$/.test(name) && long === '';
  const sides = Number(typed ?? short ?? NUMBER_WORDS.get(long) ?? (isPlain ? 6 : long));
  return USUAL_SIDES.includes(sides) ? sides : undefined;
}
