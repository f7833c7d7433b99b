// Regions that scroll, and show that they do. Phones and Macs hide a scroll bar until one scrolls,
// so a region then draws one in its own margin (see base.css).
import { setVars } from "./dom.js";

/**
 * Let an element scroll when its content is too tall for it.
 * @param {HTMLElement} region
 * @returns {HTMLElement} The same element.
 */
export function scrolling(region) {
  const update = () => drawBar(region);
  // The bar's margin changes sizes, which must not happen while they are being reported.
  const sizes = new ResizeObserver(() => requestAnimationFrame(update));

  function observeSizes() {
    sizes.disconnect();
    for (const element of [region, ...region.children]) sizes.observe(element);
  }

  region.classList.add("scrolling");
  region.addEventListener("scroll", update);
  new MutationObserver(observeSizes).observe(region, { childList: true });
  observeSizes();
  return region;
}

function drawBar(region) {
  const { scrollTop, scrollHeight, clientHeight, offsetWidth, clientWidth } = region;
  const hiddenPixels = scrollHeight - clientHeight;
  const hasBrowsersBar = offsetWidth > clientWidth;
  const needsBar = hiddenPixels > 1 && !hasBrowsersBar;
  region.classList.toggle("with-bar", needsBar);
  if (!needsBar) return;
  setVars(region, {
    "share-shown": clientHeight / scrollHeight,
    "share-scrolled": scrollTop / hiddenPixels,
  });
}
