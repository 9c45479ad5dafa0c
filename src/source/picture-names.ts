/** How the name of a picture that can be printed ends. */
const PICTURE_EXTENSIONS = ['png', 'jpg', 'jpeg', 'jfif', 'webp', 'gif', 'tif', 'tiff', 'avif', 'svg'];
/** Pictures that must be exported first. Whoever names one is told how. */
const UNPRINTABLE_EXTENSIONS = ['heic', 'heif', 'psd', 'psb', 'bmp', 'procreate', 'xcf', 'kra', 'jxl'];

export const PICTURE_FORMATS = 'PNG, JPEG, WebP, GIF, TIFF, AVIF or SVG';

/** Matches the extension of a picture's file, whether or not it can be printed. */
export const PICTURE_FILE = new RegExp(`\\.(?:${[...PICTURE_EXTENSIONS, ...UNPRINTABLE_EXTENSIONS].join('|')})$`, 'i');
export const PRINTABLE_FILE = new RegExp(`\\.(?:${PICTURE_EXTENSIONS.join('|')})$`, 'i');
