import { describeSpan, type Span } from '../../diagnostics/diagnostic.ts';
import { didYouMean } from '../../diagnostics/suggest.ts';
import {
  describeType,
  fieldCalled,
  isRecord,
  NUMBER,
  type RecordType,
  spelledAs,
  type Type,
  UNKNOWN,
} from '../../formula/value.ts';
import { collectionsOf } from '../../game/collections.ts';
import type { Game } from '../../game/game.ts';
import { BLANK_DATUM, type Datum, hasField, keyIn, partOf } from './datum.ts';
import { BUNDLED_TEMPLATES } from './find.ts';
import type { PathStep } from './observer.ts';
import type { Expression, Level, Site } from './scope.ts';
import { spanOfNode } from './source.ts';

/** Where a name may be: among a level's own names, or in its `this`. */
interface Place {
  readonly level: Level<Type>;
  readonly within: 'names' | 'context';
}

/** The first step of a path. `get` gives `undefined` where the value could not be had. */
interface Start {
  readonly type: Type;
  /** Set where it is a record's field. */
  readonly field?: Pick<PathStep, 'owner' | 'name'>;
  get(level: Level<Datum>): Datum | undefined;
}

/** A name such as `cost`, `team.color`, `../name`, `this` or `@index`. */
export function compilePath(node: hbs.AST.PathExpression, site: Site): Expression {
  const span = spanOfNode(site.file, node);
  const isRoot = node.data && node.parts[0] === 'root';
  const isData = node.data && !isRoot;
  const [first, ...steps] = isRoot ? node.parts.slice(1) : node.parts;
  const from = startingLevel(node, isRoot, site);
  if (first === undefined) return compileSteps(wholeContext(from, site), steps, node, site);

  const name = isData ? `@${first}` : first;
  const isScoped = isRoot || /^(?:this[./]|\.\/)/.test(node.original);
  const parameter = node.depth === 0 && !isScoped ? site.parameters.get(name) : undefined;
  const places: Place[] = parameter ? [{ level: parameter, within: 'names' }] : placesFrom(from, isScoped, isData);
  const start = findName(name, places, site, () => reportUnknown(name, from, span, site));
  if (start) return compileSteps(start, steps, node, site);
  // What is not a field of `this` may be an entry or the length of it.
  if (isScoped || hasPart(contextOf(from), name))
    return compileSteps(wholeContext(from, site), [name, ...steps], node, site);
  return { type: reportUnknown(name, from, span, site), span, evaluate: () => BLANK_DATUM };
}

/** What a tag with no arguments names. Even in quotes, as in `{{"Card Cost"}}`, that is a field. */
export function pathIn({ path }: { readonly path: hbs.AST.Expression }): hbs.AST.PathExpression {
  if (path.type === 'PathExpression') return path as hbs.AST.PathExpression;
  return pathOf(String((path as hbs.AST.StringLiteral).original), path.loc);
}

export function pathOf(name: string, loc: hbs.AST.SourceLocation): hbs.AST.PathExpression {
  return { type: 'PathExpression', data: false, depth: 0, parts: [name], original: `[${name}]`, loc };
}

export function isThis(node: hbs.AST.Expression | undefined): boolean {
  const path = node as hbs.AST.PathExpression | undefined;
  return path?.type === 'PathExpression' && !path.data && path.depth === 0 && path.parts.length === 0;
}

/** Whether a bare name stands for anything here. */
export function isKnownName(name: string, site: Site): boolean {
  return findName(name, placesFrom(site.level, false, false), site, () => {}) !== undefined;
}

/** Each `../` leaves one block that changed `this`, or after `@` one loop. The row is as far out as it goes. */
function startingLevel({ data, depth }: hbs.AST.PathExpression, isRoot: boolean, site: Site): Level<Type> {
  if (!isRoot && depth === 0) return site.level;
  const levels = outward(site.level);
  const root = levels.at(-1) ?? site.level;
  if (isRoot) return root;
  if (data) return levels.filter(({ names }) => names.has('@index'))[depth] ?? root;
  return site.parents[depth - 1] ?? site.parents.at(-1) ?? site.level;
}

function outward(innermost: Level<Type>): Level<Type>[] {
  const levels = [];
  for (let level: Level<Type> | undefined = innermost; level; level = level.outer) levels.push(level);
  return levels;
}

/** The levels that make up `this`, out to the one that set it. */
function levelsOfThis(from: Level<Type>): Level<Type>[] {
  const levels = outward(from);
  return levels.slice(0, levels.findIndex(({ context }) => context) + 1);
}

