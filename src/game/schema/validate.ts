import type { ErrorObject } from 'ajv';
import type { Span } from '../../diagnostics/diagnostic.ts';
import type { Problems } from '../../diagnostics/problems.ts';
import { didYouMean } from '../../diagnostics/suggest.ts';
import type { SourceEntry, SourceMap, SourceNode } from '../../source/node.ts';
import { child, describeNode, entriesOf, faultyNode, isBlank, isFaulty, quoted } from '../nodes.ts';
import { validatorFor } from './compile.ts';
import type { JsonSchema } from './json-schema.ts';
import { keysThatApply, meantBy, meantKey } from './meant.ts';
import { demandOf, flowYaml } from './wording.ts';

const MOST_PASSES = 5;

interface Place {
  readonly node: SourceNode;
  readonly label: string;
  readonly keySpan: Span;
}

/**
 * Reports where a file breaks its schema, and gives a tree that fits it. A misspelt key stands as the one that was
 * meant, so that nothing misses it, and any other fault becomes a faulty node.
 */
export function validated(root: SourceNode, schema: JsonSchema, problems: Problems): SourceNode {
  const validate = validatorFor(schema);
  const misspelt = new Map<Span, string>();
  let tree = root;
  for (let pass = 1; ; pass++) {
    const errors = validate(plain(tree)).filter(({ keyword }) => keyword !== 'if');
    if (errors.length === 0) return tree;
    const repairs = new Repairs(tree, misspelt, problems);
    const unknownKeys = errors.filter(({ keyword }) => keyword === 'additionalProperties');
    for (const error of unknownKeys) repairs.unknownKey(error);
    const isLast = unknownKeys.length === 0 || pass === MOST_PASSES;
    for (const error of isLast ? errors : []) {
      if (error.keyword === 'required') repairs.missingKey(error);
      else if (error.keyword !== 'additionalProperties') repairs.wrongValue(error);
    }
    tree = repairs.apply(tree);
    if (isLast) return tree;
  }
}

/** A key left blank is seen, so it can be unknown, but counts as omitted. */
function plain(node: SourceNode): unknown {
  if (node.kind === 'scalar') return node.value;
  if (node.kind === 'list') return node.items.map(plain);
  const object: Record<string, unknown> = Object.create(null);
  for (const { key, value } of node.entries) object[key] = isBlank(value) ? undefined : plain(value);
  return object;
}

class Repairs {
  readonly #faulty = new Set<SourceNode>();
  /** A key's right spelling, or `undefined` to drop it. */
  readonly #renamed = new Map<SourceEntry, string | undefined>();
  readonly #unchecked = new Set<SourceEntry>();
  readonly #added = new Map<SourceNode, SourceEntry[]>();
  readonly #indexes = new Map<SourceNode, Map<string, SourceEntry>>();

  constructor(
    private readonly root: SourceNode,
    /** How each key that was put right is typed, by its place. */
    private readonly misspelt: Map<Span, string>,
    private readonly problems: Problems,
  ) {}

  unknownKey({ instancePath, params, parentSchema }: ErrorObject): void {
    const { node } = this.#placeOf(instancePath);
    const entries = this.#indexOf(node);
    const entry = entries.get(params.additionalProperty);
    if (!entry) return;
    this.#renamed.set(entry, undefined);
    const properties: Record<string, JsonSchema> = parentSchema?.properties ?? {};
    const known = keysThatApply(Object.keys(properties), node);
    const meant = meantKey(entry.key, known, Object.keys(properties));
    let hint = `remove it, or use one of ${known.map(quoted).join(', ')}`;
    if (meant !== undefined && entries.has(meant)) {
      hint = `remove it; if you meant \`${meant}\`, that is already given`;
    } else if (meant !== undefined) {
      hint = `did you mean \`${meant}\`?`;
      this.#renamed.set(entry, meant);
      this.misspelt.set(entry.keySpan, entry.key);
      entries.set(meant, entry);
      if (!isWorthChecking(meant, properties[meant], entry.value)) this.#unchecked.add(entry);
    }
    this.problems.error('key-unknown', entry.keySpan, `unknown key ${quoted(entry.key)}`, { hint });
  }

