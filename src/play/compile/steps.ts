// Every form of step, and those that only steer: conditions, loops, names, and whose steps they are.
import { didYouMean, nearest } from '../../diagnostics/suggest.ts';
import { formatValue } from '../../formula/format.ts';
import { NUMBER, type Value } from '../../formula/value.ts';
import { quoted } from '../../game/nodes.ts';
import type { SourceNode } from '../../source/node.ts';
import { BLOCKED } from '../machine.ts';
import type { Thing } from '../table/things.ts';
import {
  compileAct,
  compileAnnounce,
  compileEither,
  compilePlay,
  compileRoutineCall,
  compileTally,
} from './actions.ts';
import type { Block } from './block.ts';
import {
  compileAdd,
  compileMove,
  compilePay,
  compileReset,
  compileSet,
  compileShow,
  compileShuffle,
  compileTake,
  part,
  SOURCE_WORDS,
} from './changes.ts';
import { compileChoose } from './choices.ts';
import { compileEnding, compileTurns } from './flow.ts';
import {
  type Form,
  linesOf,
  readSentence,
  type Sentence,
  slice,
  spanOfText,
  type TypedStep,
  verbOf,
} from './sentence.ts';

interface Step extends Form {
  /** Only among an action's choices and costs, or only outside them. */
  readonly only?: 'pending' | 'committed';
  compile(sentence: Sentence, block: Block): void;
}

const choice = (verb: string, allows: string[]): Step => ({
  usage: `${verb} card from hand`,
  needs: [['from']],
  allows,
  compile: compileChoose,
});
const acting = (verb: string): [string, Step][] => [
  [verb, { usage: verb, isBare: true, only: 'committed', compile: (sentence, block) => compileAct(sentence, block) }],
  [
    `${verb} with`,
    {
      usage: `${verb} with Buy, Sell`,
      isPlain: true,
      only: 'committed',
      compile: (sentence, block) => compileAct(sentence, block),
    },
  ],
];
const ending = (verb: string): [string, Step] => [
  verb,
  { usage: verb, isBare: true, only: 'committed', compile: (sentence, block) => compileEnding(sentence, block) },
];

let steps: ReadonlyMap<string, Step> | undefined;

/** Made on first use, since the files that compile steps import one another. */
export function stepForms(): ReadonlyMap<string, Step> {
  steps ??= new Map<string, Step>([
    [
      'move',
      { usage: 'move 2 from deck to hand', needs: [['to', 'under']], allows: SOURCE_WORDS, compile: compileMove },
    ],
    ['shuffle', { usage: 'shuffle deck', compile: compileShuffle }],
    ['show', { usage: 'show rival.hand to me', needs: [['to']], compile: compileShow }],
    ['set', { usage: 'set coins to 3', needs: [['to']], compile: compileSet }],
    ['reset', { usage: 'reset coins', compile: compileReset }],
    ['add', { usage: 'add 2 to coins', needs: [['to']], compile: compileAdd }],
    ['take', { usage: 'take 1 from rival.coins', needs: [['from']], allows: ['to'], compile: compileTake }],
    [
      'pay',
      { usage: 'pay 2 from coins', allows: [...SOURCE_WORDS, 'to', 'under'], only: 'pending', compile: compilePay },
    ],
    ['need', { usage: 'need coins > 2', only: 'pending', compile: compileNeed }],
    ['choose', choice('choose', ['by', 'at random'])],
    ['may choose', choice('may choose', ['by'])],
    ['either', { usage: 'either: { Rest: …, Work: … }', isBare: true, body: 'needed', compile: compileEither }],
    ['may', { usage: 'may: …', isBare: true, body: 'needed', compile: compileEither }],
    ['let', { usage: 'let total be 2d6', needs: [['be']], compile: compileLet }],
    ['repeat', { usage: 'repeat 3 times: …', allows: ['times'], body: 'needed', compile: compileRepeat }],
    ['while', { usage: 'while count(hand) < 5: …', body: 'needed', compile: compileWhile }],
    ['for each', { usage: 'for each card in hand: …', isPlain: true, body: 'needed', compile: compileForEach }],
    ['as', { usage: 'as rivals: …', body: 'needed', compile: compileAs }],
    ['decided by', { usage: 'decided by rival: …', body: 'needed', compile: compileDecidedBy }],
    ['say', { usage: 'say "The bell rings."', compile: compileSay }],
    ['play', { usage: 'play card', only: 'committed', compile: compilePlay }],
    ['tally', { usage: 'tally card', compile: compileTally }],
    ['announce', { usage: 'announce attack(card): …', body: 'allowed', only: 'committed', compile: compileAnnounce }],
    ['take turns', { usage: 'take turns', isBare: true, body: 'allowed', only: 'committed', compile: compileTurns }],
    [
      'take turns in',
      { usage: 'take turns in sort(everyone, score)', body: 'allowed', only: 'committed', compile: compileTurns },
    ],
    ['win for', { usage: 'win for me', only: 'committed', compile: compileEnding }],
    ...['act', 'may act', 'keep acting'].flatMap(acting),
    ...['cancel', 'end turn', 'end game', 'get stuck'].map(ending),
  ]);
  return steps;
}