function contextOf(from: Level<Type>): Type {
  return levelsOfThis(from).at(-1)?.context ?? UNKNOWN;
}

/** Handlebars looks only in `this`, which a partial's arguments are part of. We go on outward where it has nothing. */
function placesFrom(from: Level<Type>, isScoped: boolean, isData: boolean): Place[] {
  if (isData) return outward(from).map((level) => ({ level, within: 'names' }));
  const near = levelsOfThis(from);
  const places = (levels: Level<Type>[], hasNames: (level: Level<Type>) => boolean): Place[] =>
    levels.flatMap((level): Place[] => [
      ...(hasNames(level) ? [{ level, within: 'names' } as const] : []),
      ...(level.context ? [{ level, within: 'context' } as const] : []),
    ]);
  if (isScoped) return places(near, ({ role }) => role === 'arguments');
  return [...places(near, ({ role }) => role !== 'parameters'), ...places(outward(from), () => true)];
}

/** A field in another case or spacing is taken only if no name is spelled as typed. */
function findName(name: string, places: readonly Place[], site: Site, onMissing: () => void): Start | undefined {
  const exact = ({ level: { names, context }, within }: Place): string | undefined =>
    (within === 'names' ? names : context?.kind === 'record' ? context.fields : undefined)?.has(name)
      ? name
      : undefined;
  const loose = ({ level: { context }, within }: Place): string | undefined =>
    within === 'context' && context?.kind === 'record' ? fieldCalled(context, name) : undefined;
  const keyAt = places.some(exact) ? exact : loose;
  const candidates = places
    .filter((place) => place.within === 'context' || keyAt(place) !== undefined)
    .map((place) => ({
      level: place.level,
      within: place.within,
      key: keyAt(place),
      reach: reaching(place.level, site),
    }));
  const first = candidates.find(({ level, key }) => key !== undefined || level.context?.kind === 'unknown');
  if (!first) return undefined;
  const owner = first.within === 'context' ? first.level.context : undefined;
  return {
    type: typeAt(first, first.key),
    field: owner?.kind === 'record' && first.key !== undefined ? { owner, name: first.key } : undefined,
    // The records of one list may differ in their fields, so each row has the last word.
    get(innermost) {
      let hasBlankContext = false;
      for (const { within, key, reach } of candidates) {
        const { names, context = BLANK_DATUM } = reach(innermost);
        if (within === 'names') return names.get(name) ?? BLANK_DATUM;
        if (key !== undefined && !isRecord(context.value)) return BLANK_DATUM;
        if (hasField(context, key ?? name) || (keyAt === loose && keyIn(context, name)))
          return partOf(context, key ?? name);
        hasBlankContext ||= context.value === null;
      }
      if (!hasBlankContext) onMissing();
      return BLANK_DATUM;
    },
  };
}

function typeAt({ level: { names, context }, within }: Place, key: string | undefined): Type {
  const types = within === 'names' ? names : context?.kind === 'record' ? context.fields : undefined;
  return (key === undefined ? undefined : types?.get(key)) ?? UNKNOWN;
}

/** While a template runs, its levels of values lie one for one beside the levels of types that it was checked with. */
function reaching(wanted: Level<Type>, site: Site): (level: Level<Datum>) => Level<Datum> {
  const distance = outward(site.level).indexOf(wanted);
  return (innermost) => {
    let level = innermost;
    for (let left = distance; left > 0; left--) level = level.outer ?? level;
    return level;
  };
}

/** `this`, with any arguments laid over it. */
function wholeContext(from: Level<Type>, site: Site): Start {
  const levels = levelsOfThis(from);
  const type = contextOf(from);
  const reach = reaching(levels.at(-1) ?? from, site);
  const layers = levels.filter(({ role, names }) => role === 'arguments' && names.size > 0).reverse();
  if (layers.length === 0) return { type, get: (level) => reach(level).context };
  const reachLayers = layers.map((layer) => reaching(layer, site));
  const added = layers.flatMap(({ names }) => [...names]);
  return {
    type: type.kind === 'record' ? { ...type, fields: new Map([...type.fields, ...added]) } : type,
    get(level) {
      const context = reach(level).context ?? BLANK_DATUM;
      if (!isRecord(context.value)) return context;
      const given = reachLayers.flatMap((reachLayer) => [...reachLayer(level).names]);
      return { ...context, arguments: new Map([...(context.arguments ?? []), ...given]) };
    },
  };
}

