export const ASSET_CODES = {
  'font-unreadable': 'A font file is damaged, or is not TTF, OTF or WOFF.',
  'font-variable': 'A variable font is used at its default weight only. Supply a static file for each weight.',
  'font-style-repeated': 'Two files of one font family have the same weight and slant, so one could never be used.',
  'icon-unknown': 'An icon is neither declared under `icons:` nor in the bundled set.',
  'image-font-replaced': 'Text in an SVG picture asks for a font that the game does not have.',
  'image-unreadable': 'An image is damaged, cut short, or is not PNG, JPEG or SVG.',
} as const;
