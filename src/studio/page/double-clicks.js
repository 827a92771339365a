// The first click of two may close a dialog, or open a screen. The second is then for something that
// has gone, and must not paint on what has taken its place, or press it.

const MILLISECONDS = 500;
/** How far apart the two may be, in pixels. */
const [MOUSE_SLACK, FINGER_SLACK] = [6, 24];

export function dropStrayClicks() {
  /** @type {{control: Element, release: PointerEvent} | undefined} */
  let last;
  let isStray = false;

  const controlOf = (/** @type {Event} */ { target }) => (target instanceof Element ? target.closest("button, a, .theatre") : null);
  const drop = (/** @type {Event} */ event) => {
    event.stopImmediatePropagation();
    // To prevent a `pointerdown` would hide the `mousedown`, which alone knows how many clicks there were.
    if (event.type !== "pointerdown") event.preventDefault();
  };

  /** @param {PointerEvent} event */
  const press = (event) => {
    const { control, release = event } = last ?? {};
    const slack = event.pointerType === "mouse" ? MOUSE_SLACK : FINGER_SLACK;
    const isNear = Math.hypot(event.clientX - release.clientX, event.clientY - release.clientY) <= slack;
    isStray = Boolean(control) && control !== controlOf(event) && isNear && event.timeStamp - release.timeStamp <= MILLISECONDS;
    if (isStray) drop(event);
  };

  /** @param {PointerEvent} event */
  const release = (event) => {
    const control = isStray ? last?.control : controlOf(event);
    last = control ? { control, release: event } : undefined;
  };

  addEventListener("pointerdown", press, true);
  addEventListener("pointerup", release, true);
  for (const name of /** @type {const} */ (["mousedown", "click", "dblclick"])) {
    addEventListener(name, (event) => isStray && event.detail > 1 && drop(event), true);
  }
}
