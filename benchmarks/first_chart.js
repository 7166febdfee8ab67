// Clicks an example's button once it is on screen, and gives the clock's time then and when the
// first chart is on screen. Playwright's own waits look only twice a second.
async (label) => {
  const painted = async (find) => {
    while (true) {
      await new Promise(requestAnimationFrame);
      const element = find();
      await new Promise((resume) => setTimeout(resume));
      if (element) return [element, Date.now() / 1000];
    }
  };
  const buttons = () => [...document.querySelectorAll("button:enabled")];
  const [button, offered] = await painted(() => buttons().find((b) => b.textContent.endsWith(label)));
  button.click();
  const [, drawn] = await painted(() => document.querySelector(".lk-chart :is(.point, .js-line)"));
  return [offered, drawn];
};
