// Which face a style gets, and which face each character gets.

import { bundledSlots, EMOJI_SLOT, googlePackageOf, SYMBOL_FAMILY, TEXT_FAMILY } from './bundled-fonts.ts';
import { type FontIdentity, type FontSlot, styleKey, weightIn } from './font-face.ts';
import type { FontFace, FontStyle, Fonts } from './fonts.ts';
import { optionalFamilyFor, optionalSlots } from './optional-fonts.ts';

/** A flag, a joined emoji, or a character, with the accents, joiners and selectors that must stay in its font. */
const CLUSTER =
  /\p{RI}{2}\p{M}*|\p{ExtPict}(?:[\p{M}\p{EMod}\u{e0020}-\u{e007f}]|\u200d\p{ExtPict})*|\P{M}[\p{M}\u200c]*|\p{M}+/gsu;
/** No font needs a glyph for these. The shaper makes spaces of other widths from the usual one. */
const INVISIBLE = /[\p{Default_Ignorable_Code_Point}\u2000-\u200a\u202f\u205f]/gu;
/** A picture by default, or made one by a selector, a keycap or a joiner. */
const EMOJI = /\p{Emoji_Presentation}(?!\ufe0e)|\p{Emoji}[\ufe0f\u20e3]|\u200d\p{ExtPict}/u;
/** A font with these is an emoji font, and no text font that happens to have a few. */
const EMOJI_SAMPLE = '😀💡';
const OTHER_SLANT = 10_000;

/** The slots to try for one style. */
interface Chain {
  readonly weight: number;
  /** Stored manifests depend on this order, so anything new must come last. */
  readonly slots: readonly FontSlot[];
  /** How many at the start are of the game's own chosen family. */
  readonly chosen: number;
}

export function bundledFonts(): Fonts {
  return fontsWith([]);
}

/** The bundled families and a game's own, then any that is installed for its language. An own family hides a bundled one of the same name. */
export function fontsWith(given: readonly FontSlot[], language?: string): Fonts {
  const optional = optionalFamilyFor(language);
  const isHidden = given.some(({ family }) => family.toLowerCase() === optional?.toLowerCase());
  const installed = optional && !isHidden ? optionalSlots(optional) : [];
  const own = [...given, ...installed];
  const ownNames = new Set(own.map((slot) => slot.family.toLowerCase()));
  const slots = [...own, ...bundledSlots().filter((slot) => !ownNames.has(slot.family.toLowerCase()))];
  const families = [...new Set(slots.map((slot) => slot.family))];
  const chains = new Map<string, Chain>();
  const chainsByStyle = new WeakMap<FontStyle, Chain>();
  const byId = new Map<string, FontFace>();
  let ownEmoji: FontSlot[] | undefined;
  let key: string | undefined;
  let usesEmoji = false;

  function familyNamed(name: string): string | undefined {
    const wanted = name.trim().toLowerCase();
    return families.find((family) => family.toLowerCase() === wanted);
  }

  /** The nearest style of each family, then their other styles, which lack different characters. */
  function newChain({ family, weight, italic }: FontIdentity): Chain {
    const distanceOf = (slot: FontSlot): number => styleDistance(slot, weight, italic);
    const names = new Set([family, TEXT_FAMILY, SYMBOL_FAMILY, ...ownNames].map(familyNamed));
    const members = [...names].map((name) => slots.filter((slot) => slot.family === name));
    const nearest = members.map((all) => {
      const least = Math.min(...all.map(distanceOf));
      return all.filter((slot) => distanceOf(slot) === least);
    });
    // A slant can be imitated, and a lighter weight cannot.
    const others = members.flat().sort((a, b) => (distanceOf(a) % OTHER_SLANT) - (distanceOf(b) % OTHER_SLANT));
    const chosen = ownNames.has(family.trim().toLowerCase()) ? (nearest[0]?.length ?? 0) : 0;
    return { weight, slots: [...new Set([...nearest.flat(), ...others, EMOJI_SLOT])], chosen };
  }

  function chainFor(style: FontStyle): Chain {
    let chain = chainsByStyle.get(style);
    if (!chain) {
      const identity = { family: style.family, weight: style.weight ?? 400, italic: style.italic ?? false };
      chain = chains.get(styleKey(identity)) ?? newChain(identity);
      chains.set(styleKey(identity), chain);
      chainsByStyle.set(style, chain);
    }
    return chain;
  }

  function pick(style: FontStyle): FontFace {
    const { slots, weight } = chainFor(style);
    return (slots[0] ?? EMOJI_SLOT).load(weight);
  }

  function emojiSlot(cluster: string, visible: string, { slots, chosen, weight }: Chain): FontSlot | undefined {
    ownEmoji ??= own.filter((slot) => slot.load().has(EMOJI_SAMPLE));
    const having = [...slots.slice(0, chosen), ...slots.filter((slot) => ownEmoji?.includes(slot)), EMOJI_SLOT].filter(
      (slot) => slot.load(weight).has(visible),
    );
    const isJoined = (face: FontFace): boolean => face.shape(cluster).filter(({ advance }) => advance > 0).length === 1;
    return having.find((slot) => having.length === 1 || isJoined(slot.load(weight))) ?? having.at(-1);
  }

  function faceFor(cluster: string, visible: string, chain: Chain): FontFace | undefined {
    const { slots, weight } = chain;
    // The shaper joins a letter and its accent where the font has only the two together.
    const composed = visible.normalize('NFC');
    const slot =
      (EMOJI.test(cluster) ? emojiSlot(cluster, visible, chain) : undefined) ??
      slots.find((each) => each.load(weight).has(visible) || each.load(weight).has(composed));
    usesEmoji ||= slot === EMOJI_SLOT;
    return slot?.load(weight);
  }

  function runs(text: string, style: FontStyle): ReturnType<Fonts['runs']> {
    const first = pick(style);
    if (first.has(text) && !hasEmoji(text)) return [{ text, face: first }];
    const found: { text: string; face?: FontFace }[] = [];
    for (const cluster of text.match(CLUSTER) ?? []) {
      const visible = cluster.replace(INVISIBLE, '');
      const last = found.at(-1);
      const beside = last?.face?.has(' ') ? last.face : first;
      const face = visible === '' ? beside : faceFor(cluster, visible, chainFor(style));
      if (last && last.face === face) last.text += cluster;
      else found.push({ text: cluster, face });
    }
    return found;
  }

  function findById(id: string): FontFace {
    const weight = Number(/\/(\d+)i?\/\w+$/.exec(id)?.[1]);
    for (const slot of [...slots, EMOJI_SLOT]) {
      const isNamed = (each: number): boolean => id.startsWith(styleKey({ ...slot, weight: each }));
      if (isNamed(slot.weight) && slot.load().id === id) return slot.load();
      if (isNamed(weightIn(slot, weight)) && slot.load(weight).id === id) return slot.load(weight);
    }
    throw new Error(`no font for ${id}`);
  }

  return {
    families,
    toInstall: optional && !isHidden && installed.length === 0 ? googlePackageOf(optional) : undefined,
    get key() {
      key ??= own.map((slot) => styleKey(slot) + slot.hash()).join();
      return key;
    },
    familyNamed,
    pick,
    *withFallbacks(style) {
      const { slots, weight } = chainFor(style);
      for (const slot of slots) yield slot.load(weight);
    },
    runs,
    byId(id) {
      const face = byId.get(id) ?? findById(id);
      byId.set(id, face);
      return face;
    },
    usesEmoji: () => usesEmoji,
  };
}

