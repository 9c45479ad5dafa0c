export const COMMAND_CODES = {
  'limit-exceeded': 'An input is beyond one of the [limits](limits.md). The message names which.',
  'option-invalid': 'A command-line option has a value that cannot be used. The exit status is 2.',
  'option-conflict': 'Two options cannot be used together. The hint says what would work.',
} as const;
