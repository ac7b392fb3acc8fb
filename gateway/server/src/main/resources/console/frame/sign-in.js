// The form that takes a token.
import { h } from '../ui/dom.js';
import { tag } from '../ui/marks.js';
import { field, form } from '../ui/sheet.js';
import { panel, quiet } from '../ui/widgets.js';

/** @param {(token: string) => Promise<void>} enter @param {string} trouble why the last token failed, if one did */
export function signIn(enter, trouble) {
  const token = h('input', {
    type: 'password',
    autocomplete: 'off',
    maxlength: 512,
    required: true,
  });
  return panel(
    'sign-in',
    'Sign in',
    null,
    trouble && h('p', { role: 'alert' }, tag('warn', trouble)),
    quiet(
      'Open the address that ',
      h('code', {}, 'labgate serve'),
      ' printed, or paste a token. It is kept until this tab closes.',
    ),
    form('Sign in', () => enter(token.value.trim()), field('Token', token)),
    quiet(
      'With no token, stop the bench with ',
      h('code', {}, 'labgate stop'),
      ' or the hardware cut-out.',
    ),
  );
}
