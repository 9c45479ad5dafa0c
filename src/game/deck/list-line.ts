/** One way to read a line of a pasted list. */
export interface LineReading {
  readonly name: string;
  /** As typed, so that `-1` and `2.5` can be refused in their own words. */
  readonly copies?: string;
}

/** No card's name is this long, and the bound keeps every pattern below cheap. */
const LONGEST_LINE = 300;

const COMMENT = /(?:^|\s)(?:#|\/\/)/;
const BULLET = /^(?:(?:[•◦▪▫‣·●○■□♦◆☐☑✓>*+–—]|-(?!\d)|\[[ xX]?\])\s*)+/;
const NUMBERING = /^\(?\d{1,4}[.)](?!\d)\s*/;
const COUNT = String.raw`(?<copies>-?\d+(?:\.\d+)?)`;

/** Likeliest first. The last two are tried only against the names of cards, and never guessed at. */
const FORMS = [
  String.raw`^(?<name>.*[^\s])(?:\s[x*]|\s?[×✕])\s?${COUNT}$`,
  String.raw`^${COUNT}\s?(?:[x*]\s|[×✕]\s?)(?<name>.+)$`,
  String.raw`^[x×]\s?${COUNT}\s(?<name>.+)$`,
  String.raw`^(?<name>.*[^\s])\s?[([][x×]?\s?${COUNT}\s?[x×]?[)\]]$`,
  String.raw`^${COUNT}[,;:]?\s(?:copies of\s|copy of\s|-\s)?(?<name>.+)$`,
  String.raw`^(?<name>.*?[^\s])(?:\s?[:,;=]\s?|\s[-–—]\s|\s)${COUNT}(?:\s?[x×]|\scopies|\scopy)?$`,
  `^${COUNT}x(?<name>.+)$`,
  `^(?<name>.+)x${COUNT}$`,
].map((form) => new RegExp(form, 'i'));
const GUESSABLE_FORMS = 6;

/**
 * The ways to read a line, such as `- 1. Intern × 4`. A card may be called `3 Wishes` or `Room #2`, so only the game's
 * names can settle which is meant: try `readings` in order, and report `likeliest` if none fits. Nothing for a comment.
 */
export function readListLine(line: string): { readings: LineReading[]; likeliest: LineReading } | undefined {
  const whole = line.trim().slice(0, LONGEST_LINE).replace(/\s+/g, ' ');
  const commentAt = whole.search(COMMENT);
  const uncommented = commentAt < 0 ? whole : whole.slice(0, commentAt).trim();
  const bare = withoutMarks(uncommented);
  if (!/[\p{L}\p{N}\p{So}]/u.test(bare)) return undefined;
  const texts = [...new Set([whole, uncommented].flatMap((text) => [text.replace(BULLET, ''), withoutMarks(text)]))];
  const readings = texts.flatMap((name) => [{ name }, ...countedReadings(name, FORMS)]);
  return { readings, likeliest: countedReadings(bare, FORMS.slice(0, GUESSABLE_FORMS))[0] ?? { name: bare } };
}

function withoutMarks(text: string): string {
  return text.replace(BULLET, '').replace(NUMBERING, '').replace(BULLET, '');
}

function countedReadings(text: string, forms: readonly RegExp[]): LineReading[] {
  return forms.flatMap((form) => {
    const { name, copies } = form.exec(text)?.groups ?? {};
    return name === undefined ? [] : [{ name, copies }];
  });
}
