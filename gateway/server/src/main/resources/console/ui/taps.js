// One tap, one action: what every button and form shares.

/** The two halves of a glove's double tap are at most this far apart. */
const DOUBLE_TAP = { ms: 600, px: 32 };

/** Why a control may be off: its view says so, its request is out, or the page is not live. */
const REASONS = ['data-off', 'aria-busy', 'data-stale'];

/** Those that have their answer, each with the timer that turns it on again. @type {WeakMap<Element, number>} */
const resting = new WeakMap();

/** @param {Element} control */
export function isOff(control) {
  return REASONS.some((reason) => control.hasAttribute(reason));
}

/** One that is off keeps its focus, which `disabled` would drop. @param {Element} control @param {string} reason @param {boolean} applies */
export function setOff(control, reason, applies) {
  if (applies) control.setAttribute(reason, 'true');
  else control.removeAttribute(reason);
  if (isOff(control)) control.setAttribute('aria-disabled', 'true');
  else control.removeAttribute('aria-disabled');
}

/**
 * Does a control's action. One that makes a request leaves the control off until its answer is in
 * and a double tap is over, even if the control has a new label by then.
 * @param {Element} control
 * @param {() => unknown} act
 */
export async function once(control, act) {
  const doubleTapEnds = performance.now() + DOUBLE_TAP.ms;
  const answer = act();
  if (!(answer instanceof Promise)) return;
  setOff(control, 'aria-busy', true);
  try {
    await answer;
  } finally {
    resting.set(control, setTimeout(rearm, doubleTapEnds - performance.now(), control));
  }
}

/** Ends the wait for a double tap at once, but never the wait for an answer. @param {Element} control */
export function rearm(control) {
  clearTimeout(resting.get(control));
  if (resting.delete(control)) setOff(control, 'aria-busy', false);
}

/** A tap may open a form, close one or take a banner away. Its second half must not hit what is there then. */
export function ignoreStrayTaps() {
  /** @type {{control: Element, event: MouseEvent} | undefined} */
  let last;
  const check = (/** @type {MouseEvent} */ event) => {
    const control = /** @type {Element} */ (event.target).closest('button, a');
    // A click with no pointer comes from a key or a screen reader.
    if (!control || event.detail === 0) return;
    if (
      last &&
      last.control !== control &&
      event.timeStamp - last.event.timeStamp < DOUBLE_TAP.ms &&
      Math.hypot(event.x - last.event.x, event.y - last.event.y) < DOUBLE_TAP.px
    ) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      last = { control, event };
    }
  };
  document.addEventListener('click', check, { capture: true });
}