  missingKey({ instancePath, params, parentSchema }: ErrorObject): void {
    const { node, label, keySpan } = this.#placeOf(instancePath);
    const key = String(params.missingProperty);
    if (isFaulty(child(node, key))) return;
    const example = parentSchema?.properties?.[key]?.examples?.[0];
    this.problems.error('key-missing', keySpan, `${label} needs \`${key}\``, {
      hint:
        example === undefined ? `add \`${key}:\` and its value` : `add it, such as \`${key}: ${flowYaml(example)}\``,
    });
    this.#added.set(node, [{ key, keySpan, value: faultyNode(node.span) }, ...(this.#added.get(node) ?? [])]);
  }

  wrongValue(error: ErrorObject): void {
    const { node, label, keySpan } = this.#placeOf(error.instancePath);
    if (this.#faulty.has(node)) return;
    this.#faulty.add(node);
    // The key is only a guess, so its value need not suit it.
    if (this.misspelt.has(keySpan)) return;
    const span = isBlank(node) ? keySpan : node.span;
    const schema: JsonSchema = error.parentSchema ?? {};
    if (schema.enum) {
      const choices = schema.enum.map(String);
      const typed = node.kind === 'scalar' ? node.text : '';
      const hint = didYouMean(meantBy(typed, choices) ?? typed, choices);
      this.problems.error('value-invalid', span, `${label} cannot be ${describeNode(node)}`, { hint });
      return;
    }
    const message = `${label} must ${demandOf(error)}${error.keyword === 'type' ? `, but it is ${describeNode(node)}` : ''}`;
    this.problems.error('value-invalid', span, message, { hint: shapeHint(schema, node) });
  }

  apply(node: SourceNode): SourceNode {
    if (this.#faulty.has(node)) return faultyNode(node.span);
    if (node.kind === 'scalar') return node;
    if (node.kind === 'list')
      return { kind: 'list', span: node.span, items: node.items.map((item) => this.apply(item)) };
    return { kind: 'map', span: node.span, entries: [...(this.#added.get(node) ?? []), ...this.#entriesLeft(node)] };
  }

  #entriesLeft(node: SourceMap): SourceEntry[] {
    return node.entries.flatMap((entry) => {
      const key = this.#renamed.has(entry) ? this.#renamed.get(entry) : entry.key;
      if (key === undefined) return [];
      const value = this.#unchecked.has(entry) ? faultyNode(entry.value.span) : this.apply(entry.value);
      return [{ key, keySpan: entry.keySpan, value }];
    });
  }

  #placeOf(pointer: string): Place {
    let place: Place = { node: this.root, label: 'this file', keySpan: this.root.span };
    for (const step of pointer.split('/').slice(1)) {
      const item = place.node.kind === 'list' ? place.node.items[Number(step)] : undefined;
      const entry = this.#indexOf(place.node).get(step.replaceAll('~1', '/').replaceAll('~0', '~'));
      if (item) place = { node: item, label: `this entry of ${place.label}`, keySpan: item.span };
      if (entry)
        place = {
          node: entry.value,
          label: quoted(this.misspelt.get(entry.keySpan) ?? entry.key),
          keySpan: entry.keySpan,
        };
    }
    return place;
  }

  #indexOf(node: SourceNode): Map<string, SourceEntry> {
    const index = this.#indexes.get(node) ?? new Map(entriesOf(node).map((entry) => [entry.key, entry]));
    this.#indexes.set(node, index);
    return index;
  }
}

/**
 * Whether to check what a misspelt key holds. Faults in rows and in inner keys are true whatever the key is called.
 * Any other would be a message about a key that was never typed.
 */
function isWorthChecking(key: string, schema: JsonSchema | undefined, value: SourceNode): boolean {
  const hasKeys = (value.kind === 'list' ? value.items : [value]).some(({ kind }) => kind === 'map');
  return key === 'items' || (hasKeys && ![schema?.type].flat().includes('string'));
}

function shapeHint(schema: JsonSchema, node: SourceNode): string {
  const types = [schema.type].flat();
  if (types.includes('string') && types.includes('boolean') && !schema.examples && node.kind !== 'scalar') {
    return 'if it is meant as text, put quotes round it';
  }
  if (schema.examples) return `write it like \`${flowYaml(schema.examples[0])}\``;
  if (schema.type === 'array') return 'start each entry on a new line, with `- `';
  const keys = schema.required ?? Object.keys(schema.properties ?? {}).slice(0, 3);
  if (keys.length > 0) return `give it keys such as ${keys.map((key) => `\`${key}:\``).join(', ')}`;
  return schema.description === undefined ? 'change it or remove it' : `change it. ${schema.description}`;
}
