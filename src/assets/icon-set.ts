import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { nearest } from '../diagnostics/suggest.ts';

export const ICON_SET_PREFIX = 'game-icons:';
export const ICON_SET_CREDIT =
  'Icons by Lorc, Delapouite and the other artists of game-icons.net, recoloured and combined, under CC BY 3.0 (creativecommons.org/licenses/by/3.0).';

const MOST_SUGGESTED = 5;

interface IconifySet {
  readonly icons: Record<string, { readonly body: string }>;
  readonly width: number;
  readonly height: number;
}

let loaded: IconifySet | undefined;

/** The set is 6 MB of JSON, so it is read only by a game that uses it. */
function iconSet(): IconifySet {
  const path = createRequire(import.meta.url).resolve('@iconify-json/game-icons/icons.json');
  loaded ??= JSON.parse(readFileSync(path, 'utf8')) as IconifySet;
  return loaded;
}

/** Without the prefix. */
export function bundledIconNames(): string[] {
  return Object.keys(iconSet().icons);
}

export function bundledIconSvg(name: string): string | undefined {
  const { icons, width, height } = iconSet();
  if (!Object.hasOwn(icons, name)) return undefined;
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}">${icons[name]?.body}</svg>`;
}

/** People guess an icon by its subject as often as they misspell it, so names that hold the guess come first. */
export function suggestBundledIcons(typed: string): string {
  const names = bundledIconNames();
  const holding = names.filter((name) => name.includes(typed.toLowerCase())).sort((a, b) => a.length - b.length);
  const meant = [...new Set([...holding, nearest(typed, names) ?? []].flat())].slice(0, MOST_SUGGESTED);
  if (meant.length === 0) return 'find its name at game-icons.net, or with the icon picker of `cutsheet studio`';
  return `did you mean ${meant.map((name) => `\`${ICON_SET_PREFIX}${name}\``).join(' or ')}?`;
}
