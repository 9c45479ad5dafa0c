// The evaluator against the Handlebars package, on generated templates whose every name exists.
import fc from 'fast-check';
import Handlebars from 'handlebars';
import { expect, test } from 'vitest';
import { Problems } from '../../src/diagnostics/problems.ts';
import { TemplateBudget } from '../../src/face/template/budget.ts';
import { compileTemplate } from '../../src/face/template/compile.ts';
import { SLOT_MARK, TemplateOutput } from '../../src/face/template/output.ts';
import { parseTemplate, sourceText } from '../../src/face/template/source.ts';
import { BOOLEAN, listOf, NUMBER, TEXT } from '../../src/formula/value.ts';
import { gameFrom } from '../support/games.ts';

const { game } = await gameFrom({ 'game.yaml': 'name: Test' });

const record = (fields) => ({ kind: 'record', fields: new Map(Object.entries(fields)) });
const PERK = record({ name: TEXT, cost: NUMBER, tags: listOf(TEXT) });
const ROW = record({
  name: TEXT,
  cost: NUMBER,
  rare: BOOLEAN,
  note: TEXT,
  'two words': TEXT,
  tags: listOf(TEXT),
  none: listOf(PERK),
  perks: listOf(PERK),
  team: record({ name: TEXT, rare: BOOLEAN, lead: PERK }),
  stats: record({ cost: NUMBER, speed: NUMBER }),
});
const DATA = {
  name: 'Ogre <&> {{cost}}',
  cost: 0,
  rare: true,
  note: null,
  'two words': 'both',
  tags: ['big', 'slow'],
  none: [],
  perks: [
    { name: 'Club', cost: 2, tags: ['wood'] },
    { name: null, cost: 0, tags: [] },
  ],
  team: { name: 'Red', rare: false, lead: { name: 'Ann', cost: 5, tags: ['boss', 'old'] } },
  stats: { cost: 7, speed: 0 },
};

function asValue(data, type) {
  if (type.kind === 'list') return data.map((item) => asValue(item, type.of));
  return type.kind === 'record'
    ? { kind: 'record', type, get: (key) => asValue(data[key], type.fields.get(key)) }
    : data;
}

function ours(template: string, partials: Record<string, string> = {}) {
  const problems = new Problems();
  const read = (name, text) => parseTemplate(sourceText(name, text), problems);
  const files = new Map(Object.entries(partials).map(([name, text]) => [name, read(name, text)]));
  const host = { game, problems, partial: (name) => files.get(name) };
  const run = { output: new TemplateOutput(), budget: new TemplateBudget() };
  const render = compileTemplate(read('face.hbs', template), { names: new Map(), context: ROW }, host);
  render({ names: new Map(), context: { value: asValue(DATA, ROW) } }, run);
  const text = run.output.html.replace(new RegExp(SLOT_MARK, 'g'), (_, slot) => run.output.slots[slot].text);
  return { text, faults: problems.list.map(({ message }) => message).filter((fault) => !/does not use/.test(fault)) };
}

/** Set to the differences that the manual states: zero counts as yes, and data is never escaped. */
function theirs(template: string, partials: Record<string, string> = {}) {
  const handlebars = Handlebars.create();
  const plainIf = handlebars.helpers.if;
  handlebars.registerHelper('if', function (value, options) {
    return plainIf.call(this, value, { ...options, hash: { includeZero: true, ...options.hash } });
  });
  // Its `noEscape` option would add up two numbers that stand side by side.
  const html = handlebars.compile(template)(DATA, { partials });
  return html.replaceAll('&lt;', '<').replaceAll('&gt;', '>').replaceAll('&amp;', '&');
}

/** Handlebars indents each line of a partial, which a face does not show. */
const collapsed = (text: string) => text.replace(/[ \t]+/g, ' ').replace(/(^|\n) /g, '$1');

const NAMES = ['name', 'cost', 'tags', 'x', 'y'];
const TEXTS = [
  'a',
  'b ',
  ' ',
  '\n',
  '\n  ',
  ' \n',
  '\t',
  ' \\{{name}} ',
  ' } ',
  '{{! c }}',
  '{{~!-- }} --~}}',
  '\n {{!c}}\n',
];

