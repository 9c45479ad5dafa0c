import type { Diagnostic, Span } from '../diagnostics/diagnostic.ts';
import type { Problems } from '../diagnostics/problems.ts';
import { didYouMean } from '../diagnostics/suggest.ts';
import type { Drawing } from '../drawing/drawing.ts';
import { readSvg } from '../drawing/svg/read.ts';
import { EMOJI_LICENCE } from '../fonts/bundled-fonts.ts';
import { fontsWith } from '../fonts/families.ts';
import { ownSlots } from '../fonts/own-fonts.ts';
import type { Game } from '../game/game.ts';
import { type Assets, MISSING_PICTURE } from './assets.ts';
import { Bitmaps } from './bitmaps/bitmaps.ts';
import { bundledIconSvg, ICON_SET_LICENCE, ICON_SET_PREFIX, suggestBundledIcons } from './icon-set.ts';
import { Pictures } from './pictures.ts';

/** Each search for the icon that was meant reads thousands of names. */
const MOST_SEARCHES = 40;

interface AssetOptions {
  readonly cache?: boolean;
  /** A crossed box stands for a picture or icon that has an error. */
  readonly draft?: boolean;
  /** Those of an earlier attempt, which know what is damaged. */
  readonly bitmaps?: Bitmaps;
}

/** Checks the game's fonts and declared icons now; the rest is read when it is asked for. */
export async function loadAssets(game: Game, problems: Problems, options: AssetOptions = {}): Promise<Assets> {
  const { cache = true, draft = false, bitmaps = new Bitmaps({ cache }) } = options;
  const fonts = fontsWith(await ownSlots(game, problems), game.language);
  const pictures = new Pictures(game.files, fonts, bitmaps);
  // A failure is remembered too, so that one bad file is reported once however many rows use it.
  const drawings = new Map<string, { readonly drawing?: Drawing; readonly errors: readonly Diagnostic[] }>();
  const pictureErrors = new Set<Diagnostic>();
  let usesIconSet = false;
  let misses = 0;

  function once(key: string, read: () => Drawing | undefined, problems: Problems): Drawing | undefined {
    const before = problems.errorCount;
    const known = drawings.get(key) ?? { drawing: read(), errors: problems.errorsSince(before) };
    drawings.set(key, known);
    // A draft marks every piece that uses it.
    if (draft) for (const error of known.errors) problems.add(error);
    return known.drawing;
  }

  function seek(search: () => Drawing | undefined, at: Span, problems: Problems): Drawing | undefined {
    const before = problems.errorCount;
    const drawing = search();
    for (const error of problems.errorsSince(before)) pictureErrors.add(error);
    return drawing ?? (draft ? picture(MISSING_PICTURE, at, problems) : undefined);
  }

  function picture(usual: string, at: Span, problems: Problems): Drawing | undefined {
    const file = game.pictures?.get(usual) ?? usual;
    const drawing = once(`picture ${file}`, () => pictures.read(file, at, problems), problems);
    // A framed picture may be cropped to any shape without a warning.
    return drawing && file === MISSING_PICTURE ? { ...drawing, framing: { focus: [0.5, 0.5], zoom: 1 } } : drawing;
  }

  function bundledIcon(id: string, at: Span, problems: Problems): Drawing | undefined {
    if (drawings.has(id)) return drawings.get(id)?.drawing;
    const name = id.slice(ICON_SET_PREFIX.length);
    const svg = bundledIconSvg(name);
    if (svg === undefined) {
      return problems.error('icon-unknown', at, `the bundled set has no icon \`${name}\``, {
        hint: ++misses <= MOST_SEARCHES ? suggestBundledIcons(name) : undefined,
      });
    }
    usesIconSet = true;
    return once(id, () => readSvg(svg, { locate: () => at }, problems), problems);
  }

  function icon(name: string, at: Span, problems: Problems): Drawing | undefined {
    if (name.startsWith(ICON_SET_PREFIX)) return bundledIcon(name, at, problems);
    const declared = game.icons.get(name);
    if (!declared) {
      const declare = `declare it under \`icons:\` in game.yaml, as \`${name}: ${ICON_SET_PREFIX}NAME\` or a file`;
      return problems.error('icon-unknown', at, `unknown icon \`${name}\``, {
        hint: didYouMean(name, game.icons.keys(), declare),
      });
    }
    const read = (): Drawing | undefined => {
      if (declared.value.startsWith(ICON_SET_PREFIX)) return bundledIcon(declared.value, declared.span, problems);
      const file = game.files.resolve(declared.value, declared.span, problems);
      return file === undefined ? undefined : picture(file, declared.span, problems);
    };
    return once(`icon ${name}`, read, problems);
  }

  for (const [name, { span }] of game.icons) seek(() => icon(name, span, problems), span, problems);

  return {
    fonts,
    icon: (name, at, found) => seek(() => icon(name, at, found), at, found),
    picture: (file, at, found) => seek(() => picture(file, at, found), at, found),
    seek,
    pictureErrors,
    bitmaps,
    credits: () => [
      ...(usesIconSet ? [game.words.say('icon_credit', { licence: ICON_SET_LICENCE })] : []),
      ...(fonts.usesEmoji() ? [game.words.say('emoji_credit', { licence: EMOJI_LICENCE })] : []),
    ],
  };
}
