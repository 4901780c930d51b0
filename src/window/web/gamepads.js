// The gamepads that gamepads.c declares.

/** @type {{ sampled: (Gamepad | null)[] }} */
const gamepads = { sampled: [] };

/** @type {Library} */
const gamepadLibrary = {
  $gamepads: gamepads,

  tli_js_gamepads_sample: () => {
    try {
      gamepads.sampled = navigator.getGamepads();
    } catch {
      // The page that embeds this one may forbid gamepads.
      gamepads.sampled = [];
    }
  },

  tli_js_gamepad__deps: ["$stringToUTF8"],
  tli_js_gamepad: (index, held, axes, name, nameSize) => {
    const pad = gamepads.sampled[index];
    if (!pad?.connected || pad.mapping !== "standard") return false;
    stringToUTF8(pad.id, name, nameSize);
    if (!document.hasFocus()) return true;

    // Where the standard layout has each tl_gamepad_button, and the triggers. A pad may lack some.
    const buttons = [0, 1, 2, 3, 4, 5, 8, 9, 16, 10, 11, 12, 15, 13, 14];
    const pressed = buttons.map((button) => (pad.buttons[button]?.pressed ? 1 : 0));
    const sticks = [0, 1, 2, 3].map((axis) => pad.axes[axis] ?? 0);
    const triggers = [6, 7].map((button) => pad.buttons[button]?.value ?? 0);
    HEAPU8.set([0, ...pressed], held >>> 0);
    HEAPF32.set([0, ...sticks, ...triggers], axes >>> 2);
    return true;
  },
};
autoAddDeps(gamepadLibrary, "$gamepads");
addToLibrary(gamepadLibrary);
