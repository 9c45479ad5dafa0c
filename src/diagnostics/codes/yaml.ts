export const YAML_CODES = {
  'yaml-syntax': 'The file is not valid YAML or JSON, or has a [tag](yaml.md#tags) that is not read.',
  'yaml-quotes-needed': 'A value starts with, or holds, a character that YAML reads specially.',
  'yaml-tab': 'A line is indented with tabs.',
  'yaml-key-repeated': 'The same key is given twice in one place.',
  'yaml-alias-unknown': 'An alias or merge key does not lead to a usable anchor.',
  'yaml-tail-lost': 'A `#` makes a comment of what looks like part of a value.',
} as const;
