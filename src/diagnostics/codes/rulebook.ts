export const RULEBOOK_CODES = {
  'directive-unknown': 'A rulebook uses a directive that does not exist.',
  'directive-invalid':
    'A directive lacks something it needs, such as its label or body, or has one that it cannot use.',
  'directive-empty': 'A directive has nothing to show, often because its formula matches no row.',
  'directive-option-unknown': 'A directive has an option that it does not take.',
  'directive-option-invalid': 'A directive’s option has a value that cannot be used, or is given twice.',
  'book-markup-stray': 'Text such as `#Setup` or `{{goal}}` looks like markup, but is printed as typed.',
  'book-html': 'A rulebook holds HTML other than `<br>` or a comment, which is printed as typed.',
  'comment-unclosed': 'A comment or the front matter of a rulebook has no end.',
  'footnote-unmatched': 'A footnote is called but not written, written twice, or never called.',
  'book-link-unsafe': 'A link is not a web or mail address, so only its words are printed.',
  'book-page-invalid': 'A rulebook’s page leaves no room for text, or its `opener` is no template.',
  'summary-overflow': 'A `:::summary` does not fit on one page, even in the smallest type.',
} as const;
