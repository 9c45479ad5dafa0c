/** Dates, times and truth values as spreadsheets spell them, in the languages that they are commonly set to. */

/** How each month's name starts, without accents. The longest start that fits wins. */
const MONTHS = [
  'jan ene gen sty led tammi oca янв січ',
  'feb fev lut uno helmi sub фев лют',
  'mar mrz mrt maa bre maalis мар бер',
  'apr avr abr kwi dub huhti nis апр кві',
  'may mai mei mag maj kve touko маи мая тра',
  'jun juin giu cze cvn kesa haz июн чер',
  'jul juil lug lip cvc heina tem июл лип',
  'aug aou ago sie srp elo agu авг сер',
  'sep set wrz zar syys szept eyl сен вер',
  'oct okt ott out paz rij loka eki окт жов',
  'nov lis marras kas ноя лис',
  'dec dez dic des gru pro joulu ara дек гру',
]
  .flatMap((starts, index) => starts.split(' ').map((start) => ({ start, month: index + 1 })))
  .sort((a, b) => b.start.length - a.start.length);

const MIDNIGHT = /[ T]+(?:0?0:00(?::00)?|12:00(?::00)? ?AM)$/i;
const THREE_NUMBERS = /^(\d{1,4})([-/.]) ?(\d\d?)\2 ?(\d{1,4})\.?$/;
const DAY_FIRST = /^(\d\d?)(?:[-/ ]|\. ?)(\p{L}{3,10})\.?(?:[-/. ]+(\d{2,4}))?$/u;
const MONTH_FIRST = /^(\p{L}{3,10})\.?[-/. ](\d\d?|\d{4})(?:(?:, |[-/. ])(\d{2,4}))?$/u;
const EAST_ASIAN = /^(?:(\d{2,4})[年년] ?)?(\d\d?)[月월] ?(?:(\d\d?)[日일])?$/;
const TIME = /^(\d{1,4})[:.](\d\d)(?:[:.](\d\d))?(?:\s?([AP])\.? ?M\.?)?$/i;

const TRUE = /^(?:true|wahr|vrai|verdadero|verdadeiro|vero|waar|sant|sann|sand|tosi|prawda|pravda|igaz|doğru|истина)$/i;
const FALSE = /^(?:false|falsch|faux|falso|onwaar|falskt?|usann|epätosi|fałsz|nepravda|hamis|yanliş|yanlış|ложь)$/i;

export function booleanOf(text: string): boolean | undefined {
  return TRUE.test(text) || (FALSE.test(text) ? false : undefined);
}

/** The numbers that a date is made of, in no set order, since `2/6` is read both ways. A month's name is its number. */
export function dateNumbers(text: string): number[] | undefined {
  const day = text.replace(MIDNIGHT, '');
  const parts = (THREE_NUMBERS.exec(day) ?? DAY_FIRST.exec(day) ?? MONTH_FIRST.exec(day) ?? EAST_ASIAN.exec(day))
    ?.slice(1)
    .filter((part) => part && !/^[-/.]$/.test(part));
  const numbers = parts?.map((part) => (/^\d/.test(part) ? Number(part) : monthOf(part)));
  return numbers?.every((number) => number !== undefined) ? numbers : undefined;
}

/** Hours, minutes and seconds. */
export function timeNumbers(text: string): number[] | undefined {
  const [, hours, minutes, seconds = 0, half] = TIME.exec(text) ?? [];
  if (hours === undefined) return undefined;
  const ofDay = half ? (Number(hours) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hours);
  return [ofDay, Number(minutes), Number(seconds)];
}

function monthOf(word: string): number | undefined {
  const bare = word.toLowerCase().normalize('NFD').replace(/\p{M}/gu, '');
  return MONTHS.find(({ start }) => bare.startsWith(start))?.month;
}