function compileSteps(start: Start, typed: readonly string[], path: hbs.AST.PathExpression, site: Site): Expression {
  const { file, host } = site;
  const span = spanOfNode(file, path);
  const observed = (owner: RecordType, name: string, index: number, type: Type): Type =>
    host.observer?.step({ file, path, after: typed.length - 1 - index, owner, name }, type) ?? type;
  let type = start.field ? observed(start.field.owner, start.field.name, -1, start.type) : start.type;
  const steps = typed.map((step, index) => {
    const whole = type;
    const key = (whole.kind === 'record' ? fieldCalled(whole, step) : undefined) ?? step;
    type = typeOfPart(whole, key, span, site);
    if (whole.kind === 'record') type = observed(whole, key, index, type);
    return key;
  });
  return {
    type,
    span,
    evaluate(level, run) {
      let datum = start.get(level);
      for (const [index, step] of steps.entries()) {
        // What `lookup` or `default` gives may have a type only now.
        if (host.observer && type.kind === 'unknown' && isRecord(datum?.value))
          observed(datum.value.type, keyIn(datum, step) ?? step, index, UNKNOWN);
        const isVersion = step === 'version' && datum?.value === site.host.game.record;
        if (isVersion) run.readsVersion = true;
        datum = isVersion && run.hidesVersion ? BLANK_DATUM : datum && partOf(datum, step);
      }
      if (run.row && datum?.origin?.row === run.row) run.fields.add(String(datum.origin.path[0]));
      if (!datum) run.isIncomplete = true;
      return datum ?? BLANK_DATUM;
    },
  };
}

function namesAt(level: Level<Type>): string[] {
  return outward(level).flatMap(({ names, context }) => [
    ...(context?.kind === 'record' ? context.fields.keys() : []),
    ...names.keys(),
  ]);
}

function reportUnknown(name: string, level: Level<Type>, span: Span, { host, calls }: Site): Type {
  const call = calls.at(-1);
  if (call && span.file.startsWith(BUNDLED_TEMPLATES) && !call.span.file.startsWith(BUNDLED_TEMPLATES)) {
    host.problems.error('helper-argument', call.span, `this partial needs \`${name}\``, {
      hint: `add \`${name}=...\``,
    });
    return UNKNOWN;
  }
  const known = namesAt(level).filter((other) => other.startsWith('@') === name.startsWith('@'));
  const ofGame = fieldCalled(host.game.record.type, name);
  const meant = fieldUnder(name, contextOf(level), host.game) ?? (ofGame && `game.${ofGame}`);
  const optional = call && `pass \`${name}=...\` to this partial, or give it \`{{defaults ${name}=""}}\``;
  host.problems.error('template-name-unknown', span, `unknown field \`${name}\``, {
    hint: meant === undefined ? didYouMean(name, known, optional) : `write \`${meant}\``,
    notes: call && [`in the partial used at ${describeSpan(call.span)}`],
  });
  return UNKNOWN;
}

/** The field that a column is read as, where that is not what its header says: `copies` for `Qty`. */
function fieldUnder(header: string, type: Type, game: Game): string | undefined {
  const collection = collectionsOf(game).find(({ key }) => type.kind === 'record' && key === type.collection);
  if (!collection) return undefined;
  if (spelledAs(header, collection.copiesKeys) !== undefined) return 'copies';
  return [...collection.headers].find(([, typed]) => spelledAs(header, [typed]) !== undefined)?.[0];
}

function hasPart({ kind }: Type, step: string): boolean {
  return step === 'length' ? kind === 'list' || kind === 'text' : kind === 'list' && /^\d+$/.test(step);
}

function typeOfPart(type: Type, step: string, span: Span, { host }: Site): Type {
  if (type.kind === 'unknown') return UNKNOWN;
  if (hasPart(type, step)) return type.kind === 'list' && step !== 'length' ? type.of : NUMBER;
  const found = type.kind === 'record' ? type.fields.get(step) : undefined;
  if (found) return found;
  if (type.kind === 'record') {
    const hint = didYouMean(step, type.fields.keys());
    host.problems.error('template-name-unknown', span, `unknown field \`${step}\``, { hint });
  } else {
    host.problems.error('template-name-unknown', span, `${describeType(type)} has no field \`${step}\``, {
      hint: type.kind === 'list' ? 'go through the list with `{{#each}}`' : `remove \`.${step}\``,
    });
  }
  return UNKNOWN;
}
