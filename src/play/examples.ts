// A rulebook's worked examples, as lists of moves that are played on the real rules.
import type { Span } from '../diagnostics/diagnostic.ts';
import { groupBy } from '../diagnostics/group-by.ts';
import { Problems } from '../diagnostics/problems.ts';
import { didYouMean, nearest } from '../diagnostics/suggest.ts';
import { joined } from '../diagnostics/wording.ts';
import { sameValue } from '../formula/compare.ts';
import { attempt } from '../formula/fault.ts';
import { formatValue, someOf } from '../formula/format.ts';
import { compileFormula, explainFailure, type Formula, frameOf } from '../formula/formula.ts';
import type { Scope } from '../formula/scope.ts';
import type { PlacedText } from '../formula/syntax.ts';
import { BOOLEAN, isRecord, listOf, type Value } from '../formula/value.ts';
import type { Game, RulebookSource } from '../game/game.ts';
import { asScalar, child, entriesOf, itemsOf, numberAt, quoted, scalarAt, scalarsOf } from '../game/nodes.ts';
import { type JsonSchema, TEXT_TYPES } from '../game/schema/json-schema.ts';
import { validated } from '../game/schema/validate.ts';
import type { SourceNode } from '../source/node.ts';
import { parseYaml } from '../source/yaml.ts';
import { Chance } from '../units/random.ts';
import type { Compiler } from './compile/compiler.ts';
import { compileRounds, compileSetup } from './compile/flow.ts';
import { commaSeparated, spanOfText, textOfKey } from './compile/sentence.ts';
import { compileSteps } from './compile/steps.ts';
import { BLOCKED, DECIDING, OVER, RESTING, type Status, type Unit } from './machine.ts';
import { MOST_PLAYERS, openRules, usualPlayers } from './rules.ts';
import { replaysOf } from './source.ts';
import { LiveScope, type Name } from './table/names.ts';
import type { Thing } from './table/things.ts';

const ANY = 'anything';
const PASSES = ['pass', 'none', 'no'];

/** One thing that a move says: which action, or one of its choices. */
interface Word {
  readonly kind: 'action' | 'choice';
  readonly text: string;
  readonly span: Span;
  readonly seat?: number;
}

type Entry = Word | { readonly kind: 'expect'; readonly formula: Formula };

export function checkExamples(game: Game, book: RulebookSource, problems: Problems): void {
  const bodies = replaysOf(game, book).flatMap(({ value, span }) => parseYaml(value, span, new Problems()) ?? []);
  const schema = schemaFor(game);
  const examples = bodies.filter(({ kind }) => kind === 'map').map((body) => validated(body, schema, problems));
  for (const [players, group] of groupBy(examples, (node) => numberAt(node, 'players') ?? usualPlayers(game))) {
    const errors = problems.errorCount;
    const compiler = openRules(game, { players, deck: 'all' }, problems);
    if (!compiler) return;
    const replays = group.map((node, index) => new Replay(node, compiler, `example ${index}`));
    attempt(() => compiler.compileWaiting(), problems);
    if (problems.errorCount > errors) continue;
    compiler.machine.seal();
    for (const replay of replays) attempt(() => replay.check(), problems);
  }
}

function schemaFor({ players }: Game): JsonSchema {
  const whole = (minimum: number, maximum: number): JsonSchema => ({ type: 'integer', minimum, maximum });
  const moves: JsonSchema = { type: 'array', items: { type: ['string', 'object'], examples: [{ Hire: 'Pedlar' }] } };
  const properties = {
    players: whole(Math.max(1, players?.min ?? 1), Math.min(MOST_PLAYERS, players?.max ?? MOST_PLAYERS)),
    seed: whole(0, 2 ** 32 - 1),
    round: whole(1, 1_000_000),
    phase: { type: TEXT_TYPES },
    dice: { type: ['array', ...TEXT_TYPES], items: { type: TEXT_TYPES } },
    moves,
  } as const;
  return { type: 'object', properties };
}

class Replay {
  readonly #entries: Entry[] = [];
  readonly #main: Unit;
  readonly #scope: Scope;
  #stage: 'setup' | 'given' | 'ready' | 'moves' = 'setup';
  /** Who took the last action. Expectations speak of them as `me`. */
  #mover: Thing;

