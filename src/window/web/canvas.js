// The canvas that canvas.c declares. Listeners only queue events; C takes them at the start of a tick.

/**
 * @typedef {object} Canvas
 * @property {HTMLCanvasElement} element
 * @property {boolean} ownsPage Whether Talus made it, rather than the page's author.
 * @property {AbortController} listening
 * @property {ResizeObserver} observer
 * @property {{ width: number, height: number }} size In CSS pixels.
 * @property {number[][]} events Kind, code, x and y, as in canvas.c.
 * @property {string[]} pastes The text of each paste among the events.
 * @property {number} buttons
 * @property {boolean} wantsGrab Asked for, and waiting for the user's next click or key.
 * @property {boolean} wantsFullscreen The same.
 * @property {boolean} wantsPaste The same.
 * @property {string | null} wantsCopy The same, with the text.
 */

/** By id, from 1. @type {Canvas[]} */
const canvases = [];

/** The values of tl_input_kind. */
const InputEvents = {
  PRESS: 1,
  RELEASE: 2,
  CURSOR: 3,
  MOTION: 4,
  SCROLL: 5,
  TEXT: 6,
  LEAVE: 7,
  REPEAT: 8,
  PASTE: 9,
  BLUR: 11,
};

/** Each `KeyboardEvent.code`, at the index of its tl_key. The mouse buttons follow. */
function canvasKeyCodes() {
  /** @type {(prefix: string, names: Iterable<string | number>) => string[]} */
  const named = (prefix, names) => [...names].map((name) => prefix + name);
  const modifiers = ["Shift", "Control", "Alt", "Meta"];
  return [
    "None",
    ...named("Key", "ABCDEFGHIJKLMNOPQRSTUVWXYZ"),
    ...named("Digit", "0123456789"),
    ...named("F", [..."123456789", 10, 11, 12]),
    ...named("Numpad", [..."0123456789", "Decimal", "Divide", "Multiply", "Subtract", "Add", "Enter", "Equal"]),
    ..."Space Quote Comma Minus Period Slash Semicolon Equal BracketLeft Backslash BracketRight".split(" "),
    ..."Backquote IntlBackslash Escape Enter Tab Backspace Insert Delete".split(" "),
    ...named("Arrow", ["Right", "Left", "Down", "Up"]),
    ..."PageUp PageDown Home End CapsLock ScrollLock NumLock PrintScreen Pause ContextMenu".split(" "),
    ...modifiers.map((name) => name + "Left"),
    ...modifiers.map((name) => name + "Right"),
  ];
}

function canvasMake() {
  const element = document.createElement("canvas");
  element.style.cssText = "position:fixed;left:0;top:0;width:100%;height:100%;outline:none";
  document.body.append(element);
  return element;
}

/**
 * A canvas that CSS does not size takes the size of its pixels, so on a HiDPI screen it would grow at every
 * frame. This fixes its natural size at what the page gave it.
 * @param {string} selector
 */
function canvasFind(selector) {
  const element = CSS.supports(`selector(:is(${selector}))`) && document.querySelector(`:is(${selector})`);
  if (!(element instanceof HTMLCanvasElement)) return null;
  const { style, width, height } = element;
  if (getComputedStyle(element).aspectRatio.startsWith("auto")) style.aspectRatio = `${width} / ${height}`;
  style.contain = "size";
  style.containIntrinsicSize = `${width}px ${height}px`;
  return element;
}

/**
 * @param {Canvas} canvas
 * @param {string} text
 */
function canvasQueuePaste(canvas, text) {
  canvas.pastes.push(text);
  canvas.events.push([InputEvents.PASTE, lengthBytesUTF8(text) + 1, 0, 0]);
}

/**
 * A refusal leaves the clipboard as it was, or pastes nothing.
 * @param {Canvas} canvas
 * @param {string | null} copied
 * @param {boolean} pastes
 */
async function canvasUseClipboard(canvas, copied, pastes) {
  if (copied !== null) await navigator.clipboard.writeText(copied);
  if (pastes) canvasQueuePaste(canvas, await navigator.clipboard.readText());
}

/**
 * Asks for what a browser grants only soon after a click or a key. A refusal shows in the status.
 * @param {Canvas} canvas
 */
function canvasAsk(canvas) {
  if (navigator.userActivation?.isActive === false) return;
  const { element, wantsGrab, wantsFullscreen, wantsCopy, wantsPaste } = canvas;
  canvas.wantsGrab = canvas.wantsFullscreen = canvas.wantsPaste = false;
  canvas.wantsCopy = null;
  canvasUseClipboard(canvas, wantsCopy, wantsPaste).catch(() => {});
  if (wantsGrab) {
    element
      .requestPointerLock?.({ unadjustedMovement: true })
      ?.catch(() => element.requestPointerLock())
      .catch(() => {});
  }
  if (wantsFullscreen) element.requestFullscreen?.().catch(() => {});
}

