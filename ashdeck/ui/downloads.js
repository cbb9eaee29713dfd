// Each run gives a download button a new file and forgets the old one. So a click that ends typing
// would get the file from before it, and a click that a run overtakes would get none.
if (!window.ashdeckDownloads) {
  window.ashdeckDownloads = true;

  // Some edits start no run, and some runs end before the page has shown that they began.
  const RUN_BEGINS_WITHIN_MS = 2000;
  let runBeginsBy = 0;
  addEventListener("change", () => (runBeginsBy = performance.now() + RUN_BEGINS_WITHIN_MS), true);

  const until = async (isSo) => {
    do await new Promise((go) => setTimeout(go, 30));
    while (!isSo());
  };
  const isStale = (button) => button.isConnected && button.closest("[data-stale=true]");

  async function clickOnceRedrawn(button) {
    button.ariaBusy = "true";
    await until(() => isStale(button) || performance.now() > runBeginsBy);
    await until(() => !isStale(button));
    button.ariaBusy = null;
    button.click();
  }

  async function follow(click) {
    const box = click.isTrusted && click.target.closest("[data-testid=stDownloadButton]");
    const button = box && click.target.closest("button");
    if (!button) return;
    if (button.ariaBusy) return click.stopPropagation();
    if (performance.now() < runBeginsBy) {
      click.stopPropagation();
      await clickOnceRedrawn(button);
    }
    await until(() => !button.disabled || !button.isConnected);
    if (box.querySelector("[data-testid=stDownloadButtonError]")) await clickOnceRedrawn(button);
  }
  addEventListener("click", follow, true);
}
