import type { Span } from '../diagnostics/diagnostic.ts';
import type { Problems } from '../diagnostics/problems.ts';
import { didYouMean } from '../diagnostics/suggest.ts';
import type { Drawing } from '../drawing/drawing.ts';
import { readSvg } from '../drawing/svg/read.ts';
import { fontsWith } from '../fonts/families.ts';
import { ownSlots } from '../fonts/own-fonts.ts';
import type { Game } from '../game/game.ts';
import type { Assets } from './assets.ts';
import { Bitmaps } from './bitmaps/bitmaps.ts';
import { bundledIconSvg, ICON_SET_CREDIT, ICON_SET_PREFIX, suggestBundledIcons } from './icon-set.ts';
import { Pictures } from './pictures.ts';

/** Each search for the icon that was meant reads thousands of names. */
const MOST_SEARCHES = 40;

/** Checks the game's fonts and declared icons now; the rest is read when it is asked for. */
export async function loadAssets(game: Game, problems: Problems, { cache = true } = {}): Promise<Assets> {
  const fonts = fontsWith(await ownSlots(game, problems));
  const bitmaps = new Bitmaps({ cache });
  const pictures = new Pictures(game.files, fonts, bitmaps);
  // A failure is remembered too, so that one bad file is reported once however many rows use it.
  const drawings = new Map<string, Drawing | undefined>();
  let usesIconSet = false;
  let misses = 0;

  function once(key: string, read: () => Drawing | undefined): Drawing | undefined {
    if (!drawings.has(key)) drawings.set(key, read());
    return drawings.get(key);
  }

  function picture(file: string, at: Span, problems: Problems): Drawing | undefined {
    return once(`picture ${file}`, () => pictures.read(file, at, problems));
  }

  function bundledIcon(id: string, at: Span, problems: Problems): Drawing | undefined {
    if (drawings.has(id)) return drawings.get(id);
    const name = id.slice(ICON_SET_PREFIX.length);
    const svg = bundledIconSvg(name);
    if (svg === undefined) {
      return problems.error('icon-unknown', at, `the bundled set has no icon \`${name}\``, {
        hint: ++misses <= MOST_SEARCHES ? suggestBundledIcons(name) : undefined,
      });
    }
    usesIconSet = true;
    return once(id, () => readSvg(svg, { locate: () => at }, problems));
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
    return once(`icon ${name}`, () => {
      if (declared.value.startsWith(ICON_SET_PREFIX)) return bundledIcon(declared.value, declared.span, problems);
      const file = game.files.resolve(declared.value, declared.span, problems);
      return file === undefined ? undefined : picture(file, declared.span, problems);
    });
  }

  for (const [name, { span }] of game.icons) icon(name, span, problems);

  return {
    fonts,
    icon,
    picture,
    bitmaps,
    credits: () => [...(usesIconSet ? [ICON_SET_CREDIT] : []), ...fonts.credits()],
  };
}