/** Writes a template from a stream of choices. A scope holds the types of `this` and of each `../`, and what loops give. */
class Writer {
  partials = {};

  constructor(private choices: Iterator<number>) {}

  pick(options) {
    return options[this.choices.next().value % options.length];
  }

  tag(inside: string) {
    return `{{${this.pick(['', '', '', '~'])}${inside}${this.pick(['', '', '', '~'])}}}`;
  }

  line(tag: string) {
    return this.pick([tag, tag, `\n${tag}\n`, `\n  ${tag} \n`]);
  }

  /** Every way to name a value here, as `[text, type]`. */
  paths({ contexts, parameters, loops }) {
    const step = (key) => (key.includes(' ') ? `[${key}]` : key);
    const fields = (type, prefix) =>
      type.kind === 'record' ? [...type.fields].map(([key, inner]) => [prefix + step(key), inner]) : [];
    const starts = [
      ...Object.entries(parameters),
      ...fields(contexts[0], '').filter(([key]) => !(key in parameters)),
      ...fields(contexts[0], this.pick(['this.', './', 'this/'])),
      [this.pick(['this', '.']), contexts[0]],
      ...contexts
        .slice(1)
        .flatMap((type, up) => [...fields(type, '../'.repeat(up + 1)), [`${'../'.repeat(up)}..`, type]]),
      this.pick(fields(ROW, '@root.')),
      ...loops.flatMap((key, up) =>
        Object.entries({ index: NUMBER, first: BOOLEAN, last: BOOLEAN, key }).map(([name, type]) => [
          `@${'../'.repeat(up)}${name}`,
          type,
        ]),
      ),
    ];
    const further = starts.flatMap(([text, type]) => {
      if (type.kind === 'record') {
        const [key, inner] = this.pick([...type.fields]);
        const looked = inner.kind === 'record' || inner.kind === 'list' ? [] : [[`(lookup ${text} "${key}")`, inner]];
        return [...looked, ...(text.endsWith('.') ? [] : [[`${text}.${step(key)}`, inner]])];
      }
      if (type.kind !== 'list' || text.endsWith('.')) return [];
      const entries = [
        `${text}.[${this.pick([0, 1, 9])}]`,
        `(lookup ${text} ${this.pick(['1', 'null', '@root.cost'])})`,
      ];
      return [[`${text}.length`, NUMBER], ...(type.of === TEXT ? entries.map((entry) => [entry, TEXT]) : [])];
    });
    return [...starts, ...further];
  }

  value(scope, kinds: string[]) {
    const fitting = this.paths(scope).filter(([, type]) => kinds.includes(type.kind));
    return this.pick(fitting.length > 0 ? fitting : [['@root.tags', listOf(TEXT)]]);
  }

  /** Handlebars skips a `../` between two blocks on the very same value, which depends on the data. */
  entering(scope, type) {
    const mayBeSame = type.kind !== 'record' ? scope.contexts[0].kind !== 'record' : scope.contexts[0] === type;
    return mayBeSame ? [type] : [type, ...scope.contexts];
  }

  program(scope, depth: number): string {
    return Array.from({ length: this.pick([1, 2, 3]) }, () => this.statement(scope, depth)).join('');
  }

  statement(scope, depth: number): string {
    const leaves = ['text', 'print', 'print', ...(scope.onHanded ? ['handed'] : [])];
    const blocks = ['test', 'each', 'each', 'with', 'section', 'partial', 'partial'];
    return this[this.pick(depth > 0 ? [...leaves, ...blocks] : leaves)](scope, depth - 1);
  }

  text() {
    return this.pick(TEXTS);
  }

  print(scope) {
    const [text, type] = this.value(scope, ['text', 'number', 'boolean']);
    if (type.kind === 'list') return '';
    return this.tag(
      /^\w+$/.test(text) && text !== 'this'
        ? this.pick([text, `"${text}"`, `[${text}]`])
        : text.replace(/^\(|\)$/g, ''),
    );
  }

  block(name: string, opening: string, body: string, scope, depth: number) {
    const branch = (start) => this.line(this.tag(start)) + this.program(scope, 0);
    const chained = this.pick([0, 0, 1]) ? branch(`else ${this.condition(scope)}`) : '';
    const otherwise = this.pick([0, 1]) && depth >= 0 ? branch(this.pick(['else', '^'])) : '';
    return this.line(this.tag(`#${opening}`)) + body + chained + otherwise + this.line(this.tag(`/${name}`));
  }

