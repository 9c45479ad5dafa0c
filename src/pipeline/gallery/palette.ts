// A colour and a sign for each kind of card, as rules of CSS that the designer can then change.

/** Kinds whose names suggest a colour. */
const HUES: readonly (readonly [words: RegExp, color: string, sign?: string])[] = [
  [/^(?:♥|h|hearts?|herz|c(?:œ|oe)urs?|corazones|cuori|copas|черви)$/u, '#c0262d', '♥'],
  [/^(?:♦|d|diamonds?|karo|carreaux?|diamantes|quadri|бубны)$/u, '#c0262d', '♦'],
  [/^(?:♠|s|spades?|pik|piques?|picas|picche|пики)$/u, '#23272f', '♠'],
  [/^(?:♣|c|clubs?|kreuz|trèfles?|tréboles|fiori|трефы)$/u, '#23272f', '♣'],
  [/\b(?:red|fire|flame|lava|attack|danger|blood|rot|feuer|rouge|feu|rojo|fuego)\b/u, '#b03a2b'],
  [/\b(?:blue|water|sea|ocean|ice|frost|blau|wasser|bleu|eau|azul|agua)\b/u, '#1f6699'],
  [/\b(?:green|forest|nature|plant|grass|poison|grün|wald|vert|verde)\b/u, '#3b7a3c'],
  [/\b(?:yellow|gold|sun|light|farm|plains|desert|treasure|gelb|jaune|amarillo)\b/u, '#b5841a'],
  [/\b(?:purple|violet|magic|spell|arcane|night|lila|zauber)\b/u, '#6747a0'],
  [/\b(?:black|grey|gray|dark|shadow|death|stone|metal|mountain|schwarz|noir|negro)\b/u, '#4a5260'],
  [/\b(?:orange|brown|earth|wood|braun|erde)\b/u, '#a85a1c'],
];
const COLORS = [
  ...['#1f6699', '#b03a2b', '#3b7a3c', '#6747a0', '#b5841a', '#17787a'],
  ...['#a23a72', '#4a5260', '#a85a1c', '#3f4aa8', '#6d7a22', '#7a4a3a'],
];
const SIGNS = ['★', '●', '▲', '■', '◆', '✚', '✿', '☾', '♠', '♥', '♣', '♦'];
/** With more values than this, a column does not sort the cards into kinds. */
const MOST_KINDS = 24;

interface KindLook {
  readonly kind: string;
  readonly color: string;
  readonly sign: string;
}

function hueOf(kind: string): (typeof HUES)[number] | undefined {
  return HUES.find(([words]) => words.test(kind.toLowerCase().replace('\uFE0F', '')));
}

export function areSuits(texts: readonly string[]): boolean {
  const kinds = [...new Set(texts.filter(Boolean))];
  const suits = kinds.filter((kind) => hueOf(kind)?.[2]);
  return suits.length >= 2 && suits.length >= kinds.length - 1;
}

export function looksOf(texts: readonly string[]): KindLook[] {
  const kinds = [...new Set(texts.filter(Boolean))];
  if (kinds.length > MOST_KINDS) return [];
  const isPack = areSuits(kinds);
  const hues = kinds.map((kind) => (isPack || !hueOf(kind)?.[2] ? hueOf(kind) : undefined));
  const own = hues.map((hue, index) => (hue && hues.indexOf(hue) === index ? hue : undefined));
  const spare = COLORS.filter((color) => !own.some((hue) => hue?.[1] === color));
  let next = 0;
  return kinds.map((kind, index) => ({
    kind,
    color: own[index]?.[1] ?? spare[next++ % spare.length] ?? '',
    sign: own[index]?.[2] ?? SIGNS[index % SIGNS.length] ?? '',
  }));
}

/** In quotes, with nothing left that CSS, HTML or Handlebars could take for its own. */
export function cssString(text: string): string {
  return `"${text.replace(/["\\<>{}\p{Cc}]/gu, (letter) => `\\${letter.charCodeAt(0).toString(16).padStart(6, '0')} `)}"`;
}
