// Steering the camera by mouse, fingers and keys.
import { arrowOf } from "../../core/keys.js";
import { ZOOM_STEP } from "./camera.js";

const DRAG_PIXELS = 6; // A pointer that moves less is clicking.
const ARROW_PIXELS = 60;
const LARGEST_WHEEL_DELTA = 100;
const WHEEL_SPEED = 1 / 400;

/**
 * Let the player drag, pinch, turn the wheel and press keys on the camera's surface.
 * @param {import("./camera.js").Camera} camera
 * @param {(x: number, y: number) => void} onTap Gets the cell of a click that hit no button.
 * @param {AbortSignal} signal Ends the listening when the screen is left.
 */
export function listenForGestures(camera, onTap, signal) {
  const { surface } = camera;
  const latestByPointer = new Map(); // The latest event of each pointer that is down.
  let wasDragged = false;

  function press(event) {
    if (latestByPointer.size === 0) wasDragged = false;
    latestByPointer.set(event.pointerId, event);
  }

  function drag(event) {
    const before = latestByPointer.get(event.pointerId);
    if (!before) return;
    if (!wasDragged && distance(before, event) < DRAG_PIXELS) return;
    wasDragged = true;
    surface.classList.add("dragged");
    latestByPointer.set(event.pointerId, event);
    const otherFinger = [...latestByPointer.values()].find((latest) => latest !== event);
    if (otherFinger) {
      const spread = distance(event, otherFinger) / (distance(before, otherFinger) || 1);
      camera.zoom(spread, camera.pointAt(otherFinger));
    } else {
      camera.pan(event.clientX - before.clientX, event.clientY - before.clientY);
    }
  }

  function release(event) {
    latestByPointer.delete(event.pointerId);
    if (latestByPointer.size === 0) surface.classList.remove("dragged");
  }

  function click(event) {
    const isByPointer = event.detail > 0;
    if (isByPointer && wasDragged) {
      event.stopPropagation(); // A drag that ends on a lit cell must not lay the tile there.
    } else if (!event.target.closest("button")) {
      const { x, y } = camera.pointAt(event);
      onTap(Math.round(x), Math.round(y));
    }
  }

  function turnWheel(event) {
    event.preventDefault();
    const delta = Math.max(-LARGEST_WHEEL_DELTA, Math.min(LARGEST_WHEEL_DELTA, event.deltaY));
    camera.zoom(Math.exp(-delta * WHEEL_SPEED), camera.pointAt(event));
  }

  function pressKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const arrow = arrowOf(event);
    if (arrow) camera.pan(-ARROW_PIXELS * arrow[0], -ARROW_PIXELS * arrow[1]);
    else if (event.key === "+" || event.key === "=") camera.zoom(ZOOM_STEP);
    else if (event.key === "-") camera.zoom(1 / ZOOM_STEP);
    else if (event.key === "0") camera.showAll();
    else return;
    event.preventDefault();
  }

  surface.addEventListener("pointerdown", press);
  surface.addEventListener("click", click, { capture: true });
  surface.addEventListener("wheel", turnWheel, { passive: false });
  surface.addEventListener("keydown", pressKey);
  // A drag goes on when the pointer leaves the surface.
  addEventListener("pointermove", drag, { signal });
  addEventListener("pointerup", release, { signal });
  addEventListener("pointercancel", release, { signal });
}

function distance(first, second) {
  return Math.hypot(first.clientX - second.clientX, first.clientY - second.clientY);
}