/** The runs that stored manifests hash: each character is in the first face that has it, emoji or not. */
export function hashedRuns(text: string, style: FontStyle, fonts: Fonts): { text: string; face: FontFace }[] {
  const runs: { text: string; face: FontFace }[] = [];
  const faceWith = (characters: string): FontFace => {
    for (const face of fonts.withFallbacks(style)) if (face.has(characters)) return face;
    return fonts.pick(style);
  };
  for (const cluster of text.match(/[^\p{M}][\p{M}\u200c]*|\p{M}+/gsu) ?? []) {
    const visible = cluster.replace(/\p{DI}/gu, '');
    const [face, last] = [faceWith(visible), runs.at(-1)];
    const kept = face.has(cluster) ? cluster : visible;
    if (last?.face === face) last.text += kept;
    else if (kept !== '') runs.push({ text: kept, face });
  }
  return runs;
}

/** Whether any of a text asks to be drawn as an emoji. */
export function hasEmoji(text: string): boolean {
  return EMOJI.test(text);
}

/** CSS's order: the right slant; then from 400 up to 500; then lighter for light text, bolder for bold. */
function styleDistance(slot: FontSlot, weight: number, italic: boolean): number {
  const near = weightIn(slot, weight);
  const step = near - weight;
  const isNormalStep = weight >= 400 && step >= 0 && near <= 500;
  const isPreferredSide = weight > 500 ? step >= 0 : step <= 0;
  const rank = isNormalStep ? 0 : isPreferredSide ? 1 : 2;
  // Of two files that give the same style, the one that was drawn for it wins.
  const variation = (near === slot.weight ? 0 : 0.5) + (slot.isSlantVaried ? 0.25 : 0);
  return (slot.italic === italic ? 0 : OTHER_SLANT) + rank * 1_000 + Math.abs(step) + variation;
}
