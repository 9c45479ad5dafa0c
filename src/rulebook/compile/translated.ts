// A book is translated a paragraph at a time, so its structure, pictures and directives are always the source's.
import type { Located, Span } from '../../diagnostics/diagnostic.ts';
import { Problems } from '../../diagnostics/problems.ts';
import { hasWords } from '../../game/translation/marks.ts';
import { placeInBook } from '../../game/translation/places.ts';
import { parseDocument } from '../../markup/document.ts';
import { liveText } from '../../markup/live.ts';
import { plainText } from '../../markup/plain.ts';
import type { Inline } from '../../markup/tree.ts';
import { encoded, typedOf } from '../../markup/typed.ts';
import type { Context } from './context.ts';

/** A book is compiled more than once, and a loop repeats its paragraphs. An entry's span stands for the entry. */
const parsed = new WeakMap<Span, { readonly inlines: readonly Inline[]; readonly faults: Problems }>();

function flattened(inlines: readonly Inline[]): Inline[] {
  return inlines.flatMap((inline) => ('children' in inline ? flattened(inline.children) : [inline]));
}

/** The words of a paragraph, heading or cell in the game's language. */
export function translatedPhrase(
  source: readonly Inline[],
  span: Span,
  { game, problems }: Context,
): readonly Inline[] {
  const { translation } = game;
  const place = translation && placeInBook(game, span);
  if (!translation || !place) return source;
  const typed = typedOf(source);
  const found = translation.text(typed, place, problems);
  if (!found)
    return translation.gapMark && hasWords(typed) ? [{ kind: 'text', text: translation.gapMark }, ...source] : source;
  const known = parsed.get(found.span) ?? parse(found, source);
  parsed.set(found.span, known);
  for (const fault of known.faults.list) problems.add(fault);
  return withPictures(known.inlines, flattened(source));
}

/** As a heading, in which nothing can start a list or a directive. */
function parse({ value, span }: Located, source: readonly Inline[]): { inlines: readonly Inline[]; faults: Problems } {
  const faults = new Problems();
  const notes = flattened(source).flatMap((inline) => (inline.kind === 'footnote' ? [`[^${inline.label}]: .`] : []));
  const text = [`# ${value.trim().replace(/\r\n?|\n/g, '<br>')} #`, ...notes].join('\n\n');
  const [heading] = parseDocument(text, span.file, faults, () => span);
  return { inlines: heading?.kind === 'heading' ? heading.content : [], faults };
}

/** A picture keeps its size and the place that its path starts from. */
function withPictures(inlines: readonly Inline[], source: readonly Inline[]): Inline[] {
  return inlines.map((inline) => {
    if ('children' in inline) return { ...inline, children: withPictures(inline.children, source) };
    if (inline.kind !== 'image') return inline;
    const own = source.find((each) => each.kind === 'image' && encoded(each.path) === inline.path);
    return own?.kind === 'image' ? { ...own, description: inline.description } : inline;
  });
}

/** What references call a heading, whatever it prints. */
export function sourceWords(inlines: readonly Inline[], { scope }: Context): string {
  return flattened(inlines)
    .map((inline) => (inline.kind === 'live' ? (liveText(inline, scope, new Problems()) ?? '') : plainText([inline])))
    .join('');
}
