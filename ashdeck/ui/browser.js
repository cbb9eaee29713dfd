// What the server cannot do for itself. It runs once in each tab.
if (!window.ashdeck) {
  window.ashdeck = true;

  // Streamlit adds an entry to the browser's history each time the address changes, and one click
  // can change it three times. Only the first change after each action of the viewer adds one.
  const push = history.pushState.bind(history);
  let hasActed = false;
  for (const action of ["pointerup", "keydown", "input", "change", "drop"]) {
    addEventListener(action, () => (hasActed = true), true);
  }
  addEventListener("popstate", () => (hasActed = false));
  history.pushState = (...entry) => {
    if (hasActed) push(...entry);
    else history.replaceState(...entry);
    hasActed = false;
  };

  // A restarted server knows none of the page's widgets, and would ignore the next edit.
  const app = document.querySelector("[data-testid=stApp]");
  new MutationObserver(() => {
    if (app.dataset.testConnectionState === "CONNECTED") {
      setTimeout(() => dispatchEvent(new PopStateEvent("popstate")));
    }
  }).observe(app, {attributeFilter: ["data-test-connection-state"]});

  // A click moves the rows of these lists, so the second of a double click would hit another.
  const ignoreSecondClick = (click) => {
    const isInList = click.target.closest("[class*=st-key-moving-rows] button");
    if (click.detail > 1 && isInList) click.stopPropagation();
  };
  addEventListener("click", ignoreSecondClick, true);
}
