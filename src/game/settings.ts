import type { Located, Span } from '../diagnostics/diagnostic.ts';
import { describeSpan } from '../diagnostics/diagnostic.ts';
import type { Problems } from '../diagnostics/problems.ts';
import { didYouMean } from '../diagnostics/suggest.ts';
import { OwnWords, PLACEHOLDER } from '../language/own-words.ts';
import { isPhraseKey, PHRASES, type PhraseKey } from '../language/phrases/index.ts';
import type { Files } from '../source/files.ts';
import type { SourceNode } from '../source/node.ts';
import { BACK_MODES, DPI_HINT, INK_MODES, parseDpi, parsePaper } from '../units/print-settings.ts';
import { PAPER_SIZES } from '../units/sizes.ts';
import type { Game, Range, Ruling } from './game.ts';
import { lengthAt } from './measures.ts';
import {
  asScalar,
  child,
  describeNode,
  entriesOf,
  isFaulty,
  located,
  locatedAt,
  mapsOf,
  numberAt,
  quoted,
  scalarAt,
  scalarsOf,
} from './nodes.ts';

const RANGE = /^(\d{1,6})(?: ?(?:-|–|\.\.|to) ?(\d{1,6}))?$/;
/** Stands for an icon whose declaration is reported as faulty, so that its uses are not. */
const PLACEHOLDER_ICON = 'game-icons:help';
const ICON_NAME = /^[\p{L}\p{N}_][\p{L}\p{M}\p{N}_-]*$/u;

/** `players` or `minutes`. */
export function readRange(root: SourceNode, key: string, problems: Problems): Range | undefined {
  const node = child(root, key);
  if (!node || isFaulty(node) || entriesOf(node).some(({ value }) => isFaulty(value))) return undefined;
  const [, first, last = first] = RANGE.exec(asScalar(node)?.text ?? '') ?? [];
  const [min, max] = [numberAt(node, 'min') ?? Number(first), numberAt(node, 'max') ?? Number(last)];
  if (min <= max) return { min, max };
  const fault =
    min > max ? `runs from ${min} down to ${max}` : `must be a number or a range, but it is ${describeNode(node)}`;
  const figures = /\d{1,6}(?:-\d{1,6})?/.exec(asScalar(node)?.text ?? '')?.[0];
  const hint =
    figures && Number.isNaN(min)
      ? `write the figures alone: \`${figures}\``
      : 'write it like `{ min: 2, max: 4 }` or `2-4`';
  return problems.error('value-invalid', node.span, `\`${key}\` ${fault}`, { hint });
}

export function readLanguage(root: SourceNode, problems: Problems): string | undefined {
  const typed = scalarAt(root, 'language');
  return typed && readLanguageTag(typed.text, typed.span, problems);
}

/** A BCP 47 tag in its usual spelling. With no span, it was typed on the command line. */
export function readLanguageTag(typed: string, span: Span | undefined, problems: Problems): string | undefined {
  const tag = languageTag(typed.trim().replaceAll('_', '-'));
  if (tag) return tag;
  const meant = codeOfLanguage(typed.trim().toLowerCase());
  return problems.error(
    span ? 'value-invalid' : 'option-invalid',
    span,
    `${quoted(typed)} is not the code of a language`,
    {
      hint: meant ? `write \`${meant}\`` : 'write a BCP 47 tag, such as `en`, `de`, `pt-BR` or `ja`',
    },
  );
}

/** The catalogue's phrases, under those of `words:`. */
export function readOwnWords(node: SourceNode | undefined, language: string | undefined, problems: Problems): OwnWords {
  const own = new Map<string, string>();
  for (const { key, keySpan, value } of entriesOf(node)) {
    const typed = asScalar(value);
    if (!isPhraseKey(key)) {
      problems.error('key-unknown', keySpan, `cutsheet prints no phrase called ${quoted(key)}`, {
        hint: didYouMean(key, Object.keys(PHRASES), '`cutsheet translate` lists them all, each as `cutsheet:KEY`'),
      });
    } else if (typed && checkPlaceholders(key, typed.text, typed.span, problems)) own.set(key, typed.text);
  }
  return new OwnWords(language, (key) => own.get(key));
}

/** A reworded phrase must print the values that the English does, and can print no others. */
export function checkPlaceholders(key: PhraseKey, text: string, span: Span, problems: Problems): boolean {
  const [usual, given] = [PHRASES[key].en, text].map((each) => [...each.matchAll(PLACEHOLDER)]);
  const lost = usual?.find(([typed, , forms]) => forms === '' && !text.includes(typed));
  const added = given?.find(([, name]) => !usual?.some(([, other]) => other === name));
  if (!lost && !added) return true;
  const message = added ? `this phrase has no value \`{${added[1]}}\`` : `this phrase has lost \`${lost?.[0]}\``;
  problems.error('value-invalid', span, message, { hint: `in English it is ${quoted(PHRASES[key].en)}` });
  return false;
}

