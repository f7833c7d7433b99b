// What a person cannot see or reach on the screen. Its argument is a selector for the things that
// must be in sight without any scrolling.
//
// Each control, picture and line of text is brought into sight as a person would do it: only by
// scrolling the page, or a region that shows a scroll bar. There it must be the topmost thing.
(mustBeInSight) => {
  const SLACK = 2.5; // Pixels by which a font may overhang its line.
  const CONTROLS = "button, a, input, select, textarea, [role=option]";
  const MAY_BE_SHORTENED = ".name, .who, #participant span, .game-list .tag"; // People's names.
  const PROBES = [
    { across: 0.5, down: 0.5 },
    { across: 0.2, down: 0.3 },
    { across: 0.8, down: 0.7 },
  ];
  const root = document.querySelector("dialog[open]") ?? document.body;
  const page = document.documentElement;
  const flaws = new Set();

  const nameOf = (element) => {
    const tag = [element.localName, element.id && `#${element.id}`, ...element.classList];
    return `${tag.filter(Boolean).join(" ")} "${element.textContent.trim().slice(0, 30)}"`;
  };
  const isShown = (element) =>
    element.getClientRects().length > 0 &&
    getComputedStyle(element).visibility === "visible" &&
    ancestorsOf(element).every((outer) => getComputedStyle(outer).clipPath === "none");

  function ancestorsOf(element) {
    return element === root ? [] : [element, ...ancestorsOf(element.parentElement)];
  }

  function showsScrollBar(region) {
    const { overflowY, backgroundImage, borderLeftWidth } = getComputedStyle(region);
    const barWidth = region.offsetWidth - region.clientWidth - 2 * parseFloat(borderLeftWidth);
    const hasDrawnBar = region.matches(".with-bar") && backgroundImage !== "none";
    return overflowY === "auto" && (barWidth > 0 || hasDrawnBar);
  }

  function isWithin(box, frame) {
    const overhangs = [
      frame.left - box.left,
      box.right - frame.right,
      frame.top - box.top,
      box.bottom - frame.bottom,
    ];
    return Math.max(...overhangs) <= SLACK;
  }

  const middleOf = ({ top, bottom }) => (top + bottom) / 2;

  /** `boxOf` measures the thing, and `regions` surround it, the innermost first. */
  function flawOf(element, boxOf, regions) {
    const mayScroll = !element.closest(mustBeInSight);
    for (const region of regions) {
      if (getComputedStyle(region).overflowY === "visible") continue;
      const frame = region.getBoundingClientRect();
      if (mayScroll && !isWithin(boxOf(), frame) && showsScrollBar(region)) {
        region.scrollTop += middleOf(boxOf()) - middleOf(frame);
      }
      if (!isWithin(boxOf(), frame)) return `is cut off by ${nameOf(region)}`;
    }
    const top = document.getElementById("screen").offsetTop;
    const isInScreen = element.closest("#screen") && root === document.body;
    const viewport = { left: 0, right: innerWidth, top: isInScreen ? top : 0, bottom: innerHeight };
    if (mayScroll && !isWithin(boxOf(), viewport)) scrollBy(0, middleOf(boxOf()) - innerHeight / 2);
    const box = boxOf();
    if (!isWithin(box, viewport)) return "is outside the window";

    const owner = element.closest(`${CONTROLS}, .ghost`) ?? element;
    for (const { across, down } of PROBES) {
      const x = box.left + across * box.width;
      const found = document.elementFromPoint(x, box.top + down * box.height);
      if (!owner.contains(found)) return `is covered by ${found && nameOf(found)}`;
    }
    return null;
  }

  function check(element, boxOf, regions) {
    const flaw = flawOf(element, boxOf, regions);
    if (flaw) flaws.add(`${nameOf(element)} ${flaw}`);
    for (const region of [...regions, page]) region.scrollTop = 0;
  }

  function checkText(element, text) {
    if (parseFloat(getComputedStyle(element).fontSize) < 11)
      flaws.add(`${nameOf(element)} is tiny`);
    const shortened = element.closest(MAY_BE_SHORTENED);
    if (shortened) return checkBox(shortened);
    const range = new Range();
    range.selectNodeContents(text);
    [...range.getClientRects()].forEach(({ width }, line) => {
      if (width > 4) check(element, () => range.getClientRects()[line], ancestorsOf(element));
    });
  }

  function checkBox(element) {
    check(element, () => element.getClientRects()[0], ancestorsOf(element).slice(1));
  }

  // Something that lets clicks through still hides what lies beneath it.
  const solid = new CSSStyleSheet();
  solid.replaceSync("* { pointer-events: auto !important }");
  document.adoptedStyleSheets = [...document.adoptedStyleSheets, solid];
  for (const region of [page, ...root.querySelectorAll("*")]) region.scrollTop = 0;
  for (const element of root.querySelectorAll("*")) {
    if (element.matches("option, textarea *") || !isShown(element)) continue;
    if (element.matches(`${CONTROLS}, img`)) checkBox(element);
    // The table's own texts shrink with it, and a field scrolls as one types.
    if (element.closest(".world, textarea")) continue;
    const isText = (node) => node instanceof Text && node.data.trim();
    for (const text of [...element.childNodes].filter(isText)) checkText(element, text);
  }
  document.adoptedStyleSheets = document.adoptedStyleSheets.slice(0, -1);

  for (const selector of mustBeInSight.split(/,(?![^(]*\))/)) {
    const isPresent = [...root.querySelectorAll(selector)].some(isShown);
    if (!isPresent) flaws.add(`nothing shows ${selector}`);
  }
  if (page.scrollWidth > innerWidth) flaws.add("the page scrolls sideways");
  const isGame = document.querySelector("#screen.game");
  if (isGame && page.scrollHeight > innerHeight + 1) flaws.add("the game does not fit the window");
  return [...flaws];
};