  constructor(
    private readonly node: SourceNode,
    private readonly compiler: Compiler,
    key: string,
  ) {
    const { table, machine, names, clock, problems } = compiler;
    this.#mover = table.players.things[0] as Thing;
    const winners: Name = { type: listOf(table.players.type), read: () => machine.winners };
    const own = { names: () => ['winners'], find: (name: string) => (name === 'winners' ? winners : undefined) };
    this.#scope = new LiveScope(names.scope.shared, names.scope, own);
    for (const move of itemsOf(child(node, 'moves'))) this.#read(move);
    const [round = 1, phase, start] = [numberAt(node, 'round'), scalarAt(node, 'phase'), { at: 0 }];
    this.#main = compiler.unit(key, (block) => {
      compileSetup(block);
      block.emit(() => {
        this.#stage = 'given';
        names.fixedRolls.push(...scalarsOf(child(node, 'dice')).map(({ value }) => value));
        table.set(clock.round, round);
      });
      compileSteps(child(node, 'given'), block.inner());
      block.emit(() => {
        this.#stage = 'ready';
        return RESTING;
      });
      block.emit(() => start.at);
      const starts = compileRounds(block);
      const found = starts.get(phase?.text ?? [...starts.keys()][0] ?? '');
      start.at = found?.at ?? 0;
      if (!found && phase) {
        const hint = didYouMean(
          phase.text,
          [...starts.keys()].filter(Boolean),
          'name one of the `phases` of play.yaml',
        );
        problems.error('play-name', phase.span, `there is no phase called ${quoted(phase.text)}`, { hint });
      }
    });
  }

  #read(move: SourceNode): void {
    const seat = numberAt(move, 'seat');
    const word = (kind: Word['kind'], source: PlacedText): void => {
      this.#entries.push({ kind, text: source.text, span: spanOfText(source), seat });
    };
    const alone = asScalar(move);
    if (alone) word('action', alone);
    for (const entry of entriesOf(move)) {
      const { key, value } = entry;
      if (key === 'text' || key === 'seat') continue;
      if (key === 'expect') {
        for (const source of scalarsOf(value)) {
          const formula = compileFormula(source, this.#scope, this.compiler.problems, BOOLEAN);
          if (formula) this.#entries.push({ kind: 'expect', formula });
        }
        continue;
      }
      if (key !== 'choose') word('action', textOfKey(entry));
      const listed = scalarsOf(value);
      for (const choice of value.kind === 'list' ? listed : listed.flatMap(commaSeparated)) word('choice', choice);
    }
  }

  get #next(): Word | undefined {
    return this.#entries.find((entry) => entry.kind !== 'expect');
  }

  check(): void {
    const { names, problems } = this.compiler;
    const errors = problems.errorCount;
    this.#run();
    const unrolled = scalarsOf(child(this.node, 'dice')).at(-names.fixedRolls.length);
    if (names.fixedRolls.length === 0 || !unrolled || problems.errorCount > errors) return;
    const hint = 'give what the whole formula comes to, such as the sum of `2d6`, or remove it';
    this.#refuse(unrolled.span, `no roll in this example can give ${quoted(unrolled.text)}`, hint);
  }

  /** The whole example has the steps of one decision, so no book can take long to check. */
  #run(): void {
    const { machine, names } = this.compiler;
    const chance = new Chance(numberAt(this.node, 'seed') ?? 1);
    names.fixedRolls.length = 0;
    machine.begin(this.#main, chance.seed());
    for (let status: Status | undefined = machine.run(); status !== undefined; ) {
      if (this.#stage === 'ready') {
        this.#stage = 'moves';
        if (!this.#meetsExpectations() || this.#entries.length === 0) return;
      }
      if (status === OVER) {
        const word = this.#meetsExpectations() ? this.#next : undefined;
        const why = machine.outcome === 'stuck' ? `${this.compiler.table.me.name} is stuck` : 'the game is over';
        if (word)
          this.#refuse(word.span, `${quoted(word.text)} comes after ${why}`, 'remove it, or change what is `given`');
        return;
      }
      if (status !== DECIDING) status = machine.run();
      else status = this.#stage === 'setup' ? machine.wander(chance) : this.#decide();
      if (status === BLOCKED) status = machine.giveUp();
    }
  }

  /** A reaction that is not listed is not taken, and a choice with one legal option need not be listed. */
  #decide(): Status | undefined {
    const { machine, names } = this.compiler;
    const { decision, options, chooser } = machine;
    const [legal, word] = [machine.legalOptions(), this.#next];
    if (legal.length === 0) return BLOCKED;
    const isInTurn = (word?.seat ?? chooser.index + 1) === chooser.index + 1;
    const isOfKind = (word?.kind === 'choice') === (decision.kind === 'choice');
    const isCandidate = word && isOfKind && (isInTurn || word.kind === 'choice');
    const named = legal.find((each) => {
      const option = options[each] as Value;
      return isCandidate && isCalled(option, word.text) && (option !== null || decision.kind !== 'reaction');
    });
    const index = named ?? (isCandidate && word.kind === 'choice' && word.text === ANY ? legal[0] : undefined);
    if (index === undefined && decision.kind === 'reaction' && options.includes(null))
      return machine.choose(options.indexOf(null));
    if (index === undefined && decision.kind !== 'action' && legal.length === 1)
      return machine.choose(legal[0] as number);
    if (index === undefined && machine.isPending && word?.kind !== 'choice') return this.#unfinished(legal);
    if (!this.#meetsExpectations() || !word) return undefined;
    if (index === undefined)
      return isOfKind || decision.kind !== 'choice' ? this.#illegal(word, legal, isInTurn) : this.#unfinished(legal);
    const option = options[index] as Value;
    if (isRecord(option) && (option.copyOf ?? (option.type.live ? undefined : option)))
      names.scope.shared.observer?.book({ kind: 'piece', value: word.text, span: word.span });
    if (decision.kind === 'action') this.#mover = chooser;
    this.#last = this.#entries.shift() as Word;
    return machine.choose(index);
  }

  #last: Word | undefined;

  #choices(legal: readonly number[]): string[] {
    const { options } = this.compiler.machine;
    return [...new Set(legal.map((index) => formatValue(options[index] as Value) || 'pass'))];
  }

  #unfinished(legal: readonly number[]): undefined {
    const { chooser, decision } = this.compiler.machine;
    const message = `${chooser.name} must still choose ${decision.name || 'what to do'}`;
    return this.#refuse(
      this.#last?.span ?? this.node.span,
      message,
      `after a comma, add one of ${someOf(this.#choices(legal), quoted)}`,
    );
  }

  #illegal({ kind, text, span, seat }: Word, legal: readonly number[], isInTurn: boolean): undefined {
    const { chooser, decision, options } = this.compiler.machine;
    const choices = this.#choices(legal);
    if (kind === 'choice' && decision.kind !== 'choice')
      return this.#refuse(
        span,
        `${quoted(text)} is not a choice that the move has here`,
        'remove it, or check the choices before it',
      );
    if (kind === 'action' && !isInTurn)
      return this.#refuse(
        span,
        `it is for ${chooser.name} to act here, and not seat ${seat}`,
        'add the moves that come first',
      );
    const meant = options.some((option) => isCalled(option, text)) ? undefined : nearest(text, choices);
    const what =
      kind === 'action'
        ? `take the action ${quoted(text)}`
        : `choose ${joined([quoted(text), decision.name].filter(Boolean), 'as')}`;
    return this.#refuse(
      span,
      `${chooser.name} cannot ${what} here`,
      meant ? `did you mean \`${meant}\`?` : `the rules allow ${someOf(choices, quoted)}`,
    );
  }

  #refuse(span: Span, message: string, hint: string): undefined {
    return this.compiler.problems.error('play-move-illegal', span, message, { hint });
  }

  /** Those that come before the next word. */
  #meetsExpectations(): boolean {
    const { table, problems } = this.compiler;
    let isMet = true;
    for (let [entry] = this.#entries; entry?.kind === 'expect'; [entry] = this.#entries) {
      const { formula } = entry;
      this.#entries.shift();
      table.as(this.#mover, () => {
        if (formula.term.run(frameOf(this.#scope)) === true) return null;
        isMet = false;
        problems.error(
          'example-mismatch',
          formula.span,
          `the example expects ${quoted(formula.text)}, but its moves give otherwise`,
          {
            notes: explainFailure(formula, this.#scope),
            hint: 'correct the example, or the rule that it shows',
          },
        );
        return null;
      });
    }
    return isMet;
  }
}

function isCalled(option: Value, text: string): boolean {
  const typed = text.toLowerCase();
  if (option === null) return PASSES.includes(typed);
  return formatValue(option).toLowerCase() === typed || (isRecord(option) && sameValue(option, text));
}
