import type { Span } from '../../diagnostics/diagnostic.ts';
import { parseColor } from '../../drawing/color.ts';
import type { Drawing } from '../../drawing/drawing.ts';
import { formatValue, isFigures } from '../../formula/format.ts';
import { resolveText } from '../../game/text.ts';
import { printed } from '../../game/translation/printed.ts';
import { movesDiagram } from '../../grid/diagram.ts';
import { readMoves } from '../../grid/moves.ts';
import type { Inline } from '../../markup/tree.ts';
import { type Datum, isYes, wordsOf } from './datum.ts';
import { type CallNode, compileArguments, evaluateOptions } from './expression.ts';
import { pictureAt } from './find.ts';
import type { Signature } from './functions.ts';
import { spanOfOrigin, translatedSource } from './output.ts';
import type { Host, Render, Site } from './scope.ts';
import { spanOfNode, textOfNode } from './source.ts';

/** A helper that puts a drawing on the face. */
interface ArtHelper extends Signature {
  readonly kind: 'icon' | 'picture';
  draw(datum: Datum, at: Span, host: Host, options: ReadonlyMap<string, Datum>): Drawing | undefined;
}

const RICH: Signature = { usage: '{{rich text}}', least: 1, most: 1 };

const ATTRIBUTES = ['class', 'style', 'data-part', 'data-ink', 'data-bleed', 'data-decor'];
const SVG_PLACEMENT = ['x', 'y', 'size', 'width', 'height', 'color', 'opacity', 'transform'];
const ART_OPTIONS = [...ATTRIBUTES, ...SVG_PLACEMENT];

const ART_HELPERS = new Map<string, ArtHelper>([
  [
    'icon',
    {
      usage: '{{icon "coin"}}',
      kind: 'icon',
      least: 1,
      most: 1,
      takes: ['text'],
      options: ART_OPTIONS,
      draw: ({ value }, at, { assets, problems }) => assets.icon(formatValue(value), at, problems),
    },
  ],
  [
    'image',
    {
      usage: '{{image art}}',
      kind: 'picture',
      least: 1,
      most: 1,
      takes: ['text'],
      options: ART_OPTIONS,
      draw: ({ value, origin }, at, host) => pictureAt(formatValue(value), at, origin, host),
    },
  ],
  [
    'moves',
    {
      usage: '{{moves movement}}',
      kind: 'picture',
      least: 1,
      most: 1,
      options: [...ART_OPTIONS, 'icon', 'reach'],
      draw: drawMoves,
    },
  ],
]);

function drawMoves(
  { value, origin }: Datum,
  at: Span,
  host: Host,
  options: ReadonlyMap<string, Datum>,
): Drawing | undefined {
  const moves = readMoves(value, (path) => origin?.row.spanOf([...origin.path, ...path]) ?? at, host.problems);
  const [icon, color, reach] = ['icon', 'color', 'reach'].map((name) => options.get(name)?.value ?? undefined);
  return (
    moves &&
    movesDiagram(moves, {
      icon: icon ? host.assets.icon(formatValue(icon), at, host.problems) : undefined,
      color: color ? parseColor(formatValue(color)) : undefined,
      reach: typeof reach === 'number' ? reach : undefined,
    })
  );
}

/** `rich`, `icon`, `image` and `moves`; `undefined` for any other name. */
export function compilePrinter(name: string, node: CallNode, site: Site): Render | undefined {
  if (name === 'rich') return compileRich(node, site);
  const helper = ART_HELPERS.get(name);
  return helper && compileArt(helper, node, site);
}

function compileRich(node: CallNode, site: Site): Render {
  const span = spanOfNode(site.file, node);
  const [text] = compileArguments(node, RICH, site)?.values ?? [];
  const { game, problems } = site.host;
  const typed = textOfNode(site.file, node);
  return (level, run) => {
    if (!text) return;
    const { value, origin } = text.evaluate(level, run);
    const at = origin ? spanOfOrigin(origin) : text.span;
    const words = wordsOf({ value, origin }, game.words).trimEnd();
    const row = origin?.row ?? run.row;
    const shown = game.translation && printed(game, value, { span: at, row, path: origin?.path }, problems);
    const inlines: Inline[] = isFigures(value)
      ? [{ kind: 'text', text: words, isFigures: true }]
      : resolveText(game, words, at, row, problems, shown && { ...shown, value: shown.value.trimEnd() });
    run.output.print({ kind: 'rich', inlines, typed, ...translatedSource({ span, origin }, shown, game) });
  };
}

function compileArt(helper: ArtHelper, node: CallNode, site: Site): Render {
  const span = spanOfNode(site.file, node);
  const typed = textOfNode(site.file, node);
  const call = compileArguments(node, helper, site);
  const [subject] = call?.values ?? [];
  const icon = helper.kind === 'icon' ? subject : call?.options.get('icon');
  if (icon) site.host.observer?.call('icon', [icon.type], icon.type);
  // Drawn now, so that a misspelt name is found even in a branch that no row takes.
  if (subject?.literal) helper.draw({ value: subject.literal }, subject.span, site.host, new Map());
  return (level, run) => {
    const datum = subject?.evaluate(level, run);
    if (!call || !subject || !datum || (!isYes(datum.value) && !Array.isArray(datum.value))) return;
    const options = evaluateOptions(call.options, level, run);
    const drawing = helper.draw(datum, datum.origin ? spanOfOrigin(datum.origin) : subject.span, site.host, options);
    if (!drawing) {
      run.isIncomplete = true;
      return;
    }
    const attributes = new Map<string, string>();
    for (const [key, { value }] of options)
      if (ART_OPTIONS.includes(key) && value !== null) attributes.set(key, formatValue(value));
    run.output.print({ kind: helper.kind, drawing, attributes, span, typed, origin: datum.origin });
  };
}
