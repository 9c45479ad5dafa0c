import { bundledSlots, SYMBOL_FAMILY, TEXT_FAMILY } from './bundled-fonts.ts';
import { type FontSlot, styleKey } from './font-face.ts';
import type { FontFace, FontStyle, Fonts } from './fonts.ts';

/** A character with the accents, joiners and selectors that must stay in its font. */
const CLUSTER = /[^\p{M}][\p{M}\u200c]*|\p{M}+/gsu;
/** No font needs a glyph for these. The shaper makes spaces of other widths from the usual one. */
const INVISIBLE = /[\p{Default_Ignorable_Code_Point}\u2000-\u200a\u202f\u205f]/gu;

export function bundledFonts(): Fonts {
  return fontsWith([]);
}

/** The bundled families and a game's own. An own family hides a bundled one of the same name. */
export function fontsWith(own: readonly FontSlot[]): Fonts {
  const ownNames = new Set(own.map((slot) => slot.family.toLowerCase()));
  const slots = [...own, ...bundledSlots().filter((slot) => !ownNames.has(slot.family.toLowerCase()))];
  const families = [...new Set(slots.map((slot) => slot.family))];
  const chains = new Map<string, FontSlot[]>();
  const picked = new WeakMap<FontStyle, FontFace>();
  const byId = new Map<string, FontFace>();

  function familyNamed(name: string): string | undefined {
    const wanted = name.trim().toLowerCase();
    return families.find((family) => family.toLowerCase() === wanted);
  }

  function chainFor({ family, weight = 400, italic = false }: FontStyle): FontSlot[] {
    const key = styleKey({ family, weight, italic });
    let chain = chains.get(key);
    if (!chain) {
      const names = new Set([family, TEXT_FAMILY, SYMBOL_FAMILY, ...ownNames].map(familyNamed));
      chain = [...names].flatMap((name) =>
        slots
          .filter((slot) => slot.family === name)
          .sort((a, b) => styleDistance(a, weight, italic) - styleDistance(b, weight, italic))
          .slice(0, 1),
      );
      chains.set(key, chain);
    }
    return chain;
  }

  return {
    families,
    get key() {
      return own.map((slot) => slot.load().id).join();
    },
    familyNamed,
    pick(style) {
      const face = picked.get(style) ?? required(chainFor(style)[0], style.family).load();
      picked.set(style, face);
      return face;
    },
    *withFallbacks(style) {
      for (const slot of chainFor(style)) yield slot.load();
    },
    runs: (text, style) => splitByCoverage(text, chainFor(style)),
    byId(id) {
      const face =
        byId.get(id) ??
        required(
          slots.find((slot) => id.startsWith(styleKey(slot))),
          id,
        ).load();
      byId.set(id, face);
      return face;
    },
  };
}

function required(slot: FontSlot | undefined, wanted: string): FontSlot {
  if (!slot) throw new Error(`no font for ${wanted}`);
  return slot;
}

/** CSS's order: the right slant; then from 400 up to 500; then lighter for light text, bolder for bold. */
function styleDistance(slot: FontSlot, weight: number, italic: boolean): number {
  const step = slot.weight - weight;
  const isNormalStep = weight >= 400 && step >= 0 && slot.weight <= 500;
  const isPreferredSide = weight > 500 ? step >= 0 : step <= 0;
  const rank = isNormalStep ? 0 : isPreferredSide ? 1 : 2;
  return (slot.italic === italic ? 0 : 10_000) + rank * 1_000 + Math.abs(step);
}

function splitByCoverage(text: string, chain: readonly FontSlot[]): ReturnType<Fonts['runs']> {
  const first = chain[0]?.load();
  if (first?.has(text)) return [{ text, face: first }];
  const runs: { text: string; face?: FontFace }[] = [];
  for (const cluster of text.match(CLUSTER) ?? []) {
    const visible = cluster.replace(INVISIBLE, '');
    const last = runs.at(-1);
    const face = visible === '' ? (last?.face ?? first) : chain.find((slot) => slot.load().has(visible))?.load();
    if (last && last.face === face) last.text += cluster;
    else runs.push({ text: cluster, face });
  }
  return runs;
}