/** @param {Canvas} canvas */
function canvasListen(canvas) {
  const { element, events } = canvas;
  const codes = canvasKeyCodes();
  /** @typedef {HTMLElementEventMap} Events */
  /** @type {<K extends keyof Events>(type: K, listener: (event: Events[K]) => void) => void} */
  const on = (type, listener) =>
    element.addEventListener(type, listener, { signal: canvas.listening.signal, passive: false });
  /** @type {(kind: number, code?: number, x?: number, y?: number) => void} */
  const queue = (kind, code = 0, x = 0, y = 0) => void events.push([kind, code, x, y]);
  /** @type {(event: KeyboardEvent) => number} */
  const keyOf = (event) => Math.max(0, codes.indexOf(event.code));

  on("keydown", (event) => {
    const shortcut = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
    // The browser keeps its shortcuts: reload, fullscreen, developer tools, and whatever takes a modifier.
    const pastes = event.shiftKey && event.key === "Insert";
    if (!shortcut && !pastes && !/^F(5|11|12)$/.test(event.code)) event.preventDefault();
    queue(event.repeat ? InputEvents.REPEAT : InputEvents.PRESS, keyOf(event));
    if (!shortcut && [...event.key].length === 1) queue(InputEvents.TEXT, event.key.codePointAt(0));
    canvasAsk(canvas);
  });
  // On macOS, keys that come up while Command is down send nothing.
  on("keyup", (event) => queue(event.key === "Meta" ? InputEvents.BLUR : InputEvents.RELEASE, keyOf(event)));
  on("blur", () => queue(InputEvents.BLUR));
  // A canvas cannot be edited, so a paste goes to the page's body or its selection.
  /** @param {ClipboardEvent} event */
  const paste = (event) => {
    if (document.activeElement !== element) return;
    event.preventDefault();
    canvasQueuePaste(canvas, event.clipboardData?.getData("text/plain") ?? "");
  };
  document.addEventListener("paste", paste, { signal: canvas.listening.signal });

  /** @param {PointerEvent} event */
  const point = (event) => {
    if (!event.isPrimary) return;
    if (document.pointerLockElement === element) queue(InputEvents.MOTION, 0, event.movementX, event.movementY);
    else queue(InputEvents.CURSOR, 0, event.offsetX * devicePixelRatio, event.offsetY * devicePixelRatio);
    for (let button = 0; button < 5; button++) {
      if (((event.buttons ^ canvas.buttons) >> button) & 1) {
        queue((event.buttons >> button) & 1 ? InputEvents.PRESS : InputEvents.RELEASE, codes.length + button);
      }
    }
    canvas.buttons = event.buttons;
  };
  on("pointermove", point);
  on("pointercancel", point);
  on("pointerdown", (event) => {
    element.focus({ preventScroll: true });
    if (!document.pointerLockElement) element.setPointerCapture(event.pointerId);
    point(event);
  });
  on("pointerup", (event) => {
    point(event);
    canvasAsk(canvas);
  });
  on("pointerleave", () => queue(InputEvents.LEAVE));
  on("wheel", (event) => {
    event.preventDefault();
    const notch = [100, 3, 1][event.deltaMode]; // pixels, lines or pages
    queue(InputEvents.SCROLL, 0, event.deltaX / notch, -event.deltaY / notch);
  });
  // The other buttons are the app's too: no menu, and no going back or forward.
  on("contextmenu", (event) => event.preventDefault());
  on("mouseup", (event) => event.preventDefault());
}

