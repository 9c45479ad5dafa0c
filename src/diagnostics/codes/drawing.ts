export const DRAWING_CODES = {
  'svg-invalid': 'An SVG picture is damaged, or holds a value that cannot be read.',
  'svg-unsupported': 'An SVG picture uses a feature that cannot be printed.',
  'svg-external': 'An SVG picture points at a web address, or at a shape or paint in another file.',
  'svg-ignored': 'Part of an SVG picture is passed over, such as a script or a value that browsers cannot read either.',
  'svg-text-off-path': 'Text on a curve is longer than its path, or starts too far along it, so letters would be lost.',
  'image-unprintable': 'No bitmap can be read, since the library that reads them is not installed for this computer.',
  'raster-failed': 'A face, shadow or filter could not be turned into pixels.',
  'export-empty': 'The game has no pieces of a kind that this export holds.',
  'export-omitted': 'The export leaves out something of the game, or gives it in another form.',
  'export-crowded': 'The pieces do not fit on the virtual table, or only when very small.',
  'export-resolution': 'A piece is too large to export at 300 dpi, so it has fewer.',
  'export-size':
    'The print service is not known to sell a piece of this size, shape or kind. The hint names the nearest.',
  'export-colour': 'A colour is beyond what a press’s inks can show, and will print duller.',
  'export-blank-back': 'A card has no back, and the print service prints both sides.',
} as const;
