// The loop and its end, as runner.c declares them.

/**
 * Shows why the app stopped, as text: it may quote file names and shaders.
 * @param {string} message
 */
function runnerShow(message) {
  const alert = document.createElement("pre");
  alert.role = "alert";
  alert.className = "talus-error";
  alert.style.cssText =
    "position:fixed;inset:auto 0 0;z-index:1;max-height:80%;overflow:auto;margin:0;padding:1em;" +
    "white-space:pre-wrap;background:#400;color:#fff";
  alert.textContent = `This program has stopped: ${message}`;
  document.body.append(alert);
}

/** @type {Library} */
const runnerLibrary = {
  $runnerShow: runnerShow,

  tli_js_animate__deps: ["$getWasmTableEntry", "$runnerShow"],
  tli_js_animate: (frame, app, fps) => {
    const period = fps ? 1000 / fps : 0;
    let due = 0;
    /** @param {number} now */
    const animate = (now) => {
      // Frames come at rounded times, so one that is a millisecond early counts.
      if (now + 1 >= due) {
        due = Math.max(due + period, now);
        try {
          if (!getWasmTableEntry(frame)(app)) return;
        } catch (error) {
          runnerShow(/** @type {Error} */ (error).message);
          throw error;
        }
      }
      requestAnimationFrame(animate);
    };
    requestAnimationFrame(animate);
  },

  tli_js_show_failure__deps: ["$runnerShow", "$UTF8ToString"],
  tli_js_show_failure: (message) => runnerShow(UTF8ToString(message)),

  tli_js_ended: (code) => Module.onExit?.(code),
};
addToLibrary(runnerLibrary);
