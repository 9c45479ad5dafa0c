import { readFileSync } from 'node:fs';
import { nearest } from '../diagnostics/suggest.ts';
import { requirePackage } from '../source/package.ts';
import { Memo } from '../units/memo.ts';

export const ICON_SET_PREFIX = 'game-icons:';
export const ICON_SET_LICENCE = 'CC BY 3.0 (creativecommons.org/licenses/by/3.0)';

const MOST_SUGGESTED = 5;

const ICON_SIZE = 512;

const entries = new Memo<number>(100_000);
let json: Buffer | undefined;
let names: string[] | undefined;

function iconSet(): Buffer {
  json ??= readFileSync(requirePackage.resolve('@iconify-json/game-icons/icons.json'));
  return json;
}

/** Without the prefix. */
export function bundledIconNames(): string[] {
  names ??= Object.keys(JSON.parse(iconSet().toString()).icons);
  return names;
}

/** Cuts one entry out of the set's 6 MB of JSON, where parsing it all would slow every build. Its version is pinned. */
export function bundledIconSvg(name: string): string | undefined {
  const set = iconSet();
  const entry = entries.get(name, () => set.indexOf(`\t\t${JSON.stringify(name)}: {\n\t\t\t"body"`));
  if (entry < 0) return undefined;
  const { body } = JSON.parse(set.toString('utf8', set.indexOf('{', entry), set.indexOf('}', entry) + 1));
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${ICON_SIZE} ${ICON_SIZE}">${body}</svg>`;
}

/** People guess an icon by its subject as often as they misspell it, so names that hold the guess come first. */
export function suggestBundledIcons(typed: string): string {
  const names = bundledIconNames();
  const holding = names.filter((name) => name.includes(typed.toLowerCase())).sort((a, b) => a.length - b.length);
  const meant = [...new Set([...holding, nearest(typed, names) ?? []].flat())].slice(0, MOST_SUGGESTED);
  if (meant.length === 0) return 'find its name at game-icons.net, or with the icon picker of `cutsheet studio`';
  return `did you mean ${meant.map((name) => `\`${ICON_SET_PREFIX}${name}\``).join(' or ')}?`;
}