function languageName(code: string, inLanguage = 'en'): string | undefined {
  return new Intl.DisplayNames([inLanguage, 'en'], { type: 'language', fallback: 'none' }).of(code);
}

/** Node knows every code of two letters, but only the commoner ones of three. */
function languageTag(text: string): string | undefined {
  try {
    const { language, baseName } = new Intl.Locale(text);
    return language?.length === 3 || (language?.length === 2 && languageName(language)) ? baseName : undefined;
  } catch {
    return undefined;
  }
}

/** From its name, in English or in itself, or from the code of its country, such as `jp`. */
function codeOfLanguage(typed: string): string | undefined {
  if (/^[a-z]{2}$/.test(typed)) {
    const { language, region } = new Intl.Locale(`und-${typed}`).maximize();
    return region?.toLowerCase() === typed && language !== 'en' ? language : undefined;
  }
  const letters = [...'abcdefghijklmnopqrstuvwxyz'];
  const code = letters
    .flatMap((first) => letters.map((second) => first + second))
    .find((each) => [languageName(each), languageName(each, each)].some((name) => name?.toLowerCase() === typed));
  return code && languageTag(code);
}

export function readPrint(node: SourceNode | undefined, problems: Problems): Game['print'] {
  const typed = scalarAt(node, 'paper');
  const paper = typed && parsePaper(typed.text);
  if (typed && !paper) {
    problems.error('size-invalid', typed.span, `${quoted(typed.text)} is not a paper that cutsheet can print on`, {
      hint: didYouMean(
        typed.text,
        PAPER_SIZES.keys(),
        'use `a4`, `letter`, `a3` or `legal`, or a size such as `200x280mm`',
      ),
    });
  }
  const typedDpi = scalarAt(node, 'dpi');
  const dpi = typedDpi && parseDpi(typedDpi.text);
  if (typedDpi && !dpi)
    problems.error('value-invalid', typedDpi.span, `\`dpi\` cannot be ${quoted(typedDpi.text)}`, { hint: DPI_HINT });
  const settings = {
    paper,
    dpi,
    backs: BACK_MODES.find((mode) => mode === scalarAt(node, 'backs')?.text),
    bleed: lengthAt(node, 'bleed', problems),
    ink: INK_MODES.find((mode) => mode === scalarAt(node, 'ink')?.text),
  };
  return Object.fromEntries(Object.entries(settings).filter(([, value]) => value !== undefined));
}

export function readFonts(node: SourceNode | undefined, files: Files, problems: Problems): Game['fonts'] {
  const fileOf = ({ value, span }: Located): Located[] => {
    const name = files.resolve(value, span, problems);
    return name === undefined ? [] : [{ value: name, span }];
  };
  return new Map(entriesOf(node).map(({ key, value }) => [key, scalarsOf(value).map(located).flatMap(fileOf)]));
}

export function readIcons(node: SourceNode | undefined, problems: Problems): Game['icons'] {
  const icons = new Map<string, Located>();
  for (const { key, keySpan, value } of entriesOf(node)) {
    const scalar = asScalar(value);
    icons.set(key, scalar ? located(scalar) : { value: PLACEHOLDER_ICON, span: keySpan });
    if (ICON_NAME.test(key)) continue;
    problems.error('name-invalid', keySpan, `${quoted(key)} cannot be an icon’s name`, {
      hint: 'use letters, digits and `_`',
    });
  }
  return icons;
}

export function readRulings(node: SourceNode | undefined, problems: Problems): Ruling[] {
  const rulings = new Map<string, Ruling>();
  for (const item of mapsOf(node)) {
    const id = locatedAt(item, 'id');
    if (!id) continue;
    const earlier = rulings.get(id.value);
    if (earlier) {
      problems.error('id-repeated', id.span, `the id ${quoted(id.value)} is used twice`, {
        notes: [`it is first used by the ruling at ${describeSpan(earlier.text.span)}`],
        hint: 'give each ruling its own id',
      });
      continue;
    }
    const text = locatedAt(item, 'text') ?? { value: '', span: item.span };
    rulings.set(id.value, { id: id.value, title: scalarAt(item, 'title')?.text ?? id.value, text });
  }
  return [...rulings.values()];
}
