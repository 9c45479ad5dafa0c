export const ASSET_CODES = {
  'font-unreadable': 'A font file is damaged, has no outlines, or is not TTF, OTF, WOFF, WOFF2 or a collection.',
  'font-collection': 'A font file holds several families, and none has the name that the game gives it.',
  'font-colourless': 'A colour font keeps its colours as SVG or pixels, so only its plain outlines print.',
  'font-style-repeated': 'Two files of one font family have the same weight and slant, so one could never be used.',
  'glyph-blank': 'A font draws nothing for a character, as trial fonts do for digits and accents.',
  'icon-unknown': 'An icon is neither declared under `icons:` nor in the bundled set.',
  'image-font-replaced': 'Text in an SVG picture asks for a font that the game does not have.',
  'image-unreadable':
    'An image is damaged, cut short, or of a format that must be exported first, such as HEIC or PSD.',
} as const;