const BRANCHES = ['if', 'else if', 'else'];

/** Words from rulebooks and from programs, with what to write here. */
const ELSEWHERE = new Map([
  ['draw', 'move 1 from deck to hand'],
  ['deal', 'move 5 from deck to everyone.hand'],
  ['discard', 'move 1 chosen from hand to discards'],
  ['put', 'move card to hand'],
  ['gain', 'add 2 to coins'],
  ['lose', 'take 2 from coins'],
  ['roll', 'let total be 2d6'],
  ['reveal', 'show card to everyone'],
  ['win', 'win for me'],
]);

/** With `implied`, a step that starts with no verb or routine has that verb. */
export function compileSteps(node: SourceNode | undefined, block: Block, implied?: string): void {
  const lines = linesOf(node);
  for (let line = lines.shift(); line; line = lines.shift()) {
    if (verbOf(line.source.text, BRANCHES) === 'if' && (line.body || !implied)) {
      const branches = [line];
      while (
        verbOf(lines[0]?.source.text ?? '', BRANCHES)?.startsWith('else') &&
        branches.at(-1)?.source.text !== 'else'
      )
        branches.push(lines.shift() as TypedStep);
      compileBranches(branches, block, implied);
    } else compileLine(line, block, implied);
  }
}

function compileLine(line: TypedStep, block: Block, implied?: string): void {
  const { problems, routines } = block.compiler;
  const forms = stepForms();
  const [word = ''] = /^[\p{L}\p{M}\p{N}_]*/u.exec(line.source.text) ?? [];
  const typed = verbOf(line.source.text, forms.keys());
  const isCall = typed === undefined && routines.has(word);
  const verb = typed ?? (isCall ? word : line.body ? undefined : implied);
  const form: Step | undefined = isCall ? { usage: `${word}(…)`, compile: compileRoutineCall } : forms.get(verb ?? '');
  if (verb === undefined || !form) {
    const known = [...forms.keys(), 'if', ...routines.keys()];
    const usual = ELSEWHERE.get(word.toLowerCase());
    let hint = didYouMean(
      word,
      known,
      'start it with a verb such as `move`, `add` or `choose`, or declare it under `routines`',
    );
    if (usual && nearest(word, routines.keys()) === undefined) hint = `write it like \`${usual}\``;
    if (word === 'else') hint = 'put it straight after the steps of an `if`, in line with that';
    problems.error(
      'play-step',
      line.source.spanAt(0, word.length || 1),
      `no step starts with ${quoted(word || line.source.text)}`,
      { hint },
    );
    return;
  }
  const sentence = readSentence(line, verb, form, problems, typed === undefined);
  if (!sentence) return;
  if (form.only && (form.only === 'pending') !== block.setting.isPending) {
    const [message, hint] =
      form.only === 'pending'
        ? [
            `\`${verb}\` belongs under \`choose\` or \`cost\``,
            'move it there; or use `take`, `move` or `if`, which do what they can',
          ]
        : [`\`${verb}\` cannot stand under \`choose\` or \`cost\``, 'move it to `do`'];
    problems.error('play-misplaced', sentence.span, message, { hint });
  }
  const compile = (): void => form.compile({ ...sentence, implied }, block);
  const when = sentence.parts.get('when');
  if (when) emitBranches([{ holds: block.condition(when), compile }], block);
  else compile();
}

function compileBranches(lines: readonly TypedStep[], block: Block, implied?: string): void {
  const branches = lines.flatMap((line) => {
    const verb = verbOf(line.source.text, BRANCHES) ?? '';
    const form = {
      usage: verb === 'else' ? 'else: …' : `${verb} coins > 2: …`,
      isBare: verb === 'else',
      body: 'needed',
    } as const;
    const sentence = readSentence(line, verb, form, block.compiler.problems);
    if (!sentence) return [];
    const holds = verb === 'else' ? undefined : block.condition(sentence.object);
    return { holds, compile: () => compileSteps(line.body, block, implied) };
  });
  emitBranches(branches, block);
}

