import { BUNDLED_TEMPLATES } from '../template/find.ts';
import type { Slot } from '../template/output.ts';
import type { Host } from '../template/scope.ts';

const ICON_NAMES = /(?<=\{)[\w:-]{1,60}(?=\})/g;
const OTHER_MARKUP = /\*\*\w|\[\[\w|`=|\]\{(?:\.\p{L}|colou?r=)|\p{sc=Han}[|｜]\p{sc=Hiragana}/u;
const PICTURE_PATH = /\.(png|jpe?g|svg)$/i;

/** Points out a plain tag that was likely meant to be `rich` or `image`. It is allowed, so it does not fail `--strict`. */
export function noteUnrendered(text: string, { origin, span }: Slot, { game, problems }: Host): void {
  if (!origin || span.file.startsWith(BUNDLED_TEMPLATES)) return;
  const isPicture = PICTURE_PATH.test(text) && game.files.has(text);
  const hasMarkup = OTHER_MARKUP.test(text) || text.match(ICON_NAMES)?.some((name) => game.icons.has(name));
  if (!isPicture && !hasMarkup) return;
  problems.note('template-plain', span, `this tag prints ${isPicture ? 'a picture’s path' : 'markup'} as typed`, {
    notes: [`first seen on \`${origin.row.name}\``],
    hint: `write \`{{${isPicture ? 'image' : 'rich'} ${origin.path.at(-1)}}}\``,
  });
}
