// Dragging, tapping, pinching and the wheel, on a desk that scrolls.

/** Pixels that a pointer may slip and still make a click. */
const SLIP = 6;

/**
 * @typedef {object} Stroke A drag that draws.
 * @property {(event: PointerEvent) => void} move
 * @property {() => void} end
 * @property {() => void} cancel
 */

/**
 * @typedef {object} Hands
 * @property {(down: PointerEvent) => Stroke | null} drag Begins a stroke; with none, the drag scrolls.
 * @property {(factor: number, x: number, y: number) => void} zoom About a point of the window.
 */

/**
 * A drag is never also a click.
 * @param {HTMLElement} desk
 * @param {Hands} hands
 */
export function listen(desk, hands) {
  /** @type {{ down: PointerEvent, last: PointerEvent, stroke?: Stroke | null } | null} */
  let held = null;
  let dragged = false;
  const drop = () => {
    held?.stroke?.cancel();
    held = null;
  };

  desk.addEventListener("pointerdown", (event) => {
    dragged = false;
    if (!event.isPrimary) drop();
    else if (event.button <= 1 && event.target !== desk) held = { down: event, last: event };
  });
  desk.addEventListener("pointermove", (event) => {
    if (held?.down.pointerId !== event.pointerId) return;
    if (!event.buttons) return drop();
    if (!dragged) {
      if (Math.hypot(event.clientX - held.down.clientX, event.clientY - held.down.clientY) < SLIP) return;
      dragged = true;
      desk.setPointerCapture(event.pointerId);
      held.stroke = held.down.button === 0 ? hands.drag(held.down) : null;
    }
    if (held.stroke) held.stroke.move(event);
    else desk.scrollBy(held.last.clientX - event.clientX, held.last.clientY - event.clientY);
    held.last = event;
  });
  desk.addEventListener("pointerup", () => {
    held?.stroke?.end();
    held = null;
  });
  desk.addEventListener("pointercancel", drop);
  desk.addEventListener("click", (event) => dragged && event.detail > 0 && event.stopPropagation(), true);

  desk.addEventListener("wheel", (event) => {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    hands.zoom(Math.exp(-Math.max(-40, Math.min(40, event.deltaY)) / 200), event.clientX, event.clientY);
  }, { passive: false });

  /** @type {{ x: number, y: number, span: number } | null} */
  let pinch = null;
  desk.addEventListener("touchstart", () => (pinch = null), { passive: true });
  desk.addEventListener("touchmove", (event) => {
    if (event.touches.length !== 2 || !event.cancelable) return;
    event.preventDefault();
    const [one, other] = [event.touches[0], event.touches[1]];
    const span = Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
    const now = { x: (one.clientX + other.clientX) / 2, y: (one.clientY + other.clientY) / 2, span };
    if (pinch) {
      desk.scrollBy(pinch.x - now.x, pinch.y - now.y);
      hands.zoom(now.span / pinch.span, now.x, now.y);
    }
    pinch = now;
  }, { passive: false });
}
