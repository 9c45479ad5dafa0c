const waiting: (() => unknown)[] = [];

/** For support code. Test files share a process, so its own `afterAll` would run only for the first file to import it. */
export function afterThisFile(cleanUp: () => unknown) {
  waiting.push(cleanUp);
}

export async function cleanUp() {
  for (const step of waiting.splice(0).reverse()) await step();
}