  condition(scope) {
    const [named] = this.value(scope, ['text', 'number', 'boolean', 'list', 'record']);
    const subject = this.pick([
      named,
      named,
      named,
      this.pick(['0', '1', '""', "'a'", 'true', 'false', 'null', 'undefined']),
    ]);
    const option = this.pick(['', '', ' includeZero=true', ' includeZero=false', ' includeZero=@root.cost']);
    return `${this.pick(['if', 'unless'])} ${subject}${option}`;
  }

  test(scope, depth: number) {
    const opening = this.condition(scope);
    return this.block(opening.split(' ')[0], opening, this.program(scope, depth), scope, depth);
  }

  withParameters(scope, types) {
    const names = [...new Set(types.map(() => this.pick(NAMES)))].slice(0, this.pick([0, 1, 2]));
    const parameters = { ...scope.parameters, ...Object.fromEntries(names.map((name, index) => [name, types[index]])) };
    return [names.length > 0 ? ` as |${names.join(' ')}|` : '', parameters];
  }

  each(scope, depth: number) {
    const [text, type] = this.pick([0, 0, 1]) ? ['@root.stats'] : this.value(scope, ['list']);
    const [entry, key] = type ? [type.of, NUMBER] : [NUMBER, TEXT];
    const [names, parameters] = this.withParameters(scope, [entry, key]);
    const inner = { ...scope, contexts: this.entering(scope, entry), parameters, loops: [key, ...scope.loops] };
    return this.block('each', `each ${text}${names}`, this.program(inner, depth), scope, depth);
  }

  with(scope, depth: number) {
    const [text, type] = this.value(scope, ['record', 'list']);
    const [names, parameters] = this.withParameters(scope, [type]);
    const contexts = text === 'this' ? scope.contexts : this.entering(scope, type);
    return this.block(
      'with',
      `with ${text}${names}`,
      this.program({ ...scope, contexts, parameters }, depth),
      scope,
      depth,
    );
  }

  section(scope, depth: number) {
    const name = this.pick(['rare', 'team.rare', 'perks', 'none', 'team']);
    const type = name.includes('.') ? BOOLEAN : ROW.fields.get(name);
    const contexts = type === BOOLEAN ? scope.contexts : this.entering(scope, type.of ?? type);
    const inner = { ...scope, contexts, loops: type.of ? [NUMBER, ...scope.loops] : scope.loops };
    if (this.pick([0, 0, 1])) return this.tag(`^@root.${name}`) + this.program(scope, 0) + this.tag(`/@root.${name}`);
    return this.block(`@root.${name}`, `@root.${name}`, this.program(inner, depth), scope, depth);
  }

  /** A partial's value and arguments, and the type of `this` that they make. */
  passing(scope) {
    const given = this.pick([0, 1]) ? this.value(scope, ['record']) : undefined;
    const type = given?.[1] ?? scope.contexts[0];
    const names = type.kind === 'record' ? NAMES.filter(() => this.pick([0, 0, 0, 1])) : [];
    const pairs = names.map((name) => [
      name,
      this.pick([this.value(scope, ['text', 'record']), ['3', NUMBER], ['"s"', TEXT]]),
    ]);
    const added = pairs.map(([name, [, inner]]) => [name, inner]);
    return [
      (given ? ` ${given[0]}` : '') + pairs.map(([name, [text]]) => ` ${name}=${text}`).join(''),
      added.length > 0 ? { kind: 'record', fields: new Map([...type.fields, ...added]) } : type,
    ];
  }

  partial(scope, depth: number) {
    const name = `p${Object.keys(this.partials).length}`;
    this.partials[name] = '';
    const [passed, type] = this.passing(scope);
    const isBlock = this.pick([0, 0, 1]);
    let content: string | undefined;
    const onHanded = (handedThis) => {
      if (content !== undefined) return false;
      content = '';
      content = this.program({ ...scope, contexts: this.entering(scope, handedThis), loops: [] }, depth);
      return true;
    };
    const inner = { contexts: [type], parameters: {}, loops: scope.loops, onHanded: isBlock ? onHanded : undefined };
    // Handlebars counts the call of a partial block as a loop, for `@../`.
    if (isBlock) inner.loops = inner.loops.slice(0, 1);
    this.partials[name] = this.program(inner, depth);
    if (isBlock) return this.line(this.tag(`#> ${name}${passed}`)) + (content ?? '') + this.line(this.tag(`/${name}`));
    return this.line(this.tag(`> ${this.pick([name, `"${name}"`])}${passed}`));
  }

