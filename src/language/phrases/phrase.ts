export const CATALOGUE_LANGUAGES = ['en', 'de', 'fr', 'es', 'it', 'pt', 'pl', 'ru', 'ja', 'zh'] as const;

/**
 * One thing that cutsheet itself prints. All but the English is model-translated; `pt` is Brazilian and `zh` simplified.
 * `{name}` stands for a value. `{n|sheet|sheets}` picks by the number `n`: one form for each of the language's plural
 * categories, in the order zero, one, two, few, many, other, of which the last serves for any that are left.
 */
export type Phrase = Readonly<Record<(typeof CATALOGUE_LANGUAGES)[number], string>>;
