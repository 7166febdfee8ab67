// Arms a stopwatch in the page. It starts at the last click or key, and gives two times in seconds:
// until the page has been drawn anew, and until the work in the background has been drawn too.
() => {
  const CALM_FRAMES = 12;
  const app = document.querySelector("[data-test-script-state]");
  const state = () => app.dataset.testScriptState;
  let start = performance.now();
  let [changed, ran, calm, painted, drawn] = [false, false, 0, 0, null];
  for (const input of ["pointerup", "keydown", "change"]) {
    addEventListener(input, (event) => (ran ? null : (start = event.timeStamp)), { capture: true });
  }
  // The server's answer shows that the page ran. A quick run may never be drawn as running.
  window.plainSend ??= WebSocket.prototype.send;
  WebSocket.prototype.send = function (message) {
    this.addEventListener("message", () => (ran = true), { once: true });
    return window.plainSend.call(this, message);
  };
  const observer = new MutationObserver((changes) => {
    changed ||= changes.some(({ target }) => !target.closest?.("[data-testid=stProgress]"));
  });
  observer.observe(app, { subtree: true, childList: true, attributes: true });
  window.stopwatch = (async () => {
    while (true) {
      await new Promise((resume) => requestAnimationFrame(() => setTimeout(resume)));
      if (changed) painted = performance.now();
      const waiting = !ran || state() !== "notRunning" || document.querySelector(".lk-chart > div:empty");
      calm = changed || waiting ? 0 : calm + 1;
      changed = false;
      if (!ran && performance.now() - start > 10_000) throw new Error("The gesture did nothing.");
      if (calm < CALM_FRAMES) continue;
      drawn ??= painted;
      if (document.querySelector("[data-testid=stProgress]")) continue;
      observer.disconnect();
      return [drawn, painted].map((end) => (end - start) / 1000);
    }
  })();
};