  handed(scope) {
    const [passed, type] = this.passing(scope);
    return scope.onHanded(type) ? this.line(this.tag(`> @partial-block${passed}`)) : '';
  }
}

test('generated templates print what Handlebars prints', () => {
  const written = fc.infiniteStream(fc.noBias(fc.nat(1_000_000))).map((choices) => {
    const writer = new Writer(choices);
    const scope = { contexts: [ROW], parameters: {}, loops: [] };
    return [writer.program(scope, 3) + writer.program(scope, 2), writer.partials];
  });
  fc.assert(
    fc.property(written, ([template, partials]) => {
      const { text, faults } = ours(template, partials);
      const asCompared = Object.keys(partials).length > 0 ? collapsed : String;
      expect([asCompared(text), faults]).toEqual([asCompared(theirs(template, partials)), []]);
    }),
  );
});

test.each([
  ['{{#if cost includeZero=false}}a{{else}}b{{/if}}{{#unless cost includeZero=false}}c{{/unless}}'],
  ['{{> p name="Imp"}}', '{{this.name}} {{./name}} {{lookup this "name"}} {{#each tags}}{{../name}}{{/each}}'],
  ['{{#each tags as |name|}}{{name}} {{#with @root.team}}{{name}} {{this.name}}{{/with}}{{/each}}'],
  ['{{#each perks as |cost|}}{{> p}}{{/each}}', '{{cost}}'],
  ['{{#each perks}}{{#each tags}}{{#with @root.team}}{{@../index}}{{/with}}{{/each}}{{/each}}'],
  ['{{#> p}}{{#*inline "top"}}{{cost}}{{/inline}}{{/p}}', '[{{> top}}]'],
  ['{{#*inline "q"}}{{this.x}}{{/inline}}{{> (lookup team "name")}}{{#*inline "Red"}}{{> q x=1}}{{/inline}}'],
  ['a\n{{> p}}\n  {{> p}}\nb', '{{cost}}'],
  ['{{team.name.length}} {{#with tags}}{{length}} {{[0]}}{{/with}} \\\\{{cost}} {{"two words"}}'],
  ['{{#with note}}a{{else each tags as |tag i|}}{{i}}{{tag}}{{/with}}{{^if cost}}b{{/if}}'],
])('%j prints what Handlebars prints', (template, p = '') => {
  expect(ours(template, { p })).toEqual({ text: theirs(template, { p }), faults: [] });
});

test.each([
  ['{{#each perks}}{{[two words]}}{{/each}}', '', 'bothboth'],
  ['{{#each tags as |tag|}}{{> p}}{{/each}}', '{{tag}} {{../cost}} ', 'big 0 slow 0 '],
  ['{{#each tags}}{{> p x=1}}{{/each}}', '{{this}}{{this.x}}', 'big1slow1'],
  ['{{#each tags as |x|}}{{#let x=1}}{{x}}{{/let}}{{/each}}', '', '11'],
  ['{{#each tags as |name|}}{{#with @root.team}}{{calc "name"}}{{/with}}{{/each}}', '', 'bigslow'],
  ['{{#each (list team stats)}}{{cost}}{{/each}} {{#each (list stats team)}}{{cost}}{{/each}}', '', '07 70'],
  ['{{#with (lookup this "stats")}}{{Speed}}{{cost}}{{rare}}{{/with}}', '', '07true'],
])('%j reaches names where Handlebars prints nothing', (template, p, text) => {
  expect(ours(template, { p })).toEqual({ text, faults: [] });
});

test('a partial’s indentation stays out of an <svg>, whose text is part of a face’s hash', () => {
  expect(ours('<svg>\n  {{> p}}\n  {{> p}}\n</svg>', { p: '<g/>' }).text).toBe('<svg>\n<g/><g/></svg>');
});
