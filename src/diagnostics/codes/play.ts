export const PLAY_CODES = {
  'play-missing': 'The game has no `play:`, so it has no rules that run.',
  'play-step': 'A step is not written in any of the forms that the language has.',
  'play-name': 'A step or a declaration names no zone, counter, action, event or component of the kind that it needs.',
  'play-misplaced': 'A step stands where it cannot run, such as `pay` outside a `cost`.',
  'play-unused': 'Nothing ever runs this routine, action, reaction or effect.',
  'play-visible': 'A zone is shuffled, but everyone can see it, so bots know its order.',
  'play-expectation': 'The games that were played do not meet an entry of `expect`.',
  'play-move-illegal': 'A move of a worked example is not legal at that point.',
} as const;