/** @type {Library} */
const canvasLibrary = {
  $canvases: canvases,
  $InputEvents: InputEvents,
  $canvasKeyCodes: canvasKeyCodes,
  $canvasMake: canvasMake,
  $canvasFind: canvasFind,
  $canvasQueuePaste: canvasQueuePaste,
  $canvasQueuePaste__deps: ["$InputEvents", "$lengthBytesUTF8"],
  $canvasUseClipboard: canvasUseClipboard,
  $canvasUseClipboard__deps: ["$canvasQueuePaste"],
  $canvasAsk: canvasAsk,
  $canvasAsk__deps: ["$canvasUseClipboard"],
  $canvasListen: canvasListen,
  $canvasListen__deps: ["$InputEvents", "$canvasKeyCodes", "$canvasAsk", "$canvasQueuePaste"],

  tli_js_canvas_open__deps: ["$canvasMake", "$canvasFind", "$canvasListen", "$UTF8ToString"],
  tli_js_canvas_open: (selector) => {
    const element = selector ? canvasFind(UTF8ToString(selector)) : canvasMake();
    if (!element) return 0;
    /** @type {Canvas} */
    const canvas = {
      element,
      ownsPage: !selector,
      listening: new AbortController(),
      observer: new ResizeObserver(([entry]) => (canvas.size = entry.contentRect)),
      size: { width: element.clientWidth, height: element.clientHeight },
      events: [],
      pastes: [],
      buttons: 0,
      wantsGrab: false,
      wantsFullscreen: false,
      wantsPaste: false,
      wantsCopy: null,
    };
    canvas.observer.observe(element);
    canvasListen(canvas);
    element.style.touchAction = "none";
    if (element.tabIndex < 0) element.tabIndex = 0;
    if (canvas.ownsPage) element.focus();
    const id = Math.max(1, canvases.length);
    canvases[id] = canvas;
    return id;
  },

  // The element stays, with its last frame.
  tli_js_canvas_close: (id) => {
    const { element, listening, observer } = canvases[id];
    listening.abort();
    observer.disconnect();
    element.style.cursor = "";
    if (document.pointerLockElement === element) document.exitPointerLock();
    if (document.fullscreenElement === element) document.exitFullscreen();
    delete canvases[id];
  },

  tli_js_canvas_status: (id, numbers) => {
    const { element, size } = canvases[id];
    const status = [
      Math.round(size.width * devicePixelRatio),
      Math.round(size.height * devicePixelRatio),
      devicePixelRatio,
      document.pointerLockElement === element ? 2 : +(element.style.cursor === "none"),
      +(document.activeElement === element && document.hasFocus()),
      +(document.fullscreenElement === element),
    ];
    HEAPF32.set(status, numbers >>> 2);
  },

  tli_js_canvas_event: (id, numbers) => {
    const event = canvases[id].events.shift();
    if (event) HEAPF64.set(event, numbers >>> 3);
    return !!event;
  },

  tli_js_canvas_pasted__deps: ["$stringToUTF8"],
  tli_js_canvas_pasted: (id, text, size) => {
    stringToUTF8(canvases[id].pastes.shift() ?? "", text, size);
  },

  tli_js_canvas_copy__deps: ["$canvasAsk", "$UTF8ToString"],
  tli_js_canvas_copy: (id, text) => {
    canvases[id].wantsCopy = UTF8ToString(text);
    canvasAsk(canvases[id]);
  },

  tli_js_canvas_paste__deps: ["$canvasAsk"],
  tli_js_canvas_paste: (id) => {
    canvases[id].wantsPaste = true;
    canvasAsk(canvases[id]);
  },

  tli_js_canvas_title__deps: ["$UTF8ToString"],
  tli_js_canvas_title: (id, title) => {
    const text = (canvases[id].element.ariaLabel = UTF8ToString(title));
    // The page's own title says more than the default.
    if (canvases[id].ownsPage && text !== "Talus") document.title = text;
  },

  tli_js_canvas_size: (id, width, height) => {
    const canvas = canvases[id];
    canvas.size = { width: width / devicePixelRatio, height: height / devicePixelRatio };
    canvas.element.style.width = `${canvas.size.width}px`;
    canvas.element.style.height = `${canvas.size.height}px`;
    // The page's CSS may overrule that and leave the size as it was; observing anew reports it either way.
    canvas.observer.disconnect();
    canvas.observer.observe(canvas.element);
  },

  tli_js_canvas_fullscreen__deps: ["$canvasAsk"],
  tli_js_canvas_fullscreen: (id, fullscreen) => {
    const canvas = canvases[id];
    const now = document.fullscreenElement === canvas.element;
    canvas.wantsFullscreen = !!fullscreen && !now;
    if (now && !fullscreen) document.exitFullscreen();
    canvasAsk(canvas);
  },

  tli_js_canvas_cursor__deps: ["$canvasAsk"],
  tli_js_canvas_cursor: (id, mode) => {
    const canvas = canvases[id];
    const grabbed = document.pointerLockElement === canvas.element;
    canvas.element.style.cursor = mode === 1 ? "none" : "";
    canvas.wantsGrab = mode === 2 && !grabbed;
    if (grabbed && mode !== 2) document.exitPointerLock();
    canvasAsk(canvas);
  },
};
autoAddDeps(canvasLibrary, "$canvases");
addToLibrary(canvasLibrary);
