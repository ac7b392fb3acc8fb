// The gateway's sentences are also the command line's. This puts them in the page's words.

/** Options that the page has a field for. */
const FIELDS = new Map([
  ['--max-time', 'the time limit'],
  ['--ml', 'the volume'],
  ['--goal', 'the goal'],
  ['--target', 'a target'],
  ['--recipe', 'a recipe'],
  ['--agent', 'an agent'],
  ['--sample', 'the sample'],
  ['--tag', 'a tag'],
  ['--result', 'a result'],
  ['--set', 'the parameter'],
]);
const OPTION = /(?<=^|[\s'(])--[a-z][a-z-]*/g;
/** `FILE:LINE: KEY: `, which leads an error in a file. */
const PLACE = /(?<=^|: )[^:]*\.ya?ml(?::\d+)?: (?:[\w.[\]-]+: )?/g;
const FOLDERS = /(?<=^|[\s'"(:])(?:[A-Z]:|~|\.{1,2})?(?:[\\/][^\s\\/'"]+)+[\\/]/g;
/** Advice that only a terminal can follow. */
const FOR_A_TERMINAL = /(?:^|[\s'(])--[a-z]|'labgate (?:runs|resume|replay|serve)\b/;

/** @param {string} said */
export function ownWords(said) {
  const [first, ...rest] = said
    .replace(PLACE, '')
    .replace(FOLDERS, '')
    .split(/(?=[.;] |: give )/);
  const words = [first, ...rest.filter((clause) => !FOR_A_TERMINAL.test(clause))]
    .join('')
    .replace(OPTION, (option) => FIELDS.get(option) ?? option.slice(2))
    .replace(/^target: /, '');
  // A name or a key keeps its own spelling.
  const opening = /^[a-z]+[ ,:]/.test(words) ? words[0].toUpperCase() + words.slice(1) : words;
  return opening.replace(/^Ph\b/, 'pH').replace(/(?<![.?!])$/, '.');
}
