const PRINTABLE_ASCII = /^[ -~]*$/;
/** Unicode's word boundaries, as they fall in printable ASCII. */
const ASCII_WORD = /\w+(?:(?:(?<=[a-z])[.'](?=[a-z])|(?<=\d)[.,;'](?=\d))\w+)*| +|./gi;

/** What `Intl.Segmenter` would give, where that is plain without it. */
export function quickSegments(text: string, granularity: string | undefined): string[] | undefined {
  if (!PRINTABLE_ASCII.test(text) || granularity === 'sentence') return undefined;
  if (granularity !== 'word') return text.split('');
  // Versions of ICU differ over these two.
  return /[:@]./.test(text.trimEnd()) ? undefined : (text.match(ASCII_WORD) ?? []);
}

/** satori segments every word it measures, and ICU is slow to start on each. This patches a global: workers only. */
export function speedUpSegmenter(): void {
  class QuickSegmenter extends Intl.Segmenter {
    readonly #granularity = this.resolvedOptions().granularity;

    override segment(text: string): Intl.Segments {
      const quick = quickSegments(text, this.#granularity)?.map((segment) => ({ segment }));
      return (quick as Intl.Segments | undefined) ?? super.segment(text);
    }
  }
  Object.assign(Intl, { Segmenter: QuickSegmenter });
}
