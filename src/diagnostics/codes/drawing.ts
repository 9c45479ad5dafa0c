export const DRAWING_CODES = {
  'svg-invalid': 'An SVG picture is damaged, or holds a value that cannot be read.',
  'svg-unsupported': 'An SVG picture uses a feature that cannot be printed.',
  'svg-external': 'An SVG picture points at another file or an address, which is never opened.',
  'svg-ignored': 'Part of an SVG picture is left out: a script, or a reference to something that the picture lacks.',
  'image-unprintable': 'A PNG or JPEG is damaged, or of a kind that a PDF cannot hold.',
  'raster-failed': 'A face, shadow or filter could not be turned into pixels.',
  'export-empty': 'The game has no pieces of a kind that this export holds.',
  'export-resolution': 'A piece is too large to export at 300 dpi, so it has fewer.',
  'export-size': 'The print service is not known to sell pieces of this size.',
} as const;