/** A name that a branch gives lasts after it, and is blank if that branch did not run. */
function emitBranches(branches: readonly { holds?: () => Value; compile(): void }[], block: Block): void {
  const { table } = block.compiler;
  const [known, end] = [new Set(block.variables.values()), { at: 0 }];
  const fresh: number[] = [];
  for (const [index, { holds, compile }] of branches.entries()) {
    const next = { at: 0 };
    if (holds) {
      block.emit(() => {
        if (index === 0) for (const slot of fresh) table.set(table.frame + slot, null);
        if (holds() !== true) return next.at;
      });
    }
    compile();
    if (index < branches.length - 1) block.emit(() => end.at);
    block.place(next);
  }
  block.place(end);
  for (const variable of block.variables.values()) if (!known.has(variable)) fresh.push(variable.slot);
}

function compileNeed({ object }: Sentence, block: Block): void {
  const holds = block.condition(object);
  block.emit(() => (holds() === true ? undefined : BLOCKED));
}

function compileLet(sentence: Sentence, block: Block): void {
  const { table } = block.compiler;
  const { type, read, isRolled } = block.read(part(sentence, 'be'));
  const { slot } = block.declare(sentence.object, type);
  block.emit(() => {
    const value = read();
    table.set(table.frame + slot, value);
    if (isRolled && table.lines) table.say('effect', `${table.me.name} rolls ${formatValue(value)}.`);
  });
}

function compileSay({ object }: Sentence, block: Block): void {
  const { table } = block.compiler;
  const { read, isRolled } = block.read(object);
  block.emit(() => {
    // A game must go the same way whether or not it is told.
    const words = table.lines || isRolled ? read() : null;
    if (table.lines) table.say('effect', formatValue(words));
  });
}

function compileRepeat({ object, span, body, implied }: Sentence, block: Block): void {
  block.times(block.read(object, NUMBER).read, span, () => compileSteps(body, block.inner(), implied));
}

function compileWhile({ object, span, body, implied }: Sentence, block: Block): void {
  const { machine } = block.compiler;
  const [holds, top, end] = [block.condition(object), block.place(), { at: 0 }];
  block.emit(() => (holds() === true ? machine.burn(span) : end.at));
  compileSteps(body, block.inner(), implied);
  block.emit(() => top.at);
  block.place(end);
}

function compileForEach({ object, span, body, implied }: Sentence, block: Block): void {
  const [head, name = ''] = /^(\S+)\s+in\b/.exec(object.text) ?? [];
  if (head === undefined) {
    const hint = 'write it like `for each card in hand:`';
    block.compiler.problems.error('play-step', spanOfText(object), '`for each` needs a name, `in` and a list', {
      hint,
    });
    return;
  }
  const { item, read } = block.list(slice(object, head.length));
  const inner = block.inner();
  inner.variables.delete(name);
  const { slot } = inner.declare(slice(object, 0, name.length), item);
  block.each(read, slot, span, () => compileSteps(body, inner, implied));
}

/** Emits `body` once for each of some players, who is then `me` and decides for themselves. */
export function emitAs(players: () => Value, { span }: Pick<Sentence, 'span'>, block: Block, body: () => void): void {
  const { table, machine } = block.compiler;
  const [player, me, decider] = [block.slot(), block.slot(), block.slot()];
  block.emit(() => {
    table.set(table.frame + me, table.me);
    table.set(table.frame + decider, machine.decider);
  });
  block.each(players, player, span, () => {
    block.emit(() => {
      table.me = table.memory[table.frame + player] as Thing;
      machine.decider = null;
    });
    body();
  });
  block.emit(() => {
    table.me = table.memory[table.frame + me] as Thing;
    machine.decider = table.memory[table.frame + decider] as Thing | null;
  });
}

function compileAs(sentence: Sentence, block: Block): void {
  const { read } = block.list(sentence.object, block.compiler.table.players.type);
  emitAs(read, sentence, block, () => compileSteps(sentence.body, block.inner(), sentence.implied));
}

function compileDecidedBy({ object, body, implied }: Sentence, block: Block): void {
  const { table, machine } = block.compiler;
  const { read } = block.read(object, table.players.type);
  const put = (decider: Value): void => {
    machine.decider = decider as Thing | null;
  };
  block.keeping(
    () => machine.decider,
    put,
    () => {
      block.emit(() => put(read()));
      compileSteps(body, block, implied);
    },
  );
}
